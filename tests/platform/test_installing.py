"""`bingo serve` works when installed away from the checkout."""

import shutil
import subprocess
import sys

import pytest

from bingo.paths import PROJECT
from tests.support.process import bingo, serving
from tests.support.world import full_marks

UV = PROJECT / ".tools/bin/uv"


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository of its own, so that uncommitted changes are tested too."""
    copy = tmp_path / "repository"
    for name in run("git", "ls-files", "-coz", "--exclude-standard", cwd=PROJECT).split("\0"):
        if (PROJECT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, copy / name)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for step in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Copy"]):
        run("git", *step, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("env")
    run(UV, "venv", "--quiet", "--python", sys.executable, ".", cwd=folder)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_a_whole_game(tmp_path, repository, environment, source):
    if source == "wheel":
        run(UV, "build", "--quiet", "--python", sys.executable, "--out-dir", tmp_path, cwd=repository)
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+file://{repository}"
    anew = ("--reinstall-package", "bingo-del-cargador")
    run(UV, "pip", "install", "--quiet", "--python", environment, *anew, package, cwd=tmp_path)
    shutil.rmtree(repository)

    with serving(tmp_path, command=[environment / "bin/bingo"]) as server:
        assert "Mixto" in server.call("GET", "/")[1]
        _, card = server.call("POST", "/api/cards", {})
        server.call("POST", f"/api/cards/{card['id']}/complete", {"marks": full_marks(card)}, card["secret"])
        assert server.call("GET", f"/v/{card['id']}/diploma.png")[1].startswith(b"\x89PNG")


def test_the_build_stops_at_a_broken_pool_with_one_line(tmp_path, repository):
    (repository / "content/situations.json").write_text('[{"id": "corta", "text": ""}]')
    result = bingo(
        "build", "--output", "site", cwd=tmp_path, env={"PYTHONPATH": str(repository / "functions")}
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "entry 1 ('corta')" in result.stderr

"""`bingo serve` works when installed away from the checkout."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from bingo.paths import PROJECT
from tests.support.process import bingo, serving
from tests.support.world import full_marks

UV = PROJECT / ".tools/bin/uv"


def run(*command, cwd, **environment):
    subprocess.run(command, cwd=cwd, env=os.environ | environment, check=True)


@pytest.fixture
def repository(tmp_path):
    """The project's sources as a repository of their own, whether or not they are in git."""
    copy = tmp_path / "repository"
    run("git", "init", "-q", copy, cwd=tmp_path)
    run("git", "add", ".", cwd=PROJECT, GIT_DIR=str(copy / ".git"), GIT_WORK_TREE=str(PROJECT))
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    run("git", *author, "commit", "-qm", "Copy", cwd=copy)
    run("git", "reset", "-q", "--hard", cwd=copy)
    return copy


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("env")
    run(UV, "venv", "--quiet", "--python", sys.executable, ".", cwd=folder)
    return folder


def packaged(source, repository):
    if source == "git":
        return f"git+file://{repository}"
    run(UV, "build", "--quiet", f"--{source}", "--python", sys.executable, cwd=repository)
    [package] = (repository / "dist").glob("bingo*")
    return package


@pytest.mark.parametrize(("source", "has_node"), [("wheel", False), ("sdist", False), ("git", True)])
def test_an_installed_copy_serves_a_whole_game(tmp_path, repository, environment, source, has_node):
    """Where the installing machine has no Node, the sdist's build fetches one. Serving never has one."""
    path = os.environ["PATH"] if has_node else str(tmp_path)
    install = (
        "pip",
        "install",
        "--quiet",
        "--python",
        environment,
        "--reinstall-package",
        "bingo-del-cargador",
    )
    run(UV, *install, packaged(source, repository), cwd=tmp_path, PATH=path)
    shutil.rmtree(repository)
    assert not list(environment.glob("lib/*/site-packages/bingo/**/node_modules"))

    with serving(tmp_path, command=[environment / "bin/bingo"], env={"PATH": str(tmp_path)}) as server:
        _, card = server.call("POST", "/api/cards", {})
        for page in (
            "/",
            f"/c/{card['id']}",
        ):  # Pelican made the first, and the application draws the second.
            files = re.findall(r'"(/static/[^"]+)"', server.call("GET", page)[1])
            assert {".js", ".css"} <= {file[file.rindex(".") :] for file in files}
            assert {server.call("GET", file)[0] for file in files} == {200}
        assert "Cómo se juega" in server.call("GET", "/")[1]
        server.call("POST", f"/api/cards/{card['id']}/complete", {"marks": full_marks(card)}, card["secret"])
        assert server.call("GET", f"/v/{card['id']}/diploma.png")[1].startswith(b"\x89PNG")


def test_the_build_stops_at_a_broken_pool_with_one_line(tmp_path, repository):
    (repository / "content/situations.json").write_text('[{"id": "corta", "text": ""}]')
    result = bingo(
        "build", "--output", "site", cwd=tmp_path, env={"PYTHONPATH": str(repository / "functions")}
    )
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "entry 1 ('corta')" in result.stderr

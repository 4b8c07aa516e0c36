"""The requests that the docs give to paste are run as written, and must print the replies that are shown."""

import json
import re
import subprocess

import pytest

from bingo.paths import PROJECT
from tests.support.process import serving

SITE = "site=http://127.0.0.1:8000\n"
PAGES = {path.name: path.read_text(encoding="utf-8") for path in sorted((PROJECT / "docs").glob("*.md"))}
WITH_EXAMPLES = [name for name, text in PAGES.items() if SITE in text]
EXAMPLE = re.compile(r"^```sh\n(.*?)^```\n(?:\n```json\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)
END = "--- end of example ---"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("served")) as served:
        yield served


def expected(shown):
    """A reply as the page shows it, where "…" stands for any text."""
    match shown:
        case dict():
            return {name: expected(value) for name, value in shown.items()}
        case list():
            return [expected(value) for value in shown]
        case "…":
            return AnyText()
    return shown


class AnyText:
    def __eq__(self, other):
        return isinstance(other, str) and other != ""


def test_every_api_page_has_examples():
    assert {name for name in PAGES if name.startswith("api")} <= set(WITH_EXAMPLES)


@pytest.mark.parametrize("page", WITH_EXAMPLES)
def test_the_examples_print_the_replies_shown(page, server, tmp_path):
    examples = EXAMPLE.findall(PAGES[page])
    assert any(reply for _, reply in examples)
    script = "".join(f"{commands}echo '{END}'\n" for commands, _ in examples)
    assert "://" not in script.replace(SITE, ""), "An example may only call $site."

    result = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script.replace(SITE, f"site={server.url}\n")],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )

    assert (result.returncode, result.stderr) == (0, "")
    for (commands, reply), printed in zip(examples, result.stdout.split(f"{END}\n")[:-1], strict=True):
        assert (printed and json.loads(printed)) == (reply and expected(json.loads(reply))), commands

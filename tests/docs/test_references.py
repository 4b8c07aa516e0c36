"""The links, anchors and paths that the docs mention exist, and so do the docs that the code mentions."""

import os
import re
from pathlib import Path

import pytest

from bingo.paths import PROJECT

PAGES = [*sorted(PROJECT.glob("*.md")), *sorted((PROJECT / "docs").glob("*.md"))]
FOLDERS = (".ci", ".github", ".tooling", "bench", "content", "docs", "functions", "infra", "tests", "theme")
SOURCE_SUFFIXES = (".py", ".ts", ".tsx", ".js", ".css", ".html", ".md", ".json", ".toml", ".yaml", ".yml")
GENERATED = {".bingo/", "theme/dist/", "manifest.json"}
EXAMPLES = {"theme/src/games/scores/main.tsx"}  # Files that a page tells its reader to write.

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(scope="module")
def sources():
    """Found without git, since the tests also run in a folder that has no repository."""
    found = [path for path in PROJECT.iterdir() if path.is_file()]
    for top in FOLDERS:
        for folder, folders, files in os.walk(PROJECT / top):
            folders[:] = set(folders) - {"node_modules", "dist", "__pycache__"}
            found += [Path(folder, name) for name in files]
    return found


def prose(page):
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))


@each_page
def test_links_lead_to_a_file_and_a_heading(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_another_page_links_to_each_page():
    linked = {(page.parent / link.partition("#")[0]).resolve() for page in PAGES for link in links(page)}
    assert [page.name for page in PAGES if page not in linked] == []


@each_page
def test_paths_in_backticks_exist(page, sources):
    """A page may leave out a path's first folders, as in `http/app.py`."""
    everything = "".join(f"/{path.relative_to(PROJECT).as_posix()}\n" for path in sources)
    quoted = set(re.findall(r"`(\.?\w[\w.-]*[./][\w./-]*)`", prose(page))) - GENERATED - EXAMPLES
    files = [name for name in quoted if name.endswith(SOURCE_SUFFIXES) and f"/{name}\n" not in everything]
    folders = [name for name in quoted if name.endswith("/") and f"/{name}" not in everything]
    assert files + folders == []


def test_the_docs_that_the_code_mentions_exist(sources):
    mentions = {
        link
        for path in sources
        if path.suffix in (*SOURCE_SUFFIXES, "")
        for link in re.findall(r"\bdocs/[\w-]+\.md(?:#[\w-]+)?", path.read_text("utf-8", errors="replace"))
    }
    assert "docs/deploying.md" in mentions
    assert [link for link in mentions if not leads_somewhere(PROJECT / "README.md", link)] == []

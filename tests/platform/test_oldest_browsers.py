"""Forms that iOS 15.4 can't read, and that no browser under test would miss. tsc watches the built-ins."""

import re

import pytest

from bingo.paths import THEME

TOO_NEW = {
    "a range in a media query": ("css", r"@media[^{]*[<>]"),
    "nesting, or a mixed colour": ("css", r"&|color-mix\("),
    "a container unit with no stand-in: use var(--cqi)": (
        "css",
        r"(?<!--cqi: )(?<!\(width: )\b[\d.]+cq[a-z]+",
    ),
    "a lookbehind": ("js", r"\(\?<[=!]"),
    "a static block": ("js", r"\bstatic \{"),
}


@pytest.mark.parametrize("form", TOO_NEW)
def test_the_theme_does_without(form):
    kind, pattern = TOO_NEW[form]
    files = list(THEME.rglob(f"*.{kind}"))
    assert files
    assert [path.name for path in files if re.search(pattern, path.read_text(encoding="utf-8"))] == []

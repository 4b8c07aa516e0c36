"""Forms that iOS 15.4 can't read and that esbuild can't rewrite for it."""

import re

import pytest

from bingo.paths import THEME

GUARDED = re.compile(r"^@supports .*?^}", re.M | re.S)
TOO_NEW = {
    "a mixed colour": ("css", r"color-mix\("),
    "a container unit": ("css", r"\dcq[a-z]"),
    "a lookbehind": ("[jt]s*", r"\(\?<[=!]"),
}


@pytest.mark.parametrize("form", TOO_NEW)
def test_the_theme_does_without(form):
    kind, pattern = TOO_NEW[form]
    code = {
        path: GUARDED.sub("", path.read_text(encoding="utf-8")) for path in (THEME / "src").rglob(f"*.{kind}")
    }
    assert code
    assert [path.name for path in code if re.search(pattern, code[path])] == []

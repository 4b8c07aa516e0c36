"""Joins each stylesheet with those that it imports, to save a page their requests."""

import re
from pathlib import Path

_IMPORT = re.compile(r'^@import "\./([\w-]+\.css)";\n', re.M)
_COMMENT = re.compile(r"^ */\*.*?\*/\n", re.M | re.S)


def link_stylesheets(static: Path, output: Path) -> None:
    for path in static.glob("css/*.css"):
        (output / "css" / path.name).write_text(joined(path), encoding="utf-8")


def joined(path: Path) -> str:
    rules = _COMMENT.sub("", path.read_text(encoding="utf-8"))
    return _IMPORT.sub(lambda found: joined(path.with_name(found[1])), rules)

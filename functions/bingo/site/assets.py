"""The theme's static files, served from a folder named after their content.

A page names the folder of its own release and modules import each other by relative paths, so the files
can be cached for ever and two releases never mix.
"""

import hashlib
from functools import cache
from pathlib import Path

from bingo.paths import THEME

STATIC = THEME / "static"


def digest(folder: Path) -> str:
    summary = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            summary.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return summary.hexdigest()[:10]


@cache
def static_folder() -> str:
    return f"static/{digest(STATIC)}"


def static_url(name: str) -> str:
    if not (STATIC / name).is_file():
        raise FileNotFoundError(f"A template names theme/static/{name}, which does not exist")
    return f"/{static_folder()}/{name}"

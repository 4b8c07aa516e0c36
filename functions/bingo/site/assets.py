"""The theme's static files and its bundle, served together from a folder named after their content.

A page names the folder of its own release, and the files name each other by relative paths. So they can be
cached for ever, and two releases never mix.
"""

import hashlib
from functools import cache
from pathlib import Path

import msgspec

from bingo.errors import SetupError
from bingo.paths import THEME

BUNDLE = THEME / "dist"  # What theme/build.js makes of theme/src.


class PageBundle(msgspec.Struct, frozen=True):
    script: str
    chunks: list[str]  # What the script imports before it runs.
    styles: str | None
    later_styles: str | None  # Those of the components that the script imports on demand.


class Manifest(msgspec.Struct, frozen=True):
    pages: dict[str, PageBundle]  # By their folder in theme/src.
    needs: dict[str, list[str]]  # By file, the others that it may fetch.


@cache
def manifest() -> Manifest:
    try:
        return msgspec.json.decode((BUNDLE / "manifest.json").read_bytes(), type=Manifest)
    except FileNotFoundError:
        raise SetupError(f"The pages' scripts are not in {BUNDLE}. Run `make scripts`.") from None


def page_bundle(folder: str) -> PageBundle:
    return manifest().pages[folder]


@cache
def static_files() -> dict[str, Path]:
    """By their name under the static folder."""
    paths = {name: BUNDLE / "static" / name for name in manifest().needs}
    for path in (THEME / "static").rglob("[!.]*[!~]"):  # Without what editors and file managers leave.
        if path.is_file():
            paths[path.relative_to(THEME / "static").as_posix()] = path
    return dict(sorted(paths.items()))


@cache
def static_folder() -> str:
    summary = hashlib.sha256()
    for name, path in static_files().items():
        summary.update(name.encode() + b"\0" + path.read_bytes())
    return f"static/{summary.hexdigest()[:10]}"


def static_url(name: str) -> str:
    if name not in static_files():
        raise FileNotFoundError(f"A template names {name}, which is neither in theme/static nor bundled")
    return f"/{static_folder()}/{name}"

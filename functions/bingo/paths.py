"""Where the content and the theme are: inside the package once installed, else in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_PACKAGED = _PACKAGE / "_project"

PROJECT = _PACKAGED if _PACKAGED.is_dir() else _PACKAGE.parents[1]
CONTENT = PROJECT / "content"
THEME = PROJECT / "theme"

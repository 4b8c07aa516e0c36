"""Every route of the application, one module a feature.

Importing routes and compiling their rules is slow, so a cold start does it only for the section that it is
asked for. A section is a path's first word, after `/api` if it has one.
"""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from itertools import chain
from typing import Any

from werkzeug.exceptions import NotFound

from bingo.web.routing import Route, Router

_MODULES_BY_SECTION = {
    "cards": ("cards", "recovery"),
    "c": ("spectators", "pictures"),
    **dict.fromkeys(("v", "V"), ("verify", "pictures")),
    **dict.fromkeys(("recover", "mail", "baja"), ("recovery",)),
    "groups": ("groups",),
    "g": ("group_page", "pictures"),
    **dict.fromkeys(("lists", "games", "print", "p", "P"), ("organiser",)),
    "health": ("health",),
}


def match(method: str, path: str) -> tuple[Route, dict[str, Any]]:
    """Raises Werkzeug's `NotFound` or `MethodNotAllowed`."""
    if (section := _section(path)) not in _MODULES_BY_SECTION:
        raise NotFound
    return _router(section).match(method, path)


def __getattr__(name: str) -> list[Route]:
    """`ROUTES` is all of them."""
    if name != "ROUTES":
        raise AttributeError(name)
    return _declared_in(dict.fromkeys(chain(*_MODULES_BY_SECTION.values())))


@cache
def _router(section: str) -> Router:
    routes = _declared_in(_MODULES_BY_SECTION[section])
    return Router([route for route in routes if _section(route.pattern) == section])


def _declared_in(modules: Iterable[str]) -> list[Route]:
    return [route for name in modules for route in import_module(f"{__name__}.{name}").route]


def _section(path: str) -> str:
    return path.removeprefix("/api").removeprefix("/").partition("/")[0]

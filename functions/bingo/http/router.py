"""Finds the route for a request, among those that the modules in each part's `routes` folder declare.

Importing routes and compiling their patterns is slow, so a cold start does as little of it as it can. Parts
are imported in turn until one has the route, and only the patterns of the section asked for are compiled.
A section is a path's first word, after `/api` if it has one.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from threading import Lock
from typing import Any

from werkzeug.exceptions import HTTPException, NotFound
from werkzeug.routing import BaseConverter, Map, MapAdapter, Rule

from bingo.common.ids import is_member_id, read_id
from bingo.definitions import LIMITS
from bingo.http.routing import Route

_PARTS = ("cards", "groups", "mail", "barometer", "games", "http")
_COMPILING = Lock()  # Werkzeug builds syntax trees, which Python 3.11 can't do in two threads at once.


def match(method: str, path: str) -> tuple[Route, dict[str, Any]]:
    """The route and the path's parts. Raises Werkzeug's `NotFound` or `MethodNotAllowed`."""
    section = section_of(path)
    for part in _PARTS:
        if section in _routes_by_section(part):
            with suppress(NotFound):
                route, parts = _patterns(part, section).match(path, method)
                return route, dict(parts)
    raise NotFound


def body_limit(method: str, path: str) -> int:
    """The bytes that such a request may carry, even if no route takes it."""
    try:
        return match(method, path)[0].body_bytes
    except HTTPException:
        return LIMITS.request_bytes


def all_routes() -> Iterator[Route]:
    return (route for part in _PARTS for routes in _routes_by_section(part).values() for route in routes)


def section_of(path: str) -> str:
    return path.removeprefix("/api").removeprefix("/").partition("/")[0]


@cache
def _routes_by_section(part: str) -> dict[str, list[Route]]:
    package = import_module(f"bingo.{part}.routes")
    sections = defaultdict(list)
    for module in iter_modules(package.__path__, f"{package.__name__}."):
        for route in import_module(module.name).route:
            sections[section_of(route.pattern)].append(route)
    return dict(sections)


@cache
def _patterns(part: str, section: str) -> MapAdapter:
    rules = [
        Rule(each.pattern, methods=[each.method], endpoint=each) for each in _routes_by_section(part)[section]
    ]
    converters = {"id": _Id, "member": _Member, "number": _Number}
    with _COMPILING:
        # No redirects: they would be built from `Host`, which behind CloudFront is the gateway's.
        return Map(rules, converters=converters, strict_slashes=False, merge_slashes=False).bind("")


class _Id(BaseConverter):
    def to_python(self, value: str) -> str:
        if (record_id := read_id(value)) is None:
            raise NotFound
        return record_id


class _Member(_Id):
    """A member of a group, by their own id or their card's."""

    def to_python(self, value: str) -> str:
        return value if is_member_id(value) else super().to_python(value)


class _Number(BaseConverter):
    regex = "[0-9]{1,9}"

    def to_python(self, value: str) -> int:
        return int(value)

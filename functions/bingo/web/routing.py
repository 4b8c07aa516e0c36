"""How a module declares its routes, and how a request finds one."""

from collections.abc import Callable, Iterable
from threading import Lock
from typing import Any, Literal, NamedTuple, TypeVar

from werkzeug import Response
from werkzeug.exceptions import NotFound
from werkzeug.routing import BaseConverter, Map, MapAdapter, Rule

from bingo.rules.ids import read_id
from bingo.rules.prizes import NAMES

View = Callable[..., Response]
V = TypeVar("V", bound=View)


class Api(NamedTuple):
    """What an /api route takes and gives. With the view's docstring, it makes the route's OpenAPI entry."""

    takes: object = None  # The schema of the body, if it has one.
    gives: object = None  # The schema of the reply, if it has one.
    status: int = 200
    secret: Literal["required", "optional"] | None = None
    refuses: tuple[str, ...] = ()  # Error codes, besides those that any route can give.
    query: tuple[str, ...] = ()
    polled: bool = False  # It has an ETag, and answers 304 to a request that names it.


class Route(NamedTuple):
    method: str
    pattern: str  # Werkzeug's syntax, with `_CONVERTERS`. A malformed part is not found.
    view: View  # Takes the `Call`, then the pattern's parts by name.
    api: Api | None


class Routes(list[Route]):
    def __call__(self, method: str, pattern: str, api: Api | None = None) -> Callable[[V], V]:
        def declare(view: V) -> V:
            self.append(Route(method, pattern, view, api))
            return view

        return declare


class _Id(BaseConverter):
    def to_python(self, value: str) -> str:
        if (record_id := read_id(value)) is None:
            raise NotFound
        return record_id


class _Number(BaseConverter):
    regex = "[0-9]{1,9}"

    def to_python(self, value: str) -> int:
        return int(value)


class _Prize(BaseConverter):
    regex = f"(?:{'|'.join(NAMES)})"


_CONVERTERS = {"id": _Id, "number": _Number, "prize": _Prize}
_COMPILING = Lock()  # Werkzeug builds syntax trees, which Python 3.11 can't do in two threads at once.


class Router:
    """Werkzeug is slow to compile a rule, so a cold start compiles only the section that it was asked for."""

    def __init__(self, routes: Iterable[Route]) -> None:
        self._sections: dict[str, list[Route]] = {}
        for route in routes:
            self._sections.setdefault(_section(route.pattern), []).append(route)
        self._compiled: dict[str, MapAdapter] = {}

    def match(self, method: str, path: str) -> tuple[Route, dict[str, Any]]:
        """Raises Werkzeug's `NotFound` or `MethodNotAllowed`."""
        if (section := _section(path)) not in self._sections:
            raise NotFound
        route, parts = (self._compiled.get(section) or self._compile(section)).match(path, method)
        return route, dict(parts)

    def _compile(self, section: str) -> MapAdapter:
        rules = (Rule(each.pattern, methods=[each.method], endpoint=each) for each in self._sections[section])
        with _COMPILING:
            if section not in self._compiled:
                # No redirects: they would be built from `Host`, which behind CloudFront is the gateway's.
                urls = Map(rules, converters=_CONVERTERS, strict_slashes=False, merge_slashes=False)
                self._compiled[section] = urls.bind("")
        return self._compiled[section]


def _section(path: str) -> str:
    """Such as `cards` or `v`. Every pattern starts with a fixed word."""
    return path.removeprefix("/api").removeprefix("/").partition("/")[0]

"""How a module declares its routes, and how a request finds one."""

from collections.abc import Callable, Iterable
from threading import Lock
from typing import Any, Literal, NamedTuple, TypeVar

from werkzeug import Response
from werkzeug.exceptions import NotFound
from werkzeug.routing import BaseConverter, Map, Rule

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
    def __init__(self, routes: Iterable[Route]) -> None:
        rules = (Rule(each.pattern, methods=[each.method], endpoint=each) for each in routes)
        with _COMPILING:
            # No redirects: they would be built from `Host`, which behind CloudFront is the gateway's.
            self._urls = Map(rules, converters=_CONVERTERS, strict_slashes=False, merge_slashes=False).bind(
                ""
            )

    def match(self, method: str, path: str) -> tuple[Route, dict[str, Any]]:
        """Raises Werkzeug's `NotFound` or `MethodNotAllowed`."""
        route, parts = self._urls.match(path, method)
        return route, dict(parts)

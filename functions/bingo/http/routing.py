"""How a module declares its routes.

A declaration is the one place that says how a route is queued, limited and cached. The application,
`bingo serve` and the OpenAPI file all read it, and a test holds template.yaml to it.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar

from werkzeug import Response

from bingo.definitions import LIMITS
from bingo.http.request import Request, Schema
from bingo.limits import Limit

# A view takes the request and the path's parts. Under /api it returns its reply's schema, or None for a 204.
View = Callable[..., Response | Schema | None]
V = TypeVar("V", bound=View)

# Slow work queues apart from play. On AWS, the "render" lane is a function of its own.
Lane = Literal["play", "desk", "setup", "render", "passwords", "mail"]


class Caching(NamedTuple):
    # By default nothing is kept, so a changed name or an erased diploma never lingers.
    header: str = "no-store"
    has_etag: bool = False  # A request that sends the current one gets an empty 304.
    is_shared: bool = False  # CloudFront, or `bingo serve`, gives one reply to everyone for a second.
    kept_by: tuple[str, ...] = ()  # CloudFront keeps a reply for each value of these query parameters.


NOT_CACHED = Caching()
POLLED = Caching(has_etag=True)
FOR_AN_HOUR = Caching("public, max-age=3600")
HOURLY_BY_MONTH = FOR_AN_HOUR._replace(kept_by=("month",))
# With `max-age=0` CloudFront would share no fetch, and without `stale-if-error=0` it would hide an outage.
SHARED_FOR_A_SECOND = Caching("public, s-maxage=1, stale-if-error=0", has_etag=True, is_shared=True)


class Api(NamedTuple):
    """What an /api route takes and gives. With the view's docstring, it makes the route's OpenAPI entry."""

    operation_id: str  # Generated clients name their methods after it, so it never changes.
    takes: object = None  # The schema of the body, if it has one, or `bytes` for a file.
    gives: object = None  # The schema of the reply, if it has one.
    status: int = 200
    secret: Literal["required", "optional"] | None = None
    refuses: tuple[str, ...] = ()  # Error codes, besides those that any route can give.
    query: tuple[str, ...] = ()


class Route(NamedTuple):
    method: str
    pattern: str  # Werkzeug's syntax, with the converters of router.py.
    view: View
    api: Api | None
    lane: Lane | Callable[[Request], Lane]
    limit: Limit | None  # Counted for each IP address.
    caching: Caching
    body_bytes: int  # The most that its request may carry.

    def lane_for(self, request: Request) -> Lane:
        return self.lane if isinstance(self.lane, str) else self.lane(request)


class Routes(list[Route]):
    """A module of routes has one of these named `route`, and decorates its views with it."""

    def __call__(
        self,
        method: str,
        pattern: str,
        api: Api | None = None,
        *,
        lane: Lane | Callable[[Request], Lane] = "play",
        limit: Limit | None = None,
        caching: Caching = NOT_CACHED,
        body_bytes: int = LIMITS.request_bytes,
    ) -> Callable[[V], V]:
        def declare(view: V) -> V:
            self.append(Route(method, pattern, view, api, lane, limit, caching, body_bytes))
            return view

        return declare

"""The application: the guards, then a route as it was declared, then the same finish for every reply."""

import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Response

from bingo import limits, log
from bingo.context import Context
from bingo.http import failures, guards, replies, router
from bingo.http.request import Request
from bingo.http.routing import NOT_CACHED, Route
from bingo.http.static import StaticSite


class Application:
    def __init__(
        self, ctx: Context, origin_secret: str | None = None, site: StaticSite | None = None
    ) -> None:
        self._ctx = ctx
        self._origin_secret = origin_secret
        self._site = site

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        request = Request(environ)
        request.ctx = self._ctx
        try:
            response = self._answer(request)
        except Exception as error:
            response = failures.reply_to(request, error)
        guards.secure(response)
        response.headers.setdefault("Cache-Control", NOT_CACHED.header)
        replies.compress(request, response)
        ms = round((time.perf_counter() - started) * 1000, 1)
        log.event("request", method=request.method, route=request.route, status=response.status_code, ms=ms)
        return response(environ, start_response)

    def _answer(self, request: Request) -> Response:
        guards.admit(request, self._origin_secret)
        if self._site and (response := self._site.reply(request)):
            return response
        route, parts = router.match(request.method, request.path)
        request.route = route.pattern
        try:
            response = _run(route, request, parts)
        except Exception as error:
            if not route.caching.is_shared:
                raise
            # A whole room goes on asking for a deleted game, and through an outage.
            response = failures.reply_to(request, error)
        response.headers["Cache-Control"] = route.caching.header
        return response


def _run(route: Route, request: Request, parts: dict[str, Any]) -> Response:
    with _counting(route, request):
        result = route.view(request, **parts)
    if isinstance(result, Response):
        return result
    if result is None:
        return replies.empty()
    response = replies.json(result, route.api.status if route.api else 200)
    return replies.unless_known(request, response) if route.caching.has_etag else response


def _counting(route: Route, request: Request) -> AbstractContextManager[None]:
    if route.limit is None:
        return nullcontext()
    # On a route that checks no secret, each made-up one would get an allowance of its own.
    secret = request.secret if route.limit.per_secret and route.api and route.api.secret else None
    return limits.counting(
        request.ctx, route.limit, f"{request.address}:{secret}" if secret else request.address
    )

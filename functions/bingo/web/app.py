"""The application: guards, then a route, then the same finish for every reply."""

import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Response

from bingo import log
from bingo.features.context import Context
from bingo.web import failures, guards, replies, routes
from bingo.web.call import Call
from bingo.web.static import StaticSite


class Application:
    def __init__(
        self, ctx: Context, origin_secret: str | None = None, site: StaticSite | None = None
    ) -> None:
        self._ctx = ctx
        self._origin_secret = origin_secret
        self._site = site

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        call = Call(environ)
        call.ctx = self._ctx
        try:
            response = self._answer(call)
        except Exception as error:
            response = failures.reply_to(call, error)
        guards.secure(response)
        # Nothing dynamic is cached, so a changed nick or an erased diploma never lingers.
        response.headers.setdefault("Cache-Control", "no-store")
        replies.compress(call, response)
        elapsed = round((time.perf_counter() - started) * 1000, 1)
        log.event("request", method=call.method, route=call.route, status=response.status_code, ms=elapsed)
        return response(environ, start_response)

    def _answer(self, call: Call) -> Response:
        guards.admit(call, self._origin_secret)
        if self._site and (response := self._site.reply(call)):
            return response
        route, parts = routes.match(call.method, call.path)
        call.route = route.pattern
        return route.view(call, **parts)

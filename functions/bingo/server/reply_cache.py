"""Does in memory what CloudFront does for a shared route: everyone gets the same reply for a second."""

import asyncio
from wsgiref.types import WSGIEnvironment

from bingo.http.router import all_routes, section_of
from bingo.server.bridge import Answer, Reply, match_of

_SECONDS = 1.0
# All that a reply depends on. A request without the origin secret never meets a reply to one that had it.
_VARIES_BY = ("PATH_INFO", "HTTP_X_ORIGIN_SECRET", "HTTP_ACCEPT_ENCODING", "CONTENT_LENGTH")
_KEPT_IN_A_304 = ("ETag", "Cache-Control", "Vary")

_Subject = str | None  # The first part of a route's path: a game's id.
_Key = tuple[str | None, ...]


class ReplyCache:
    """Only the event loop touches it."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self._sections = {section_of(route.pattern) for route in all_routes() if route.caching.is_shared}
        self._replies: dict[_Subject, dict[_Key, asyncio.Future[Reply]]] = {}

    async def answer(self, environ: WSGIEnvironment) -> Reply:
        method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
        if section_of(path) not in self._sections or (found := match_of(environ)) is None:
            return await self._answer(environ)
        route, parts = found
        subject = next(iter(parts.values()), None)
        if method == "GET" and route.caching.is_shared:
            known = environ.pop("HTTP_IF_NONE_MATCH", "")
            return _unless_known(await asyncio.shield(self._shared(subject, environ)), known)
        reply = await self._answer(environ)
        is_refused = 400 <= reply.status < 500
        if method not in ("GET", "HEAD") and not is_refused:  # It may have changed what is cached.
            self._replies.pop(subject, None)
        return reply

    def _shared(self, subject: _Subject, environ: WSGIEnvironment) -> asyncio.Future[Reply]:
        """Whoever asks while it is being fetched waits for that same fetch."""
        key, replies = tuple(map(environ.get, _VARIES_BY)), self._replies.setdefault(subject, {})
        if key not in replies:
            fetch = replies[key] = asyncio.ensure_future(self._fetch(subject, key, environ))
            asyncio.get_running_loop().call_later(_SECONDS, self._forget, subject, key, fetch)
        return replies[key]

    async def _fetch(self, subject: _Subject, key: _Key, environ: WSGIEnvironment) -> Reply:
        reply = await self._answer(environ)
        if "s-maxage" not in dict(reply.headers).get("Cache-Control", ""):
            self._forget(subject, key, asyncio.current_task())
        return reply

    def _forget(self, subject: _Subject, key: _Key, fetch: object) -> None:
        replies = self._replies.get(subject, {})
        if replies.get(key) is fetch:
            del replies[key]
            if not replies:
                del self._replies[subject]


def _unless_known(reply: Reply, known: str) -> Reply:
    tag = dict(reply.headers).get("ETag")
    if tag and tag.removeprefix("W/") in known:
        return Reply(304, [header for header in reply.headers if header[0] in _KEPT_IN_A_304], b"")
    return reply

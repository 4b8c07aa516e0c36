"""What CloudFront does for `/live`, in memory: a room shares one reply for a second, and takes no thread."""

import asyncio
import re
from wsgiref.types import WSGIEnvironment

from bingo.commands.bridge import Answer, Reply

_SECONDS = 1.0
_LIVE = re.compile(r"/api/games/\w{8}/live")
# All that a reply depends on. A request without the origin secret never meets a reply to one that had it.
_VARIES_BY = ("PATH_INFO", "HTTP_X_ORIGIN_SECRET", "HTTP_ACCEPT_ENCODING", "CONTENT_LENGTH")
_KEPT_IN_A_304 = ("ETag", "Cache-Control", "Vary")

_Key = tuple[str | None, ...]


class LiveCache:
    """Only the event loop touches it."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self._replies: dict[_Key, asyncio.Future[Reply]] = {}

    async def answer(self, environ: WSGIEnvironment) -> Reply:
        method, path = environ["REQUEST_METHOD"], environ["PATH_INFO"]
        if method == "GET" and _LIVE.fullmatch(path):
            known = environ.pop("HTTP_IF_NONE_MATCH", "")
            return _unless_known(await asyncio.shield(self._shared(environ)), known)
        reply = await self._answer(environ)
        is_refused = 400 <= reply.status < 500
        if method not in ("GET", "HEAD") and path.startswith("/api/games/") and not is_refused:
            self._replies.clear()
        return reply

    def _shared(self, environ: WSGIEnvironment) -> asyncio.Future[Reply]:
        """Whoever asks while it is being fetched waits for that same fetch."""
        key = tuple(map(environ.get, _VARIES_BY))
        if key not in self._replies:
            fetch = self._replies[key] = asyncio.ensure_future(self._fetch(key, environ))
            asyncio.get_running_loop().call_later(_SECONDS, self._forget, key, fetch)
        return self._replies[key]

    async def _fetch(self, key: _Key, environ: WSGIEnvironment) -> Reply:
        reply = await self._answer(environ)
        if "s-maxage" not in dict(reply.headers).get("Cache-Control", ""):
            self._forget(key, asyncio.current_task())
        return reply

    def _forget(self, key: _Key, fetch: object) -> None:
        if self._replies.get(key) is fetch:
            del self._replies[key]


def _unless_known(reply: Reply, known: str) -> Reply:
    tag = dict(reply.headers).get("ETag")
    if tag and tag.removeprefix("W/") in known:
        return Reply(304, [header for header in reply.headers if header[0] in _KEPT_IN_A_304], b"")
    return reply

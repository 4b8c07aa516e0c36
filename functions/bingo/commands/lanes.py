"""Slow work queues apart from play, each kind with its own threads, so that a mark never waits behind it."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import inf
from wsgiref.types import WSGIApplication, WSGIEnvironment

import msgspec

from bingo.commands.bridge import Reply, call_wsgi
from bingo.commands.shared_commits import SharedCommits, Together
from bingo.web.guards import TURNED_AWAY

QUEUE = 100  # The requests that a slow lane holds, those being served included.


class _Lane:
    def __init__(self, name: str, threads: int, most: float) -> None:
        self.threads = ThreadPoolExecutor(threads, name)
        self.room = most  # Only the event loop touches it.


class Lanes:
    def __init__(self, application: WSGIApplication, together: Together | None = None) -> None:
        self._application = application
        self._commits = SharedCommits(application, together) if together else None
        self._writes = _Lane("writes", threads=1, most=inf)
        self._play = _Lane("play", threads=4, most=inf)
        self._room = _Lane("room", threads=1, most=inf)  # At each ball, every /p page fetches itself again.
        self._press = _Lane("press", threads=2, most=QUEUE)
        self._passwords = _Lane("passwords", threads=2, most=QUEUE)  # A hash takes 16 MB.
        self._mail = _Lane("mail", threads=16, most=QUEUE)  # A recovery request sleeps for seconds.

    async def answer(self, environ: WSGIEnvironment) -> Reply:
        lane = self._lane_for(environ)
        if not lane.room:
            lane, environ[TURNED_AWAY] = self._play, True
        work: Callable[[], Reply] = partial(call_wsgi, self._application, environ)
        if self._commits and lane is self._play and environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
            lane, work = self._writes, self._commits.enqueue(environ)
        lane.room -= 1
        try:
            return await asyncio.wrap_future(lane.threads.submit(work))
        finally:
            lane.room += 1

    def close(self) -> None:
        for lane in (self._play, self._writes, self._room, self._press, self._passwords, self._mail):
            lane.threads.shutdown(cancel_futures=True)

    def _lane_for(self, environ: WSGIEnvironment) -> _Lane:
        path = environ["PATH_INFO"].lower().rstrip("/")
        if path.startswith("/print/") or (path.endswith(".png") and not path.startswith("/static/")):
            return self._press
        if path.startswith("/p/") and "text/html" not in environ.get("HTTP_ACCEPT", ""):
            return self._room
        if path.startswith("/api/groups") and _offers_password(environ["wsgi.input"].getvalue()):
            return self._passwords
        return self._mail if path == "/api/recover" else self._play


class _Form(msgspec.Struct):
    password: str | None = None


def _offers_password(body: bytes) -> bool:
    try:
        return bool(msgspec.json.decode(body, type=_Form).password)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return False

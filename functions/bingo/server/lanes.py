"""Each lane has its own threads and its own queue, so that a mark never waits behind slow work.

A lane has more threads than one address may use, so another address finds one free.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import NamedTuple
from wsgiref.types import WSGIApplication, WSGIEnvironment

from bingo.http import guards
from bingo.http.request import Request
from bingo.http.routing import Lane
from bingo.server.bridge import ADDRESS, IS_ABANDONED, Reply, call_wsgi, match_of
from bingo.server.shared_commits import Together, serve_together
from bingo.server.turns import Turns

# The requests that one address may have in a lane, those being served included.
QUEUE = 100
PLAY_QUEUE = 6000  # A venue of 1,000 phones, with all their connections.
_TURNING_AWAY_SECONDS = 0.25  # Or a loop of refused requests would keep the event loop busy.
_FOR_NOBODY = Reply(503, [], b"")  # To a read whose connection closed while it waited.


class _Job(NamedTuple):
    address: str
    environ: WSGIEnvironment
    reply: Future[Reply]


_Another = Callable[[], WSGIEnvironment | None]
_Serve = Callable[[WSGIEnvironment, _Another], list[Reply]]  # It may take more requests, and answers each.


class _Workers:
    def __init__(self, serve: _Serve, *, threads: int, share: int, most: int) -> None:
        self.turns: Turns[_Job] = Turns(share, most)
        self._serve = serve
        self._threads = [Thread(target=self._work, daemon=True) for _ in range(threads)]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self.turns.close()
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        while job := self.turns.take():
            jobs = [job]
            try:
                replies = self._serve(job.environ, partial(self._another, jobs))
            except Exception as error:
                for each in jobs:
                    self.turns.finish(each.address)
                    each.reply.set_exception(error)
            else:
                for each, reply in zip(jobs, replies, strict=True):
                    self.turns.finish(each.address)
                    each.reply.set_result(reply)

    def _another(self, jobs: list[_Job]) -> WSGIEnvironment | None:
        if job := self.turns.take(wait=False):
            jobs.append(job)
        return job and job.environ


class Lanes:
    def __init__(self, application: WSGIApplication, together: Together | None = None) -> None:
        def alone(environ: WSGIEnvironment, _: _Another) -> list[Reply]:
            if environ["REQUEST_METHOD"] == "GET" and environ.get(IS_ABANDONED, bool)():
                return [_FOR_NOBODY]
            return [call_wsgi(application, environ)]

        self._application = application
        # With SQLite a request waits only for the interpreter, so a second thread would gain an address
        # nothing, and slow the others.
        play_share = 1 if together else 4
        self._lanes: dict[Lane, _Workers] = {
            "play": _Workers(alone, threads=play_share + 3, share=play_share, most=PLAY_QUEUE),
            "desk": _Workers(alone, threads=3, share=1, most=QUEUE),  # These read every win of a round.
            "setup": _Workers(alone, threads=2, share=1, most=QUEUE),
            "render": _Workers(alone, threads=3, share=1, most=QUEUE),
            "passwords": _Workers(alone, threads=3, share=2, most=QUEUE),  # A hash takes 16 MB.
            "mail": _Workers(alone, threads=16, share=8, most=QUEUE),  # A recovery sleeps for seconds.
        }
        self._writes = self._lanes["play"]
        if together:
            serve = partial(serve_together, application, together)
            self._writes = _Workers(serve, threads=1, share=PLAY_QUEUE, most=PLAY_QUEUE)

    async def answer(self, environ: WSGIEnvironment) -> Reply:
        request = Request(environ, populate_request=False)
        route, _ = match_of(environ) or (None, None)
        lane = route.lane_for(request) if route else "play"
        environ["wsgi.input"].seek(0)  # Choosing the lane may have read the body.
        is_write = lane == "play" and request.method not in ("GET", "HEAD")
        address = environ[ADDRESS]
        if route and route.caching.is_shared:
            # Others wait for this reply too, so it has a queue of its own, and is never skipped.
            address += " for all"
            environ.pop(IS_ABANDONED, None)
        job = _Job(address, environ, Future())
        job.reply.set_running_or_notify_cancel()  # Or a shutdown could cancel it under its thread.
        if (self._writes if is_write else self._lanes[lane]).turns.offer(address, job):
            return await asyncio.wrap_future(job.reply)
        await asyncio.sleep(_TURNING_AWAY_SECONDS)
        environ[guards.TURNED_AWAY] = True  # The application words the refusal, without the store.
        return call_wsgi(self._application, environ)

    def close(self) -> None:
        for workers in (self._writes, *self._lanes.values()):
            workers.close()

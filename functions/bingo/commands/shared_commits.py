"""Writes that are waiting at once share one trip to the disk, and none is answered until it is over.

SQLite takes one writer at a time, so more threads would only fight over it and over the interpreter.
"""

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from wsgiref.types import WSGIApplication, WSGIEnvironment

from bingo.commands.bridge import Reply, call_wsgi
from bingo.errors import Unavailable

Together = Callable[[], AbstractContextManager[None]]  # Such as `SqliteTable.together`.

_LONGEST_SECONDS = 0.02  # After this no more join, so that the first doesn't wait for a whole queue.


@dataclass
class _Write:
    environ: WSGIEnvironment
    reply: Reply | None = None


class SharedCommits:
    def __init__(self, application: WSGIApplication, together: Together) -> None:
        self._application, self._together = application, together
        self._waiting: deque[_Write] = deque()

    def enqueue(self, environ: WSGIEnvironment) -> Callable[[], Reply]:
        """Returns what gives its reply. One thread calls all of those, in order."""
        self._waiting.append(write := _Write(environ))

        def reply() -> Reply:
            while write.reply is None:
                self._serve_some()
            return write.reply

        return reply

    def _serve_some(self) -> None:
        writes, deadline = [self._waiting.popleft()], time.monotonic() + _LONGEST_SECONDS
        try:
            with self._together():
                replies = [self._serve(writes[0])]
                while self._waiting and time.monotonic() < deadline:
                    writes.append(self._waiting.popleft())
                    replies.append(self._serve(writes[-1]))
        except Unavailable:  # Nothing was kept, so each meets the store's trouble by itself.
            replies = [self._serve(write) for write in writes]
        for write, reply in zip(writes, replies, strict=True):
            write.reply = reply

    def _serve(self, write: _Write) -> Reply:
        write.environ["wsgi.input"].seek(0)
        return call_wsgi(self._application, write.environ)

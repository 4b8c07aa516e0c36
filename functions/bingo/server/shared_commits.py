"""Writes that are waiting at once share one trip to the disk, and none is answered until it is over.

SQLite takes one writer at a time, so more threads would only fight over it and over the interpreter.
"""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from wsgiref.types import WSGIApplication, WSGIEnvironment

from bingo.errors import Unavailable
from bingo.server.bridge import Reply, call_wsgi

Together = Callable[[], AbstractContextManager[None]]  # Such as `SqliteTable.together`.

_LONGEST_SECONDS = 0.02  # After this no more join, so that the first doesn't wait for a whole queue.


def serve_together(
    application: WSGIApplication,
    together: Together,
    first: WSGIEnvironment,
    another: Callable[[], WSGIEnvironment | None],
) -> list[Reply]:
    """The replies to `first` and to each request that it took from `another`, in that order."""

    def serve(environ: WSGIEnvironment) -> Reply:
        environ["wsgi.input"].seek(0)
        return call_wsgi(application, environ)

    writes, deadline = [first], time.monotonic() + _LONGEST_SECONDS
    try:
        with together():
            replies = [serve(first)]
            while time.monotonic() < deadline and (write := another()):
                writes.append(write)
                replies.append(serve(write))
    except Unavailable:  # Nothing was kept, so each meets the store's trouble by itself.
        return [serve(write) for write in writes]
    return replies

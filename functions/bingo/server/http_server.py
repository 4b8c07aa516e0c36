"""Uvicorn, set up for a hall full of phones. An idle connection costs no thread and no processor."""

import asyncio
import socket
import sys
from contextlib import suppress
from functools import partial
from wsgiref.types import WSGIApplication

import uvicorn

from bingo.server.bridge import Bridge
from bingo.server.connections import Connection, OpenConnections, keep_accepting
from bingo.server.lanes import Lanes
from bingo.server.pacing import Pacing
from bingo.server.reply_cache import ReplyCache
from bingo.server.shared_commits import Together

WANTED_FILES = 10_240  # The most that every macOS grants.
CONNECTIONS_A_PHONE = 6  # What a browser opens to one site.
_OWN_FILES = 96  # The database, fonts, templates, modules, and connections on their way out.
_IDLE_SECONDS = 120
_GOODBYE_SECONDS = 30


class Server:
    def __init__(
        self,
        application: WSGIApplication,
        listener: socket.socket,
        together: Together | None = None,
        origin_secret: str | None = None,
    ) -> None:
        self.files = _raise_file_limit()
        self.connections = max(1, self.files - _OWN_FILES)
        self._listener = listener
        self._lanes = Lanes(application, together)
        config = uvicorn.Config(
            Bridge(Pacing(ReplyCache(self._lanes.answer).answer, origin_secret).answer),
            interface="asgi3",
            ws="none",
            lifespan="off",
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=_GOODBYE_SECONDS,
            proxy_headers=False,  # `Request.address` decides whom to believe.
            server_header=False,
            date_header=False,
            access_log=False,
            log_config=None,
            log_level="error",
        )
        self._uvicorn = _Uvicorn(config, listener, OpenConnections(self.connections))

    def run(self) -> None:
        """Serve until `close`, SIGTERM or Ctrl-C, and then finish the requests that have arrived."""
        # A reply's head and body are two writes, and Nagle's algorithm would hold the second for 40 ms.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            self._uvicorn.run()
        finally:
            self._lanes.close()

    def close(self) -> None:
        self._uvicorn.should_exit = True


class _Uvicorn(uvicorn.Server):
    """Uvicorn is given no socket to listen on, and is handed each connection once it is accepted."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket, others: OpenConnections) -> None:
        super().__init__(config)
        self._listener = listener
        self._connect = partial(
            Connection, others, config=config, server_state=self.server_state, app_state={}
        )

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        self._accepting = asyncio.create_task(keep_accepting(self._listener, self._connect))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        await super().shutdown([self._listener])


def _raise_file_limit() -> int:
    """How many files the server may count on. Windows sets no such limit on sockets."""
    if sys.platform == "win32":
        return WANTED_FILES
    import resource

    def capped(limit: int) -> int:
        return WANTED_FILES if limit == resource.RLIM_INFINITY else min(limit, WANTED_FILES)

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if capped(soft) < capped(hard):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (capped(hard), hard))
    return capped(resource.getrlimit(resource.RLIMIT_NOFILE)[0])

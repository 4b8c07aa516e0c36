"""Uvicorn, set up for a hall full of phones. An idle connection costs no thread and no processor."""

import asyncio
import socket
import sys
from collections import OrderedDict
from contextlib import suppress
from typing import ClassVar
from wsgiref.types import WSGIApplication

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from bingo.commands.bridge import Bridge
from bingo.commands.lanes import Lanes

WANTED_FILES = 10_240  # The most that every macOS grants.
CONNECTIONS_A_PHONE = 6  # What a browser opens to one site.
_OWN_FILES = 48  # The database, fonts, templates and modules.
_IDLE_SECONDS = 120
_GOODBYE_SECONDS = 30


class Server:
    def __init__(self, application: WSGIApplication, listener: socket.socket) -> None:
        self.files = _raise_file_limit()
        # The loop accepts a backlog's worth a turn, and an idle connection takes five turns to make way.
        backlog = self.files // 16
        self.connections = max(1, self.files - _OWN_FILES - 5 * backlog)
        self._listener = listener
        self._lanes = Lanes(application)
        config = uvicorn.Config(
            Bridge(self._lanes.answer),
            interface="asgi3",
            http=_holding_at_most(self.connections),
            ws="none",
            lifespan="off",
            backlog=backlog,
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=_GOODBYE_SECONDS,
            h11_max_incomplete_event_size=256 * 1024,
            proxy_headers=False,  # `Call.address` decides whom to believe.
            server_header=False,
            date_header=False,
            access_log=False,
            log_config=None,
            log_level="error",
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until `close`, SIGTERM or Ctrl-C, and then finish the requests that have arrived."""
        # A reply's head and body are two writes, and Nagle's algorithm would hold the second for 40 ms.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        try:
            self._uvicorn.run([self._listener])
        finally:
            self._lanes.close()

    def close(self) -> None:
        self._uvicorn.should_exit = True


def make_server(application: WSGIApplication, listener: socket.socket) -> Server:
    return Server(application, listener)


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


def _holding_at_most(most: int) -> type[asyncio.Protocol]:
    class Connection(H11Protocol):
        """In a full house, the one that has been quiet longest makes way. Its browser opens another."""

        quietest_first: ClassVar[OrderedDict["Connection", None]] = OrderedDict()

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self.quietest_first[self] = None
            if len(self.quietest_first) > most:
                idle = next(each for each in self.quietest_first if each.is_idle())
                del self.quietest_first[idle]
                idle.transport.abort()

        def data_received(self, data: bytes) -> None:
            self.quietest_first.move_to_end(self)
            super().data_received(data)

        def connection_lost(self, exc: Exception | None) -> None:
            self.quietest_first.pop(self, None)
            super().connection_lost(exc)

        def is_idle(self) -> bool:
            return self.cycle is None or self.cycle.response_complete

    return Connection

"""Uvicorn, set up for a hall full of phones. An idle connection costs no thread and no processor."""

import asyncio
import socket
import sys
from collections import OrderedDict
from contextlib import suppress
from functools import partial
from typing import Any, cast
from wsgiref.types import WSGIApplication

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from bingo.commands.bridge import Bridge
from bingo.commands.lanes import Lanes
from bingo.commands.live_cache import LiveCache
from bingo.commands.shared_commits import Together

WANTED_FILES = 10_240  # The most that every macOS grants.
CONNECTIONS_A_PHONE = 6  # What a browser opens to one site.
_OWN_FILES = 96  # The database, fonts, templates, modules, and connections on their way out.
_LONGEST_HEAD = 256 * 1024
_IDLE_SECONDS = 120
_GOODBYE_SECONDS = 30


class Server:
    def __init__(
        self, application: WSGIApplication, listener: socket.socket, together: Together | None
    ) -> None:
        self.files = _raise_file_limit()
        self.connections = max(1, self.files - _OWN_FILES)
        self._listener = listener
        self._lanes = Lanes(application, together)
        config = uvicorn.Config(
            Bridge(LiveCache(self._lanes.answer).answer),
            interface="asgi3",
            http=cast(type[asyncio.Protocol], partial(_Connection, _Room(self.connections))),
            ws="none",
            lifespan="off",
            timeout_keep_alive=_IDLE_SECONDS,
            timeout_graceful_shutdown=_GOODBYE_SECONDS,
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


def make_server(
    application: WSGIApplication, listener: socket.socket, together: Together | None = None
) -> Server:
    return Server(application, listener, together)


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


class _Room:
    """When it is full, the connection that has been quiet longest makes way. Its browser opens another."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._quietest_first: OrderedDict[_Connection, None] = OrderedDict()

    def heard(self, connection: "_Connection") -> None:
        self._quietest_first[connection] = None
        self._quietest_first.move_to_end(connection)
        if len(self._quietest_first) > self._size:
            idle = next((each for each in self._quietest_first if each.is_idle), connection)
            self.forget(idle)
            idle.transport.abort()

    def forget(self, connection: "_Connection") -> None:
        self._quietest_first.pop(connection, None)


class _Connection(HttpToolsProtocol):
    """Uvicorn's, which bounds neither the connections that are idle nor the head of a request."""

    def __init__(self, room: _Room, **options: Any) -> None:  # noqa: ANN401 - Uvicorn's to choose.
        super().__init__(**options)
        self._room = room
        self._unparsed = 0

    @property
    def is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._room.heard(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._room.forget(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._room.heard(self)
        self._unparsed += len(data)
        super().data_received(data)
        if self._unparsed > _LONGEST_HEAD and not self.transport.is_closing():
            self.send_400_response("The request's head is too long.")

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._unparsed = 0
        super().on_body(body)

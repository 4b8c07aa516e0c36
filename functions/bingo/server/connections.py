"""Accepting connections, and what Uvicorn lacks to bound them."""

import asyncio
import socket
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from bingo.http.request import subscriber
from bingo.server.bridge import IS_ABANDONED

_LONGEST_HEAD = 256 * 1024
_BACKLOG = 2048
_PAUSE_SECONDS = 0.01


async def keep_accepting(listener: socket.socket, make_connection: Callable[[], asyncio.Protocol]) -> None:
    """On Windows, asyncio's own server closes the listening socket if a phone drops as it is accepted."""
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    listener.listen(_BACKLOG)

    async def adopt(accepted: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(make_connection, accepted)
        except OSError:
            accepted.close()

    async with asyncio.TaskGroup() as adoptions:
        while True:
            try:
                accepted, _ = await loop.sock_accept(listener)
            except OSError:  # The pause is for when the process has run out of files.
                await asyncio.sleep(_PAUSE_SECONDS)
            else:
                adoptions.create_task(adopt(accepted))


class OpenConnections:
    """At the limit it drops a connection of the address that has the most, and that browser opens another.

    It drops the one that has been idle longest, or the quietest if none is idle.
    """

    def __init__(self, size: int) -> None:
        self._room = size
        self._quietest_first: dict[str, OrderedDict[Connection, None]] = {}  # By address.

    def add(self, connection: "Connection") -> None:
        self._quietest_first.setdefault(connection.address, OrderedDict())[connection] = None
        self._room -= 1
        if self._room < 0:
            crowd = max(self._quietest_first.values(), key=len)
            dropped = next((each for each in crowd if each.is_idle), next(iter(crowd)))
            self.forget(dropped)
            dropped.transport.abort()

    def heard(self, connection: "Connection") -> None:
        if connection in (own := self._quietest_first.get(connection.address, OrderedDict())):
            own.move_to_end(connection)

    def forget(self, connection: "Connection") -> None:
        if connection in (own := self._quietest_first.get(connection.address, OrderedDict())):
            del own[connection]
            self._room += 1
            if not own:
                del self._quietest_first[connection.address]


class Connection(HttpToolsProtocol):
    """Adds two limits that Uvicorn lacks: on open connections, and on the size of a request's head."""

    def __init__(self, others: OpenConnections, **options: Any) -> None:  # noqa: ANN401 - Uvicorn's to choose.
        super().__init__(**options)
        self._others = others
        self._unparsed = 0
        self.address = ""

    @property
    def is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.address = (self.client and subscriber(self.client[0])) or ""
        self.app_state = {IS_ABANDONED: transport.is_closing}
        self._others.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._others.forget(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._others.heard(self)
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

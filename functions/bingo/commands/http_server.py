"""Waitress, set up for a hall full of phones."""

import logging
import socket
from wsgiref.types import WSGIApplication

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from bingo.web import failures, guards

# Waitress reads a whole body before the application can refuse it. Past this size it refuses at the header.
_NOT_WORTH_READING = 16 * 1024 * 1024


class _RefusalTask(ErrorTask):
    """Gives waitress's own 413 the form of every other refusal."""

    def execute(self) -> None:
        if not isinstance(getattr(self.request, "error", None), RequestEntityTooLarge):
            super().execute()
            return
        response = failures.as_json(guards.too_large())
        self.status = response.status
        self.response_headers = [*response.headers, *guards.SECURITY_HEADERS.items(), ("Connection", "close")]
        self.close_on_finish = True
        self.write(response.get_data())


class _Channel(HTTPChannel):
    error_task_class = _RefusalTask

    def writable(self) -> bool:
        """A busy thread sends its own reply. Offering to help makes the main loop spin and starve it."""
        backed_up = self.total_outbufs_len > self.adj.outbuf_high_watermark
        return bool(super().writable()) and (backed_up or not self.requests)


def make_server(application: WSGIApplication, listener: socket.socket) -> BaseWSGIServer:
    # A queue is normal when a room joins at once.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        application,
        sockets=[listener],
        threads=16,  # A recovery request holds one for seconds.
        connection_limit=1000,
        asyncore_use_poll=True,
        max_request_body_size=_NOT_WORTH_READING,
        ident="",
    )
    assert isinstance(server, BaseWSGIServer)  # One socket makes one server.
    server.channel_class = _Channel
    return server

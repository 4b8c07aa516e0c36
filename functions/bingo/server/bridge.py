"""Between the event loop and WSGI. A request is read whole, answered, and sent whole, so a phone on bad
Wi-Fi never holds a thread."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from email.utils import formatdate
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from werkzeug.exceptions import HTTPException
from werkzeug.wsgi import ClosingIterator

from bingo.definitions import LIMITS
from bingo.http import router
from bingo.http.guards import LONGEST_LENGTH, TURNED_AWAY
from bingo.http.request import subscriber
from bingo.http.routing import Route

ADDRESS = "bingo.address"  # In the environ: whose turn the request takes.
IS_ABANDONED = "bingo.is_abandoned"  # In the environ: a function that says if the connection has closed.
UPLOADS_AT_ONCE = 8
_UPLOAD_SECONDS = 60


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


Answer = Callable[[WSGIEnvironment], Awaitable[Reply]]


class Bridge:
    """An ASGI application. `answer` runs on the event loop, so a cached reply takes no thread."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer
        self._uploads: list[str] = []  # The address of each file that is arriving, waiting or being read.

    async def __call__(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        environ = _environ(scope)
        with suppress(ConnectionError), self._room_for_body(environ) as most:
            await _read_body(environ, receive, most)
            status, headers, body = await self._answer(environ)
            dated = {"Date": formatdate(usegmt=True)}.items() if "Date" not in dict(headers) else ()
            encoded = [(name.encode(), value.encode("latin-1")) for name, value in (*headers, *dated)]
            await send({"type": "http.response.start", "status": status, "headers": encoded})
            await send({"type": "http.response.body", "body": body})

    @contextmanager
    def _room_for_body(self, environ: WSGIEnvironment) -> Iterator[int]:
        """How many bytes to read. Files wait in memory, so an address may have only a few on their way."""
        method, address = environ["REQUEST_METHOD"], subscriber(environ["REMOTE_ADDR"]) or ""
        most = LIMITS.request_bytes if method == "GET" else router.body_limit(method, environ["PATH_INFO"])
        if most <= LIMITS.request_bytes:
            yield most
        elif self._uploads.count(address) >= UPLOADS_AT_ONCE:
            environ[TURNED_AWAY] = True
            yield 0
        else:
            self._uploads.append(address)
            try:
                yield most
            finally:
                self._uploads.remove(address)


def call_wsgi(application: WSGIApplication, environ: WSGIEnvironment) -> Reply:
    """It blocks, so it belongs in a thread."""
    status, headers, body = "500", [], BytesIO()

    def start_response(line: str, fields: list[tuple[str, str]], _: object = None) -> Callable[[bytes], int]:
        nonlocal status, headers
        status, headers = line, fields
        return body.write

    with closing(ClosingIterator(application(environ, start_response))) as chunks:
        body.writelines(chunks)
    return Reply(int(status[:3]), headers, body.getvalue())


def match_of(environ: WSGIEnvironment) -> tuple[Route, dict[str, Any]] | None:
    """The route that will answer and the path's parts, so that the server can follow its declaration."""
    try:
        return router.match(environ["REQUEST_METHOD"], environ["PATH_INFO"])
    except HTTPException:
        return None


def _environ(scope: HTTPScope) -> WSGIEnvironment:
    host, port = scope["server"] or ("", 0)
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(scope["raw_path"], "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
        IS_ABANDONED: scope["state"][IS_ABANDONED],
    }
    for name, value in scope["headers"]:
        # `X_Viewer_Address` must not pass for the proxy's `X-Viewer-Address`, and chunks arrive joined.
        if b"_" not in name and name != b"transfer-encoding":
            key = name.decode().upper().replace("-", "_")
            key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
            text = value.decode("latin-1")
            environ[key] = f"{environ[key]}, {text}" if key in environ else text
    return environ


async def _read_body(environ: WSGIEnvironment, receive: ASGIReceiveCallable, most: int) -> None:
    """It stops at a body that is too large or too slow, which the application refuses by its length."""
    if len(environ.get("CONTENT_LENGTH", "")) > LONGEST_LENGTH:
        environ["wsgi.input"] = BytesIO()
        return
    body, announced = bytearray(), int(environ.get("CONTENT_LENGTH", 0))
    more = announced <= most
    with suppress(TimeoutError):
        async with asyncio.timeout(_UPLOAD_SECONDS):
            while more and len(body) <= most:
                message = await receive()
                if message["type"] != "http.request":
                    raise ConnectionResetError
                body += message["body"]
                more = message["more_body"]
    environ["CONTENT_LENGTH"] = str(max(announced, len(body) + more))
    environ["wsgi.input"] = BytesIO(body)

"""Between the event loop and WSGI. A request is read whole, answered, and sent whole, so a phone on bad
Wi-Fi never holds a thread."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from email.utils import formatdate
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from werkzeug.wsgi import ClosingIterator

from bingo.web.call import MAX_BODY_BYTES

_UPLOAD_SECONDS = 60


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


Answer = Callable[[WSGIEnvironment], Awaitable[Reply]]


class Bridge:
    """An ASGI application. `answer` runs on the event loop, so what it knows already costs no thread."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer

    async def __call__(self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        environ = _environ(scope)
        with suppress(ConnectionError):
            await _read_body(environ, receive)
            status, headers, body = await self._answer(environ)
            dated = {"Date": formatdate(usegmt=True)}.items() if "Date" not in dict(headers) else ()
            encoded = [(name.encode(), value.encode("latin-1")) for name, value in (*headers, *dated)]
            await send({"type": "http.response.start", "status": status, "headers": encoded})
            await send({"type": "http.response.body", "body": body})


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
    }
    for name, value in scope["headers"]:
        # `X_Viewer_Address` must not pass for the proxy's `X-Viewer-Address`, and chunks arrive joined.
        if b"_" not in name and name != b"transfer-encoding":
            key = name.decode().upper().replace("-", "_")
            key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
            text = value.decode("latin-1")
            environ[key] = f"{environ[key]}, {text}" if key in environ else text
    return environ


async def _read_body(environ: WSGIEnvironment, receive: ASGIReceiveCallable) -> None:
    """It stops at a body that is too large or too slow, which the application refuses by its length."""
    body, announced = bytearray(), int(environ.get("CONTENT_LENGTH", 0))
    more = announced <= MAX_BODY_BYTES
    with suppress(TimeoutError):
        async with asyncio.timeout(_UPLOAD_SECONDS):
            while more and len(body) <= MAX_BODY_BYTES:
                message = await receive()
                if message["type"] != "http.request":
                    raise ConnectionResetError
                body += message["body"]
                more = message["more_body"]
    environ["CONTENT_LENGTH"] = str(max(announced, len(body) + more))
    environ["wsgi.input"] = BytesIO(body)

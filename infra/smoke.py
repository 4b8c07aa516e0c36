"""Tries a deployed site as a visitor would: each origin, both web functions, and an error from each."""

import json
import time
from collections.abc import Sequence
from email.message import Message
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from bingo.errors import SetupError
from bingo.http.guards import SECURITY_HEADERS
from bingo.site.files import IMMUTABLE, SiteFile

PAUSES = (5, 10, 15, 30, 60)  # A new distribution's name takes a while to resolve everywhere.
_UNKNOWN_ID = "00000000"


class Reply(NamedTuple):
    headers: Message
    body: bytes


def smoke_test(url: str, site: Sequence[SiteFile], pauses: Sequence[float] = PAUSES) -> None:
    for pause in (*pauses, None):
        try:
            _try_files(url, site)
            _try_application(url)
        except SetupError as error:
            if pause is None:
                raise SetupError(f"The site is deployed, but fails its smoke test: {error}") from None
            print(f"{error} Trying again in {pause} s.", flush=True)
            time.sleep(pause)
        else:
            return


def _try_files(url: str, site: Sequence[SiteFile]) -> None:
    script = next(file for file in site if file.cache_control == IMMUTABLE and file.name.endswith(".js"))
    for file in (script, *(file for file in site if file.cache_control != IMMUTABLE)):
        path = "/" + file.name.removesuffix("index.html").rstrip("/")
        reply = _call(url, "GET", path, 200, file.content_type)
        if reply.body != file.body or reply.headers["Cache-Control"] != file.cache_control:
            raise SetupError(f"{path} is not the file that was uploaded.")


def _try_application(url: str) -> None:
    """Issues a card, reads it through both functions, and deletes it."""
    _call(url, "GET", "/api/health", 200, "application/json")
    card = json.loads(_call(url, "POST", "/api/cards", 201, "application/json").body)
    try:
        _call(url, "GET", f"/v/{card['id']}", 200, "text/html")
        _call(url, "GET", f"/c/{card['id']}/preview.png", 200, "image/png")
    finally:
        _call(url, "DELETE", f"/api/cards/{card['id']}", 204, "", card["secret"])
    _call(url, "GET", f"/api/cards/{card['id']}", 404, "application/json")
    for path in ("/no-such-page", f"/P/{_UNKNOWN_ID}"):
        _call(url, "GET", path, 404, "text/html")


def _call(url: str, method: str, path: str, status: int, kind: str, secret: str | None = None) -> Reply:
    headers = {"Authorization": f"Bearer {secret}"} if secret else {}
    request = Request(url + path, b"{}" if method == "POST" else None, headers, method=method)
    try:
        try:
            response = urlopen(request, timeout=35)
        except HTTPError as refusal:
            response = refusal
        with response:
            reply = Reply(response.headers, response.read())
    except OSError as error:
        raise SetupError(f"{method} {url}{path} got no reply ({error}).") from None
    given = reply.headers.get("Content-Type", "")
    if response.status != status or not given.startswith(kind):
        raise SetupError(f"{method} {path} gave {response.status} {given}, not {status} {kind}.")
    if wrong := [name for name, value in SECURITY_HEADERS.items() if reply.headers[name] != value]:
        raise SetupError(f"{method} {path} lacks the site's {', '.join(wrong)}.")
    return reply

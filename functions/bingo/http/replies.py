"""The kinds of reply that routes give."""

import gzip
from collections.abc import Callable, Iterable
from urllib.parse import quote

import msgspec
from werkzeug import Response

from bingo.http.request import Request

_WORTH_COMPRESSING = 1000
_COMPRESSIBLE = ("text/", "application/json", "application/manifest+json", "image/svg+xml")


def json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, content_type="application/json")


def empty() -> Response:
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response


def page(request: Request, template: str, status: int = 200, /, **values: object) -> Response:
    from bingo.site.templating import environment  # Imported late, so that the API never loads Jinja.

    html = environment(request.ctx.site_url).get_template(template).render(values)
    return Response(html, status, mimetype="text/html")


def png(picture: bytes, undrawn: Iterable[str] = ()) -> Response:
    """Pictures carry people's names, so search engines are asked to leave them out.

    `undrawn` is the characters of such a name that the fonts lack.
    """
    response = Response(picture, content_type="image/png", headers={"X-Robots-Tag": "noindex"})
    if lacking := "".join(undrawn):
        response.headers["X-Undrawn"] = quote(lacking)
    return response


def unless_known(request: Request, response: Response) -> Response:
    """Adds an `ETag`, or gives a bare 304 to whoever sent that one. It is weak, so compression keeps it."""
    response.add_etag(weak=True)
    if request.if_none_match.contains_weak(response.get_etag()[0] or ""):
        return Response(status=304, headers={"ETag": response.headers["ETag"]})
    return response


def tagged(request: Request, tag: str, value: Callable[[], object]) -> Response:
    """The same, for a route that can tell its `ETag` more cheaply than it can work out its reply."""
    response = Response(status=304) if request.if_none_match.contains_weak(tag) else json(value())
    response.set_etag(tag, weak=True)
    return response


def compress(request: Request, response: Response) -> None:
    """CloudFront compresses only what it may cache, and it may cache none of these replies."""
    if not (response.mimetype or "").startswith(_COMPRESSIBLE):
        return
    response.vary.add("Accept-Encoding")
    if (response.content_length or 0) >= _WORTH_COMPRESSING and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), compresslevel=6, mtime=0))
        response.content_encoding = "gzip"

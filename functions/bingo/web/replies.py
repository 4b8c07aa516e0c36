"""The kinds of reply that routes give."""

import gzip

import msgspec
from werkzeug import Response

from bingo.web.call import Call

_WORTH_COMPRESSING = 1000
_COMPRESSIBLE = ("text/", "application/json", "application/manifest+json", "image/svg+xml")


def json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, content_type="application/json")


def empty() -> Response:
    response = Response(status=204)
    del response.headers["Content-Type"]
    return response


def page(call: Call, template: str, status: int = 200, /, **values: object) -> Response:
    from bingo.site.templating import environment  # The API never pays for Jinja.

    html = environment(call.ctx.site_url).get_template(template).render(values)
    return Response(html, status, mimetype="text/html")


def png(picture: bytes) -> Response:
    """Pictures carry people's names, so search engines are asked to leave them out."""
    return Response(picture, content_type="image/png", headers={"X-Robots-Tag": "noindex"})


def compress(call: Call, response: Response) -> None:
    """CloudFront compresses only what it may cache, and it may cache none of these replies."""
    if not (response.mimetype or "").startswith(_COMPRESSIBLE):
        return
    response.vary.add("Accept-Encoding")
    if (response.content_length or 0) >= _WORTH_COMPRESSING and call.accept_encodings["gzip"]:
        response.set_data(gzip.compress(response.get_data(), compresslevel=6, mtime=0))
        response.content_encoding = "gzip"

"""Replies that are asked for again and again."""

from werkzeug import Response

from bingo.web import replies
from bingo.web.call import Call


def json(call: Call, value: object) -> Response:
    """With an `ETag`, and a bare 304 for whoever sends it back. It is weak, so compression keeps it."""
    response = replies.json(value)
    response.add_etag(weak=True)
    if call.if_none_match.contains_weak(response.get_etag()[0] or ""):
        return Response(status=304, headers={"ETag": response.headers["ETag"]})
    return response

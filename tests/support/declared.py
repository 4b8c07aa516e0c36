"""Checks each API reply that any test receives against its route's declaration, and so the OpenAPI file."""

import msgspec
from werkzeug.exceptions import HTTPException

from bingo.http import router
from bingo.http.failures import FROM_ANY_ROUTE


def assert_as_declared(response):
    request = response.request
    if not request.path.startswith("/api/") or request.method == "HEAD" or response.content_encoding:
        return
    try:
        api = router.match(request.method, request.path)[0].api
    except HTTPException:
        return
    if response.status_code == 304:
        assert ("If-None-Match" in request.headers, response.data) == (True, b"")
        return
    if response.status_code >= 400:
        assert response.json["error"] in (*FROM_ANY_ROUTE, *api.refuses)
        return
    assert response.status_code == api.status
    if api.gives:
        assert msgspec.json.encode(msgspec.json.decode(response.data, type=api.gives)) == response.data
    else:
        assert response.data == b""

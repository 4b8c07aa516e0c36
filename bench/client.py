"""One connection that stays open, as a browser's does, and times each request."""

import json
import time
from http.client import HTTPConnection

# A baseline for other requests: it goes through the whole server, but reads no record and draws no page.
BARE_ROUTE = "/api/mail"


class Client:
    def __init__(self, url, headers=()):
        self._headers = dict(headers)
        self._connection = HTTPConnection(url.removeprefix("http://"), timeout=60)
        self.times = []
        self.errors = 0

    def call(self, method, path, body=None, secret=None):
        headers = self._headers | ({"Authorization": f"Bearer {secret}"} if secret else {})
        started = time.perf_counter()
        self._connection.request(method, path, None if body is None else json.dumps(body).encode(), headers)
        reply = self._connection.getresponse()
        content = reply.read()
        self.times.append(time.perf_counter() - started)
        self.errors += reply.status >= 400
        return json.loads(content) if reply.getheader("Content-Type") == "application/json" else content

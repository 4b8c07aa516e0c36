"""One connection that stays open, as a browser's does, and times each request."""

import json
import time
from http.client import HTTPConnection


class Client:
    def __init__(self, url):
        self._connection = HTTPConnection(url.removeprefix("http://"), timeout=60)
        self.times = []
        self.errors = 0

    def call(self, method, path, body=None, secret=None):
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        started = time.perf_counter()
        self._connection.request(method, path, None if body is None else json.dumps(body).encode(), headers)
        reply = self._connection.getresponse()
        content = reply.read()
        self.times.append(time.perf_counter() - started)
        self.errors += reply.status >= 400
        return json.loads(content) if reply.getheader("Content-Type") == "application/json" else content

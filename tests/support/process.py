"""The real `bingo` command, in a process of its own."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import werkzeug

from tests.support.world import World

BINGO = (sys.executable, "-m", "bingo")


def bingo(*arguments, cwd, env=None, stdin=None):
    command = [*BINGO, *map(str, arguments)]
    environment = os.environ | (env or {})
    return subprocess.run(
        command, cwd=cwd, env=environment, input=stdin, capture_output=True, text=True, timeout=120
    )


class Served:
    def __init__(self, process, url, log):
        self.process, self.url, self.log = process, url, log

    def call(self, method, path, body=None, secret=None):
        """The status, and the reply as JSON, text or bytes."""
        headers = {"Authorization": f"Bearer {secret}"} if secret else {}
        data = None if body is None else json.dumps(body).encode()
        try:
            reply = urlopen(Request(self.url + path, data, headers, method=method), timeout=30)
        except HTTPError as error:
            reply = error
        with reply:
            kind, content = reply.headers.get("Content-Type", ""), reply.read()
        if "json" in kind:
            return reply.status, json.loads(content)
        return reply.status, content.decode() if kind.startswith("text/") else content

    def wait_for(self, condition):
        for _ in range(600):
            if result := condition():
                return result
            time.sleep(0.05)
        raise AssertionError(f"The condition never held:\n{self.log.read_text()}")


class Remote(World):
    """A world whose application is whichever server is at `url`."""

    def __init__(self, url=None):
        self.url = url
        self.app = werkzeug.Request.application(self._forward)

    def _forward(self, request):
        connection = HTTPConnection(self.url.removeprefix("http://"), timeout=30)
        connection.request(request.method, request.full_path, request.get_data(), dict(request.headers))
        with connection.getresponse() as reply:
            return werkzeug.Response(reply.read(), reply.status, reply.getheaders())


@contextmanager
def serving(cwd, *arguments, env=None, command=BINGO, **options):
    """`bingo serve` on a free port. It ends with SIGKILL, so it never gets to tidy up."""
    log = cwd / "serve.log"
    with log.open("a") as errors:
        process = subprocess.Popen(
            [*command, "serve", "--port", "0", *map(str, arguments)],
            cwd=cwd,
            env=os.environ | (env or {}),
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            **options,
        )
    with process:
        try:
            addresses = re.findall(r"http://127\.0\.0\.1:\d+", process.stdout.readline())
            assert addresses, log.read_text()
            yield Served(process, addresses[-1], log)
        finally:
            process.kill()


def one_line(result):
    """What a command said when it refused."""
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    return line

"""The browser's real state code, run in Node as several devices. The test decides each request's fate."""

import json
import subprocess
from contextlib import contextmanager
from pathlib import Path

from werkzeug.http import http_date

from tests.support.scripts import bundled


class Devices:
    def __init__(self, process):
        self._process = process
        self.requests = []  # Sent, and not yet answered or lost.

    def send(self, command, **values):
        print(json.dumps({"command": command} | values), file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline())
        assert reply["errors"] == []
        self.requests += reply["started"]
        return reply["result"]

    def reset(self, world):
        self.requests = []
        self.send("reset", time=world.clock().timestamp() * 1000)

    def tick(self, world, **span):
        world.clock.advance(**span)
        self.send("tick", time=world.clock().timestamp() * 1000)

    def answer(self, request, reply):
        """With no reply, the device's request fails."""
        self.requests.remove(request)
        self.send("answer", id=request["id"], **(reply or {}))


def serve(world, request):
    """The application's reply to a device's request."""
    reply = world.call(
        request["method"], request["url"], data=request.get("body"), headers=request["headers"]
    )
    return {"status": reply.status_code, "headers": {"Date": http_date(world.clock())}, "body": reply.text}


@contextmanager
def running(folder, entry):
    """`entry` is a module's code, as if in theme/src; the command `call` calls one of its exports."""
    (folder / "entry.js").write_text(bundled(entry))
    command = ["node", Path(__file__).with_suffix(".mjs"), folder / "entry.js"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield Devices(process)

"""The browser's real state code, run in Node as several devices. The test decides each request's fate."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from werkzeug.http import http_date

from bingo.site.assets import STATIC
from bingo.site.linking import linked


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
def running(folder, entry, spoil=()):
    """`entry` is a module's code, as if in theme/static/js; the command `call` calls one of its exports.

    `spoil` plants faults: each is a module, some of its code, and what to put there.
    """
    static = folder / "static"
    shutil.copytree(STATIC / "js", static / "js")
    (static / "js/entry.js").write_text(entry)
    for name, old, new in spoil:
        code = (static / "js" / name).read_text()
        assert code.count(old) == 1, f"{name} has changed, so this fault can't be planted"
        (static / "js" / name).write_text(code.replace(old, new))
    (folder / "linked.js").write_text(linked(static, "js/entry.js"))
    shutil.copy(Path(__file__).with_suffix(".js"), folder / "devices.mjs")
    command = ["node", folder / "devices.mjs", folder / "linked.js"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield Devices(process)

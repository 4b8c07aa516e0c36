"""/api/health"""

from typing import Literal

from werkzeug import Response

from bingo.errors import Unavailable
from bingo.features.limits import DAY
from bingo.store import fingerprint
from bingo.web import replies
from bingo.web.call import Call, Schema
from bingo.web.routing import Api, Routes

route = Routes()


class Health(Schema, frozen=True):
    status: Literal["ok"]


@route("GET", "/api/health", Api(gives=Health))
def health(call: Call) -> Response:
    """200 if the store reads, writes and belongs to this server's secret, else 503."""
    stored = call.ctx.store.get(fingerprint.Fingerprint, fingerprint.KEY)
    if stored and stored.value != call.ctx.keys.fingerprint:
        raise Unavailable("The store belongs to another server secret")
    call.ctx.store.table.bump("health", int(call.ctx.now().timestamp()) + DAY)
    return replies.json(Health("ok"))

"""/api/health"""

from typing import Literal

from bingo import limits
from bingo.errors import Unavailable
from bingo.http.request import Request, Schema
from bingo.http.routing import Api, Routes
from bingo.store import fingerprint

route = Routes()


class Health(Schema, frozen=True):
    status: Literal["ok"]


@route("GET", "/api/health", Api("health.health", gives=Health), limit=limits.HEALTH_CHECKS)
def health(request: Request) -> Health:
    """200 if the store reads, writes and belongs to this server's secret, else 503."""
    stored = request.ctx.store.get(fingerprint.Fingerprint, fingerprint.KEY)
    if stored and stored.value != request.ctx.keys.fingerprint:
        raise Unavailable("The store belongs to another server secret")
    request.ctx.store.table.bump("health", int(request.ctx.now().timestamp()) + limits.DAY)
    return Health("ok")

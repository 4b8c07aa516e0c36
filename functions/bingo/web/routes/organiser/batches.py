"""/api/games/{id}/batches"""

from typing import Annotated

from msgspec import Meta
from werkzeug import Response

from bingo.features import limits
from bingo.features.games import batches, records
from bingo.features.games.records import Batch, Game
from bingo.rules.dealing import numbers
from bingo.web import replies
from bingo.web.call import Call, Schema
from bingo.web.routing import Api, Routes

route = Routes()


class NewBatch(Schema, frozen=True):
    count: int
    request_id: Annotated[str, Meta(min_length=1, max_length=200)] | None = None


class PrintedCard(Schema, frozen=True):
    serial: int
    label: str
    cells: list[int | None]


class BatchView(Schema, frozen=True):
    id: str
    cards: list[PrintedCard]
    html_url: str
    pdf_url: str


@route(
    "POST",
    "/api/games/<id:game_id>/batches",
    Api(NewBatch, BatchView, 201, secret="required", refuses=("pool_exhausted", "game_full")),
)
def add(call: Call, game_id: str) -> Response:
    """Deal 1 to 1,000 cards to print. The same `requestId` gets the same batch."""
    game = records.owned(call.ctx, game_id, call.secret)
    new = call.body(NewBatch)
    batches.check_count(new.count)
    limits.spend(call.ctx, limits.PRINTING, call.address)
    return replies.json(_view(call, game, batches.add(call.ctx, game, new.count, new.request_id)), 201)


@route("GET", "/api/games/<id:game_id>/batches/<id:batch_id>", Api(gives=BatchView, secret="required"))
def read(call: Call, game_id: str, batch_id: str) -> Response:
    """Read a batch again, with the links to its print-outs."""
    game = records.required(records.find(call.ctx, game_id))
    batch = batches.required(call.ctx, game, batch_id)
    return replies.json(_view(call, records.authorised(call.ctx, game, call.secret), batch))


def _view(call: Call, game: Game, batch: Batch) -> BatchView:
    labelled = batches.labelled(call.ctx, batch)
    cards = [PrintedCard(label.serial, str(label), numbers(layout)) for label, layout in labelled]
    path = f"{call.ctx.site_url}/print/{game.game_id}/{batch.id}"
    query = f"?token={batches.print_token(call.ctx, game, batch)}"
    return BatchView(batch.id, cards, f"{path}.html{query}", f"{path}.pdf{query}")

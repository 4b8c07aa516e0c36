"""/api/games/{id}/batches"""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from bingo import limits
from bingo.games.model.cards import Batch
from bingo.games.model.game import Game, find_game, game_required
from bingo.games.rules.dealing import numbers
from bingo.games.service import batches
from bingo.games.service.keys import Role, owned_game, role_required
from bingo.http.request import Request, Schema
from bingo.http.routing import Api, Routes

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
    # A helper gets no print links.
    html_url: str | UnsetType = UNSET
    pdf_url: str | UnsetType = UNSET


@route(
    "POST",
    "/api/games/<id:game_id>/batches",
    Api("batches.add", NewBatch, BatchView, 201, "required", ("pool_exhausted", "game_full")),
    lane="setup",
    limit=limits.PRINTING,
)
def add(request: Request, game_id: str) -> BatchView:
    """Deal 1 to 1,000 cards to print. The same `requestId` gets the same batch."""
    game = owned_game(request.ctx, game_id, request.secret)
    new = request.body(NewBatch)
    return _view(request, game, batches.add(request.ctx, game, new.count, new.request_id), "organiser")


@route(
    "GET",
    "/api/games/<id:game_id>/batches/<id:batch_id>",
    Api("batches.read", gives=BatchView, secret="required"),
    limit=limits.GAME_READS,
)
def read(request: Request, game_id: str, batch_id: str) -> BatchView:
    """Read a batch again, with the links to its print-outs."""
    game = game_required(find_game(request.ctx, game_id))
    batch = batches.required(request.ctx, game, batch_id)
    return _view(request, game, batch, role_required(request.ctx, game, request.secret))


def _view(request: Request, game: Game, batch: Batch, role: Role) -> BatchView:
    labelled = batches.labelled(request.ctx, batch)
    cards = [PrintedCard(label.serial, str(label), numbers(layout)) for label, layout in labelled]
    if role == "helper":
        return BatchView(batch.id, cards)
    path = f"{request.ctx.site_url}/print/{game.game_id}/{batch.id}"
    query = f"?token={batches.print_token(request.ctx, game, batch)}"
    return BatchView(batch.id, cards, f"{path}.html{query}", f"{path}.pdf{query}")

"""/api/games"""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace
from werkzeug import Response

from bingo.features import limits
from bingo.features.games import lifecycle, lists, records, reserve
from bingo.rules import prizes
from bingo.rules.prizes import Prize
from bingo.rules.shapes import SHAPES, ShapeName
from bingo.web import polling, replies
from bingo.web.call import Call, Schema
from bingo.web.routes.organiser.lists import DraftList, ListView, font_notes, try_list
from bingo.web.routes.organiser.views import (
    FROM_ROUND,
    DiplomaView,
    GameView,
    Square,
    WinView,
    as_it_stands,
    as_organised,
    first_round,
)
from bingo.web.routing import Api, Routes

__all__ = [
    "DiplomaView",
    "DraftList",
    "GameView",
    "ListView",
    "Square",
    "WinView",
    "as_it_stands",
    "route",
    "try_list",
]

route = Routes()

Serial = Annotated[int, Meta(ge=1, le=999_999)]
Ranges = Annotated[list[tuple[Serial, Serial]], Meta(max_length=1000)]
Phones = Annotated[int, Meta(ge=0, le=reserve.MAX_PHONES)]


class NewGame(Schema, frozen=True):
    title: str
    situations: str | None = None
    prizes: list[Prize] | None = None
    shape: ShapeName = "3x4"
    phones: Phones = 0


class Amendment(Schema, frozen=True):
    title: str | UnsetType = UNSET
    prizes: list[Prize] | UnsetType = UNSET
    handed_out: Ranges | UnsetType | None = UNSET
    situations: str | UnsetType | None = UNSET  # Null is the site's list.
    print_options: str | UnsetType = UNSET
    prize_names: dict[Prize, str] | UnsetType | None = UNSET
    sponsor: str | UnsetType | None = UNSET
    phones: Phones | UnsetType = UNSET


@route("POST", "/api/games", Api(NewGame, GameView, 201, refuses=("pool_exhausted",)))
def create(call: Call) -> Response:
    """Create a called game from a pasted list, or from the site's. Only this reply has its `secret`."""
    new = call.body(NewGame)
    title = lifecycle.read_title(new.title)
    texts, notes = lists.situations(call.ctx, new.situations, SHAPES[new.shape])
    chosen = prizes.read_prizes(prizes.DEFAULT if new.prizes is None else new.prizes)
    limits.spend(call.ctx, limits.GAMES, call.address)
    play = lifecycle.create(call.ctx, title, texts, chosen, shape=new.shape, phones=new.phones)
    notes += font_notes(title, texts)
    secret = records.secret_of(call.ctx, play.game)
    return replies.json(replace(as_organised(call, play), secret=secret, notes=notes), 201)


@route(
    "GET", "/api/games/<id:game_id>", Api(gives=GameView, secret="optional", query=FROM_ROUND, polled=True)
)
def read(call: Call, game_id: str) -> Response:
    """Read a game. With its secret, also `batches`, `diplomas` and how many cards its list `bears`."""
    play = lifecycle.read(call.ctx, game_id, from_round=first_round(call))
    if call.secret is not None:
        records.authorised(call.ctx, play.game, call.secret)
    return polling.json(call, GameView.of(play) if call.secret is None else as_organised(call, play))


@route(
    "PATCH",
    "/api/games/<id:game_id>",
    Api(
        Amendment,
        GameView,
        secret="required",
        refuses=("round_started", "cards_dealt", "pool_exhausted", "game_full"),
    ),
)
def amend(call: Call, game_id: str) -> Response:
    """Change the settings: the prizes from this round on, and the list until there is a card or a call."""
    game = records.owned(call.ctx, game_id, call.secret)
    changes = call.body(Amendment)
    texts: list[str] | None = None
    if changes.situations is not UNSET:
        texts, notes = lists.situations(call.ctx, changes.situations, SHAPES[game.shape])
    lifecycle.amend(
        call.ctx,
        game,
        changes.title,
        changes.prizes,
        changes.handed_out,
        texts=texts,
        print_options=changes.print_options,
        prize_names=changes.prize_names,
        sponsor=changes.sponsor,
        phones=None if changes.phones is UNSET else changes.phones,
    )
    view = as_organised(call, lifecycle.read(call.ctx, game_id))
    return replies.json(replace(view, notes=notes + font_notes(view.title, texts)) if texts else view)


@route("DELETE", "/api/games/<id:game_id>", Api(status=204, secret="required"))
def delete(call: Call, game_id: str) -> Response:
    """Delete a game with its batches and wins. Its diplomas stay."""
    if game := records.find(call.ctx, game_id):
        records.authorised(call.ctx, game, call.secret)
    lifecycle.erase_game(call.ctx, game_id)  # Also when it is gone: an earlier try may have been cut short.
    return replies.empty()

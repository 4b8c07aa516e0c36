"""Calling the squares and starting rounds."""

from typing import Annotated

from msgspec import Meta

from bingo import limits
from bingo.games.game_replies import FROM_ROUND, GAME, first_round, staff_view
from bingo.games.service import calling
from bingo.games.service.keys import owned_game, staffed_game
from bingo.games.views import GameView
from bingo.http.request import Request, Schema
from bingo.http.routing import Api, Routes

route = Routes()

Revision = Annotated[int, Meta(ge=0)]


class Calls(Schema, frozen=True):
    calls: list[int]
    revision: Revision
    round: int | None = None
    late: bool = False
    caller: Annotated[str, Meta(max_length=32)] | None = None
    replaces: list[int] | None = None


class NewRound(Schema, frozen=True):
    revision: Revision


@route(
    "PUT",
    f"{GAME}/calls",
    Api(
        "night.set_calls",
        Calls,
        GameView,
        secret="required",
        refuses=("stale", "diploma_issued"),
        query=FROM_ROUND,
    ),
    lane="desk",
    limit=limits.GAME_CHANGES,
)
def set_calls(request: Request, game_id: str) -> GameView:
    """Replace the round's calls. A win whose card is left incomplete is withdrawn."""
    game = owned_game(request.ctx, game_id, request.secret)
    sent, first = request.body(Calls), first_round(request)
    calling.set_calls(
        request.ctx,
        game,
        sent.calls,
        sent.revision,
        sent.round,
        late=sent.late,
        caller=sent.caller,
        replaces=sent.replaces,
    )
    return staff_view(request, game_id, "organiser", first)


@route(
    "POST",
    f"{GAME}/rounds",
    Api("night.start_round", NewRound, GameView, 201, "required", ("stale", "game_full"), query=FROM_ROUND),
    lane="desk",
    limit=limits.ROUNDS,
)
def start_round(request: Request, game_id: str) -> GameView:
    """Start a round with no calls and the same cards."""
    game = owned_game(request.ctx, game_id, request.secret)
    sent, first = request.body(NewRound), first_round(request)
    calling.start_round(request.ctx, game, sent.revision)
    return staff_view(request, game_id, "organiser", first)


@route("POST", f"{GAME}/pauses", Api("night.pause", status=204, secret="required"), limit=limits.GAME_CHANGES)
def pause(request: Request, game_id: str) -> None:
    """Ask the device that calls on a timer to wait, since a card is being checked."""
    game, _ = staffed_game(request.ctx, game_id, request.secret)
    calling.pause(request.ctx, game)

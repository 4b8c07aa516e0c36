"""/p: what the room may see of a game. Printed QR codes point here, in upper case."""

from datetime import datetime
from typing import NamedTuple

from msgspec import to_builtins
from werkzeug import Response

from bingo import limits
from bingo.common.shapes import SHAPES
from bingo.common.text import is_number
from bingo.errors import Refusal
from bingo.games.model.cards import find_ticket
from bingo.games.model.game import find_game, game_required, texts_of
from bingo.games.rules import prizes
from bingo.games.rules.dealing import numbers
from bingo.games.rules.labels import read_label
from bingo.games.rules.verdict import is_handed_out
from bingo.games.service import batches, draws, lists
from bingo.games.service.reading import GameState, read_current_round
from bingo.games.views import GameView
from bingo.http import replies
from bingo.http.failures import STATUSES
from bingo.http.request import Request
from bingo.http.routing import Routes

route = Routes()


class ShownSquare(NamedTuple):
    face: str
    phrase: str


@route("GET", "/p/<id:game_id>", limit=limits.GAME_READS)
@route("GET", "/P/<id:game_id>", limit=limits.GAME_READS)
def follow(request: Request, game_id: str) -> Response:
    """With `?label=`, from the page's own box, it leads to that card."""
    state = read_current_round(request.ctx, game_id)
    if not (typed := request.args.get("label", "").strip()):
        return _page(request, state, "room")
    try:
        return Response(status=303, headers={"Location": f"/p/{game_id}/{read_label(typed)}"})
    except Refusal as refusal:
        return _asking_again(request, state, typed, refusal)


@route("GET", "/p/<id:game_id>/lista", limit=limits.GAME_READS)
@route("GET", "/P/<id:game_id>/LISTA", limit=limits.GAME_READS)
def callers_list(request: Request, game_id: str) -> Response:
    return _page(request, read_current_round(request.ctx, game_id), "list")


@route("GET", "/p/<id:game_id>/pantalla", limit=limits.GAME_READS)
@route("GET", "/P/<id:game_id>/PANTALLA", limit=limits.GAME_READS)
def screen(request: Request, game_id: str) -> Response:
    """The projector, with no key and no controls. With `?fondo=transparente`, an overlay for a stream."""
    game = game_required(find_game(request.ctx, game_id))
    is_overlay = request.args.get("fondo") == "transparente"
    is_own = lists.is_own(request.ctx, texts_of(request.ctx, game))
    return replies.page(
        request,
        "organiser/screen.html",
        game_id=game_id,
        title=game.title,
        is_own=is_own,
        is_overlay=is_overlay,
    )


@route("GET", "/p/<id:game_id>/<typed>", limit=limits.GAME_READS)
@route("GET", "/P/<id:game_id>/<typed>", limit=limits.GAME_READS)
def follow_card(request: Request, game_id: str, typed: str) -> Response:
    state = read_current_round(request.ctx, game_id)
    try:
        label = read_label(typed)
        layout = batches.identify(request.ctx, state.game, label)
    except Refusal as refusal:
        return _asking_again(request, state, typed, refusal)
    played = state.rounds[-1]
    ticket = (
        find_ticket(request.ctx, state.game, label.serial) if state.game.is_for_phone(label.serial) else None
    )
    has_won = any(step.win.serial == label.serial for step in state.steps)
    return _page(
        request,
        state,
        "card",
        label=label,
        layout=layout,
        card_data={
            "serial": label.serial,
            "label": str(label),
            "cells": numbers(layout),
            "fromRound": ticket.first_round(played) if ticket else 1,
            "revision": ticket and ticket.revision,
            "isPaper": ticket is None,
        },
        is_left_out=not (ticket or is_handed_out(played, label.serial) or has_won),
        figure=played.figure if "figure" in played.prizes else (),
        shape=SHAPES[state.game.shape],
        missing=prizes.missing(layout, played.calls),
        completed=prizes.completed_on(layout, played.calls, played.prizes, played.figure),
    )


def _asking_again(request: Request, state: GameState, typed: str, refusal: Refusal) -> Response:
    return _page(request, state, "label", STATUSES[refusal.code], typed=typed[:40], complaint=refusal.message)


def _ahead_of_the_room(state: GameState, now: datetime) -> dict[str, bool]:
    """A stream is late and a roulette takes a while, so a page may know more than the room has seen."""
    delay, current = state.game.delay, state.results[-1]
    called_at = current.played.called_at
    return {
        "mayBe": delay > 0 or any(award.among for award in current.awards.values()),
        "byBall": bool(delay and called_at and (now - called_at).total_seconds() < delay),
    }


def _page(request: Request, state: GameState, name: str, status: int = 200, **values: object) -> Response:
    now, current = request.ctx.now(), state.results[-1]
    spinning = set(draws.drawn_ago(state.game, current, now))
    game = GameView.of(request.ctx, state._replace(results=[draws.before_draws(current, spinning)]))
    # In a list of bare numbers, the phrase is a square's only number.
    is_bare = all(map(is_number, state.texts))
    return replies.page(
        request,
        f"organiser/{name}.html",
        status,
        game=game,
        is_own=game.is_own,
        game_data=to_builtins(game),
        ahead=_ahead_of_the_room(state, now),
        is_spinning=bool(spinning),
        squares={
            number: ShownSquare(text, "") if is_bare else ShownSquare(str(number), text)
            for number, text in enumerate(state.texts, 1)
        },
        handed={award.prize: award.serials for award in game.awards},
        drawn={award.prize for award in game.awards if award.among},
        stakes=game.prize_names | {award.prize: award.name or "" for award in game.awards},
        prize_names=prizes.NAMES,
        **values,
    )

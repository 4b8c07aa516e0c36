"""What the organiser does on the night: calls, checks, rounds and diplomas."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from werkzeug import Response

from bingo.features import card_record
from bingo.features.games import calling, claims, records
from bingo.rules.dealing import numbers
from bingo.rules.labels import read_label
from bingo.rules.prizes import Prize
from bingo.web import replies
from bingo.web.call import Call, Schema
from bingo.web.routes.cards import CardView
from bingo.web.routes.organiser.games import GameView, as_it_stands
from bingo.web.routing import Api, Routes

route = Routes()

Count = Annotated[int, Meta(ge=0)]
_LABEL_REFUSALS = ("bad_label", "forged_label", "layout_mismatch")


class Calls(Schema, frozen=True):
    calls: list[int]
    revision: Count
    round: int | None = None


class NewRound(Schema, frozen=True):
    revision: Count


class Claim(Schema, frozen=True):
    label: str
    round: int | None = None
    up_to: Count | None = None


class Winner(Schema, frozen=True):
    label: str
    nick: str | None  # Null leaves the name that an earlier request gave.
    round: int | None = None


class VerdictView(Schema, frozen=True):
    serial: int
    label: str
    cells: list[int | None]
    missing: list[int]
    completed_on: dict[Prize, int | None]
    won: bool
    new_wins: list[Prize]


@route(
    "PUT",
    "/api/games/<id:game_id>/calls",
    Api(Calls, GameView, secret="required", refuses=("stale", "diploma_issued")),
)
def set_calls(call: Call, game_id: str) -> Response:
    """Replace the round's calls. Wins that rest on a call taken back are withdrawn."""
    game = records.owned(call.ctx, game_id, call.secret)
    sent = call.body(Calls)
    calling.set_calls(call.ctx, game, sent.calls, sent.revision, sent.round)
    return as_it_stands(call, game_id)


@route(
    "POST",
    "/api/games/<id:game_id>/rounds",
    Api(NewRound, GameView, 201, secret="required", refuses=("stale",)),
)
def start_round(call: Call, game_id: str) -> Response:
    """Start a round with no calls and the same cards."""
    game = records.owned(call.ctx, game_id, call.secret)
    calling.start_round(call.ctx, game, call.body(NewRound).revision)
    return as_it_stands(call, game_id, 201)


@route(
    "POST",
    "/api/games/<id:game_id>/check",
    Api(Claim, VerdictView, secret="required", refuses=_LABEL_REFUSALS),
)
def check(call: Call, game_id: str) -> Response:
    """Check a printed card against the calls, or only the first `upTo` of them, and record its wins."""
    game = records.owned(call.ctx, game_id, call.secret)
    claim = call.body(Claim)
    label = read_label(claim.label)
    verdict = claims.check(call.ctx, game, label, claim.round, claim.up_to)
    view = VerdictView(
        serial=label.serial,
        label=str(label),
        cells=numbers(verdict.layout),
        missing=verdict.missing,
        completed_on=verdict.completed_on,
        won=any(verdict.completed_on.values()),
        new_wins=verdict.new_wins,
    )
    return replies.json(view)


@route(
    "POST",
    "/api/games/<id:game_id>/diplomas",
    Api(Winner, CardView, secret="required", refuses=(*_LABEL_REFUSALS, "not_won")),
)
def award_diploma(call: Call, game_id: str) -> Response:
    """Issue the diploma of a checked bingo, as a completed card. Asking again changes only the nick."""
    game = records.owned(call.ctx, game_id, call.secret)
    winner = call.body(Winner)
    card = claims.award_diploma(call.ctx, game, read_label(winner.label), winner.round, winner.nick)
    return replies.json(replace(CardView.of(card), secret=card_record.secret_of(call.ctx, card)))

"""What the organiser does on the night: calls, rounds, checks, awards and diplomas."""

from typing import Annotated, Self

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace
from werkzeug import Response

from bingo.features import card_record
from bingo.features.games import awards, calling, claims, records
from bingo.rules.dealing import numbers
from bingo.rules.labels import Label, read_label
from bingo.rules.prizes import Prize
from bingo.web import replies
from bingo.web.call import Call, Schema
from bingo.web.routes.cards import CardView
from bingo.web.routes.organiser.views import FROM_ROUND, GameView, as_it_stands, first_round
from bingo.web.routing import Api, Routes

route = Routes()

Count = Annotated[int, Meta(ge=0)]
RequestId = Annotated[str, Meta(min_length=1, max_length=200)]
Serials = Annotated[list[Annotated[int, Meta(ge=1)]], Meta(max_length=1000)]
_LABEL_REFUSALS = ("bad_label", "forged_label", "layout_mismatch")


class Calls(Schema, frozen=True):
    calls: list[int]
    revision: Count
    round: int | None = None
    late: bool = False
    caller: Annotated[str, Meta(max_length=32)] | None = None
    replaces: list[int] | None = None


class NewRound(Schema, frozen=True):
    revision: Count


class Claim(Schema, frozen=True):
    label: str
    round: int | None = None
    up_to: Count | None = None
    prize: Prize | None = None
    player: str | None = None
    request_id: RequestId | None = None
    vetted: bool = False


class Handover(Schema, frozen=True):
    serials: Serials
    round: int | None = None
    among: Serials | None = None
    replaces: Serials | None = None
    name: str | None = None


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
    round: int = 1
    calls_known: int = 0
    awarded: tuple[Prize, ...] = ()
    removed: bool | UnsetType = UNSET

    @classmethod
    def of(cls, label: Label, verdict: claims.Verdict, claimed: Prize | None) -> Self:
        return cls(
            serial=label.serial,
            label=str(label),
            cells=numbers(verdict.layout),
            missing=verdict.missing,
            completed_on=verdict.completed_on,
            won=any(on for prize, on in verdict.completed_on.items() if claimed in (None, prize)),
            new_wins=verdict.new_wins,
            round=verdict.round,
            calls_known=verdict.calls_known,
            awarded=tuple(verdict.awarded),
            removed=verdict.is_barred or UNSET,
        )


@route(
    "PUT",
    "/api/games/<id:game_id>/calls",
    Api(Calls, GameView, secret="required", refuses=("stale", "diploma_issued"), query=FROM_ROUND),
)
def set_calls(call: Call, game_id: str) -> Response:
    """Replace the round's calls. A win whose card is left incomplete is withdrawn."""
    game = records.owned(call.ctx, game_id, call.secret)
    sent, first = call.body(Calls), first_round(call)
    calling.set_calls(
        call.ctx,
        game,
        sent.calls,
        sent.revision,
        sent.round,
        late=sent.late,
        caller=sent.caller,
        replaces=sent.replaces,
    )
    return as_it_stands(call, game_id, from_round=first)


@route(
    "POST",
    "/api/games/<id:game_id>/rounds",
    Api(NewRound, GameView, 201, secret="required", refuses=("stale", "game_full"), query=FROM_ROUND),
)
def start_round(call: Call, game_id: str) -> Response:
    """Start a round with no calls and the same cards."""
    game = records.owned(call.ctx, game_id, call.secret)
    sent, first = call.body(NewRound), first_round(call)
    calling.start_round(call.ctx, game, sent.revision)
    return as_it_stands(call, game_id, 201, from_round=first)


@route("POST", "/api/games/<id:game_id>/pauses", Api(status=204, secret="required"))
def pause(call: Call, game_id: str) -> Response:
    """Ask the device that calls on a timer to wait, since a card is being checked."""
    calling.pause(call.ctx, records.owned(call.ctx, game_id, call.secret))
    return replies.empty()


@route(
    "POST",
    "/api/games/<id:game_id>/check",
    Api(Claim, VerdictView, secret="required", refuses=(*_LABEL_REFUSALS, "not_in_round")),
)
def check(call: Call, game_id: str) -> Response:
    """Check a card against the calls, and record its wins, or only its win of `prize`."""
    game = records.owned(call.ctx, game_id, call.secret)
    claim = call.body(Claim)
    label = read_label(claim.label)
    verdict = claims.check(
        call.ctx,
        game,
        label,
        claim.round,
        claim.up_to,
        prize=claim.prize,
        player=claim.player,
        request_id=claim.request_id,
        vetted=claim.vetted,
    )
    return replies.json(VerdictView.of(label, verdict, claim.prize))


@route(
    "PUT",
    "/api/games/<id:game_id>/awards/<prize:prize>",
    Api(Handover, GameView, secret="required", refuses=("not_won", "stale"), query=FROM_ROUND),
)
def hand_over(call: Call, game_id: str, prize: Prize) -> Response:
    """Record which winning cards were handed a prize. With no `serials`, it is in play again."""
    game = records.owned(call.ctx, game_id, call.secret)
    sent, first = call.body(Handover), first_round(call)
    awards.hand_over(
        call.ctx,
        game,
        prize,
        sent.serials,
        sent.round,
        among=sent.among or (),
        replaces=sent.replaces,
        name=sent.name,
    )
    return as_it_stands(call, game_id, from_round=first)


@route(
    "DELETE",
    "/api/games/<id:game_id>/wins/<number:round>/<prize:prize>/<number:serial>",
    Api(status=204, secret="required", refuses=("diploma_issued",)),
)
def remove_win(call: Call, game_id: str, round: int, prize: Prize, serial: int) -> Response:
    """Remove a win that was recorded by mistake."""
    awards.remove_win(call.ctx, records.owned(call.ctx, game_id, call.secret), round, prize, serial)
    return replies.empty()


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

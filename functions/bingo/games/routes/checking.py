"""Checking cards, handing prizes over and issuing diplomas."""

from typing import Annotated

from msgspec import UNSET, Meta
from msgspec.structs import replace

from bingo import limits
from bingo.cards.model import first_secret
from bingo.cards.views import CardView
from bingo.errors import Refusal
from bingo.games.game_replies import FROM_ROUND, GAME, first_round, staff_view
from bingo.games.rules.labels import Label, label_of, read_label
from bingo.games.rules.prizes import NAMES, Prize
from bingo.games.service import awards, checks, diplomas
from bingo.games.service.keys import owned_game, staffed_game
from bingo.games.views import GameView, VerdictView
from bingo.http.request import Request, Schema
from bingo.http.routing import Api, Routes

route = Routes()

Serials = list[Annotated[int, Meta(ge=1)]]
_PRIZE = f"<any({', '.join(NAMES)}):prize>"
_LABEL_REFUSALS = ("bad_label", "forged_label", "layout_mismatch")


class CardCheck(Schema, frozen=True):
    label: str | None = None
    serial: Annotated[int, Meta(ge=1)] | None = None  # In place of `label`.
    round: int | None = None
    up_to: Annotated[int, Meta(ge=0)] | None = None
    prize: Prize | None = None
    player: str | None = None
    request_id: Annotated[str, Meta(min_length=1, max_length=200)] | None = None
    vetted: bool = False


class Handover(Schema, frozen=True):
    serials: Serials
    round: int | None = None
    among: Serials | None = None
    replaces: Serials | None = None
    name: str | None = None


class Winner(Schema, frozen=True):
    label: str
    nick: str | None  # Null starts with the winner's name, or leaves the one that the diploma has.
    round: int | None = None


@route(
    "POST",
    f"{GAME}/check",
    Api(
        "night.check",
        CardCheck,
        VerdictView,
        secret="required",
        refuses=(*_LABEL_REFUSALS, "not_in_round", "not_handed_out", "game_full"),
    ),
    limit=limits.CHECKS,
)
def check(request: Request, game_id: str) -> VerdictView:
    """Check a card against the calls, and record its wins, or only its win of `prize`."""
    game, _ = staffed_game(request.ctx, game_id, request.secret)
    sent = request.body(CardCheck)
    label = _label(request, game_id, sent)
    verdict = checks.check(
        request.ctx,
        game,
        label,
        round_number=sent.round,
        up_to=sent.up_to,
        prize=sent.prize,
        player=sent.player,
        request_id=sent.request_id,
        vetted=sent.vetted,
    )
    return VerdictView.of(label, verdict, sent.prize, code_checked=sent.label is not None)


def _label(request: Request, game_id: str, sent: CardCheck) -> Label:
    if sent.label is not None and sent.serial is None:
        return read_label(sent.label)
    if sent.serial is not None and sent.label is None:
        return label_of(request.ctx.keys, game_id, sent.serial)
    raise Refusal("invalid", "Di qué cartón es con «label» o con «serial», y solo con uno de los dos.")


@route(
    "PUT",
    f"{GAME}/awards/{_PRIZE}",
    Api(
        "night.hand_over",
        Handover,
        GameView,
        secret="required",
        refuses=("not_won", "stale"),
        query=FROM_ROUND,
    ),
    lane="desk",
    limit=limits.GAME_CHANGES,
)
def hand_over(request: Request, game_id: str, prize: Prize) -> GameView:
    """Record which winning cards were handed a prize. With no `serials`, it is in play again."""
    game, role = staffed_game(request.ctx, game_id, request.secret)
    sent, first = request.body(Handover), first_round(request)
    awards.hand_over(
        request.ctx,
        game,
        prize,
        sent.serials,
        sent.round,
        among=sent.among or (),
        replaces=sent.replaces,
        name=sent.name,
    )
    return staff_view(request, game_id, role, first)


@route(
    "DELETE",
    f"{GAME}/wins/<number:round>/{_PRIZE}/<number:serial>",
    Api("night.remove_win", status=204, secret="required", refuses=("diploma_issued",)),
    lane="desk",
    limit=limits.GAME_CHANGES,
)
def remove_win(request: Request, game_id: str, round: int, prize: Prize, serial: int) -> None:
    """Remove a win that was recorded by mistake."""
    awards.remove_win(request.ctx, owned_game(request.ctx, game_id, request.secret), round, prize, serial)


@route(
    "POST",
    f"{GAME}/diplomas",
    Api("night.award_diploma", Winner, CardView, secret="required", refuses=(*_LABEL_REFUSALS, "not_won")),
    lane="desk",
    limit=limits.CHECKS,
)
def issue_diploma(request: Request, game_id: str) -> CardView:
    """Issue the diploma of a checked bingo, as a completed card. Asking again changes only the nick."""
    game = owned_game(request.ctx, game_id, request.secret)
    winner = request.body(Winner)
    card = diplomas.issue(request.ctx, game, read_label(winner.label), winner.round, winner.nick)
    return replace(CardView.of(card), secret=first_secret(request.ctx, card) or UNSET)

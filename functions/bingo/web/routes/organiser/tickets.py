"""Cards on phones: a guest's ticket, its shouts, and the round that every phone follows."""

from itertools import groupby, islice
from typing import Annotated, Literal, Self

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace
from werkzeug import Response

from bingo.errors import Refusal, unless_gone
from bingo.features import card_record, limits
from bingo.features.context import Context
from bingo.features.games import batches, claims, records, reserve, results, tickets
from bingo.features.games.records import Game, Ticket
from bingo.rules.dealing import numbers
from bingo.rules.labels import label_of
from bingo.rules.prizes import Prize
from bingo.web import failures, polling, replies
from bingo.web.call import Call, Schema
from bingo.web.routes.organiser.night import VerdictView
from bingo.web.routing import Api, Routes

route = Routes()

WINNERS_SHOWN = 10
# With a zero `max-age` CloudFront would share no fetch. Without the last part it would hide an outage.
SHARED_FOR_A_SECOND = "public, s-maxage=1, stale-if-error=0"
_TICKET = "/api/games/<id:game_id>/tickets/<number:serial>"


class NewTicket(Schema, frozen=True):
    name: str
    request_id: Annotated[str, Meta(min_length=16, max_length=64)] | None = None


class Unnaming(Schema, frozen=True):
    name: Literal[""] | None


class Shout(Schema, frozen=True):
    prize: Prize
    round: int


class HeldDiploma(Schema, frozen=True):
    id: str
    secret: str


class TicketView(Schema, frozen=True):
    serial: int
    label: str
    cells: list[int | None]
    name: str | None
    from_round: int
    secret: str | UnsetType = UNSET
    diploma: HeldDiploma | UnsetType | None = UNSET

    @classmethod
    def of(cls, ctx: Context, game: Game, ticket: Ticket) -> Self:
        return cls(
            serial=ticket.serial,
            label=str(label_of(ctx.keys, game.game_id, ticket.serial)),
            cells=numbers(batches.drawn(ctx, game, ticket.serial)),
            name=ticket.name,
            from_round=ticket.from_round,
        )


class TicketList(Schema, frozen=True):
    tickets: list[TicketView]


class LiveWinner(Schema, frozen=True):
    prize: Prize
    serial: int
    player: str | None


class LiveView(Schema, frozen=True):
    round: int
    revision: int
    calls: tuple[int, ...]
    prizes: list[Prize]
    awarded: list[Prize]
    winners: list[LiveWinner]
    phones_open: bool


@route("POST", "/api/games/<id:game_id>/tickets", Api(NewTicket, TicketView, 201, refuses=("no_tickets",)))
def take(call: Call, game_id: str) -> Response:
    """Take a card for a phone, with its `secret`. The same `requestId` gets the same ticket."""
    game = records.required(records.find(call.ctx, game_id))
    new = call.body(NewTicket)
    game, ticket = tickets.take(call.ctx, game, new.name, new.request_id, call.address)
    view = TicketView.of(call.ctx, game, ticket)
    return replies.json(replace(view, secret=tickets.secret_of(call.ctx, ticket)), 201)


@route("GET", "/api/games/<id:game_id>/tickets", Api(gives=TicketList, secret="required"))
def read_all(call: Call, game_id: str) -> Response:
    """List the tickets that aren't void, for the organiser's device to check them offline."""
    game = records.owned(call.ctx, game_id, call.secret)
    valid = [ticket for ticket in records.tickets_of(call.ctx, game) if not ticket.void]
    return replies.json(TicketList([TicketView.of(call.ctx, game, ticket) for ticket in valid]))


@route("GET", _TICKET, Api(gives=TicketView, secret="required"))
def read(call: Call, game_id: str, serial: int) -> Response:
    """Read a ticket, with its latest diploma."""
    game, ticket = _found(call, game_id, serial)
    return _with_diploma(call, game, tickets.authorised(call.ctx, ticket, call.secret, organising=game))


@route("PATCH", _TICKET, Api(Unnaming, TicketView, secret="required"))
def erase_name(call: Call, game_id: str, serial: int) -> Response:
    """Erase the name of a ticket and of its wins. The ticket plays on."""
    game, ticket = _found(call, game_id, serial)
    tickets.authorised(call.ctx, ticket, call.secret, organising=game)
    call.body(Unnaming)
    return _with_diploma(call, game, tickets.erase_name(call.ctx, game, serial))


@route("DELETE", _TICKET, Api(status=204, secret="required"))
def void(call: Call, game_id: str, serial: int) -> Response:
    """Void a ticket. Its name and its wins go, and a diploma stays."""
    with unless_gone():
        game = records.required(records.find(call.ctx, game_id))
        if ticket := records.find_ticket(call.ctx, game, serial):  # A void one too: a try may be cut short.
            tickets.authorised(call.ctx, ticket, call.secret, organising=game)
            tickets.void(call.ctx, game, serial)
    return replies.empty()


@route(
    "POST", f"{_TICKET}/shout", Api(Shout, VerdictView, secret="required", refuses=("stale", "not_in_round"))
)
def shout(call: Call, game_id: str, serial: int) -> Response:
    """Claim a prize by the server's calls. A true shout is a win, and a false one records nothing."""
    game, ticket = _found(call, game_id, serial)
    tickets.authorised(call.ctx, ticket, call.secret)
    sent = call.body(Shout)
    limits.spend(call.ctx, limits.SHOUTS, f"{game_id}:{serial}")
    verdict = claims.shout(call.ctx, game, serial, sent.prize, sent.round)
    return replies.json(VerdictView.of(label_of(call.ctx.keys, game_id, serial), verdict, sent.prize))


@route("GET", "/api/games/<id:game_id>/live", Api(gives=LiveView, polled=True))
def live(call: Call, game_id: str) -> Response:
    """Follow the current round. The reply may be a second old."""
    try:
        response = polling.json(call, _live_view(call.ctx, game_id))
    except Refusal as gone:  # A room goes on asking for a game that has been deleted.
        response = failures.as_json(gone)
    response.headers["Cache-Control"] = SHARED_FOR_A_SECOND
    return response


def _live_view(ctx: Context, game_id: str) -> LiveView:
    game = records.required(records.find(ctx, game_id))
    played = records.current_round(ctx, game)
    found = results.read(ctx, game, played)
    return LiveView(
        round=played.number,
        revision=played.revision,
        calls=played.calls,
        prizes=played.prizes,
        awarded=list(found.awards),
        winners=[
            LiveWinner(prize, step.win.serial, step.player)
            for prize, steps in groupby(found.steps, lambda step: step.win.prize)
            for step in islice(steps, WINNERS_SHOWN)
        ],
        phones_open=reserve.is_open(ctx, game),
    )


def _found(call: Call, game_id: str, serial: int) -> tuple[Game, Ticket]:
    game = records.required(records.find(call.ctx, game_id))
    return game, records.valid_ticket(call.ctx, game, serial)


def _with_diploma(call: Call, game: Game, ticket: Ticket) -> Response:
    card = tickets.diploma_of(call.ctx, ticket)
    diploma = HeldDiploma(card.id, card_record.secret_of(call.ctx, card)) if card else None
    return replies.json(replace(TicketView.of(call.ctx, game, ticket), diploma=diploma))

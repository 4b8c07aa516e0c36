"""Cards on phones: a guest's ticket and its shouts."""

from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Meta
from msgspec.structs import replace

from bingo import limits
from bingo.cards.model import first_secret
from bingo.definitions import LIMITS
from bingo.errors import Refusal, unless_gone
from bingo.games.game_replies import GAME
from bingo.games.model.cards import Ticket, find_ticket, tickets_of, valid_ticket
from bingo.games.model.game import Game, find_game, game_required
from bingo.games.model.rounds import current_round
from bingo.games.rules.labels import label_of
from bingo.games.rules.prizes import Prize
from bingo.games.service import checks, door, keys, names, results, tickets, voiding
from bingo.games.service.keys import Role
from bingo.games.ticket_views import HeldDiploma, LeftTicket, TicketList, TicketView, TicketWin
from bingo.games.views import VerdictView
from bingo.http.request import Request, Schema
from bingo.http.routing import Api, Routes

route = Routes()

_TICKET = f"{GAME}/tickets/<number:serial>"


class NewTicket(Schema, frozen=True):
    name: str
    request_id: Annotated[str, Meta(min_length=16, max_length=64)] | None = None


class Unnaming(Schema, frozen=True):
    name: Literal[""] | None


class Voiding(Schema, frozen=True):
    serials: list[Annotated[int, Meta(ge=1, le=999_999)]]


class Shout(Schema, frozen=True):
    prize: Prize
    round: int


@route(
    "POST",
    f"{GAME}/tickets",
    Api("tickets.take", NewTicket, TicketView, 201, refuses=("no_tickets", "game_full")),
)
def take(request: Request, game_id: str) -> TicketView:
    """Take a card for a phone, with its `secret`. The same `requestId` gets the same ticket."""
    game = game_required(find_game(request.ctx, game_id))
    new = request.body(NewTicket)
    game, played, ticket = tickets.take(request.ctx, game, new.name, new.request_id, request.address)
    view = TicketView.of(request.ctx, game, played, ticket)
    return replace(view, secret=tickets.ticket_secret(request.ctx, ticket))


@route(
    "GET",
    f"{GAME}/tickets",
    Api("tickets.read_all", gives=TicketList, secret="required", query=("since",)),
    limit=limits.GAME_READS,
)
def read_all(request: Request, game_id: str) -> TicketList:
    """List the tickets that aren't void, or those taken `since` a time, for checking them offline."""
    ctx = request.ctx
    (game, _), since = keys.staffed_game(ctx, game_id, request.secret), _since(request)
    found = door.tickets_since(ctx, game, since) if since else tickets_of(ctx, game)
    played = current_round(ctx, game)
    return TicketList(
        [TicketView.of(ctx, game, played, ticket) for ticket in found if not ticket.void],
        [LeftTicket(each.serial, each.taken_at) for each in found if each.void and not each.is_freed],
    )


def _since(request: Request) -> datetime | None:
    if (typed := request.args.get("since")) is None:
        return None
    try:
        # A + that wasn't escaped arrives as a space.
        since: datetime = msgspec.convert(typed.replace(" ", "+"), Annotated[datetime, Meta(tz=True)])
    except msgspec.ValidationError:
        raise Refusal("invalid", "«since» tiene que ser una fecha con su hora, como «takenAt».") from None
    return since


@route(
    "POST",
    f"{GAME}/tickets/void",
    Api("tickets.void_many", Voiding, status=204, secret="required"),
    lane="setup",
    limit=limits.GAME_CHANGES,
)
def void_many(request: Request, game_id: str) -> None:
    """Void up to 1,000 tickets, and free their places. A serial that has no ticket is passed over."""
    game = keys.owned_game(request.ctx, game_id, request.secret)
    if len(serials := request.body(Voiding).serials) > LIMITS.request_serials:
        raise Refusal("invalid", f"Se anulan {LIMITS.request_serials} cartones de una vez como mucho.")
    voiding.void(request.ctx, game, serials)


@route("GET", _TICKET, Api("tickets.read", gives=TicketView, secret="required"), limit=limits.GAME_READS)
def read(request: Request, game_id: str, serial: int) -> TicketView:
    """Read a ticket, with its wins in this round and its latest diploma."""
    game, ticket = _found(request, game_id, serial)
    return _whole(request, game, ticket, _role(request, game, ticket))


@route(
    "PATCH",
    _TICKET,
    Api("tickets.erase_name", Unnaming, TicketView, secret="required"),
    lane="desk",
    limit=limits.GAME_CHANGES,
)
def erase_name(request: Request, game_id: str, serial: int) -> TicketView:
    """Erase the name of a ticket and of its wins. The ticket plays on."""
    game, ticket = _found(request, game_id, serial)
    role = _role(request, game, ticket)
    request.body(Unnaming)
    return _whole(request, game, names.rename(request.ctx, game, serial, None), role)


@route(
    "DELETE",
    _TICKET,
    Api("tickets.void", status=204, secret="required"),
    lane="desk",
    limit=limits.GAME_CHANGES,
)
def void(request: Request, game_id: str, serial: int) -> None:
    """Void a ticket. Its name and its wins go, but a guest's own void leaves the prizes they were handed."""
    with unless_gone():
        game = game_required(find_game(request.ctx, game_id))
        if (ticket := find_ticket(request.ctx, game, serial)) is None:
            return
        # Even if it is void already, since an earlier try may have been cut short.
        if role := _role(request, game, ticket):
            keys.require_organiser(role)
            voiding.void(request.ctx, game, [serial])
        else:
            voiding.give_up(request.ctx, game, serial)


@route(
    "POST",
    f"{_TICKET}/shout",
    Api(
        "tickets.shout", Shout, VerdictView, secret="required", refuses=("stale", "not_in_round", "game_full")
    ),
    limit=limits.GAME_CHANGES,
)
def shout(request: Request, game_id: str, serial: int) -> VerdictView:
    """Claim a prize by the server's calls. A true shout is a win, and a false one records nothing."""
    game, ticket = _found(request, game_id, serial)
    tickets.require_holder(request.ctx, ticket, request.secret)
    sent = request.body(Shout)
    verdict = checks.shout(request.ctx, game, serial, sent.prize, sent.round)
    return VerdictView.of(label_of(request.ctx.keys, game_id, serial), verdict, sent.prize, code_checked=True)


def _found(request: Request, game_id: str, serial: int) -> tuple[Game, Ticket]:
    game = game_required(find_game(request.ctx, game_id))
    return game, valid_ticket(request.ctx, game, serial)


def _role(request: Request, game: Game, ticket: Ticket) -> Role | None:
    """None for the ticket's own guest. Anyone else is refused."""
    if (role := keys.role_of(request.ctx, game, request.secret)) is None:
        tickets.require_holder(request.ctx, ticket, request.secret)
    return role


def _whole(request: Request, game: Game, ticket: Ticket, role: Role | None) -> TicketView:
    ctx = request.ctx
    played = current_round(ctx, game)
    steps = results.latest(ctx, game, played).steps if played.number in ticket.rounds else []
    wins = [
        TicketWin(win.round, win.prize, step.place, win.serial in played.holders(win.prize))
        for step in steps
        if (win := step.win).serial == ticket.serial
    ]
    card = tickets.diploma_of(ctx, ticket)
    secret = first_secret(ctx, card) if card else None
    diploma = HeldDiploma(card.id, secret) if card and secret else None
    view = TicketView.of(ctx, game, played, ticket)
    return replace(view, wins=wins, diploma=UNSET if role == "helper" else diploma)

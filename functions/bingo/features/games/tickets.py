"""A guest's card on a phone: taking one, erasing its name and voiding it.

Transactions that share an item conflict even if they only check it, so a guest's commit leaves the game out.
The guest reads the game again afterwards, and takes the commit back if the game has gone.
"""

import threading
from functools import partial

from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features import card_record, limits
from bingo.features.card_record import Card
from bingo.features.context import Context, new_nonce
from bingo.features.games import records, reserve
from bingo.features.games.records import Claimant, Game, Round, Ticket, TicketRequest
from bingo.rules.keys import same_secret
from bingo.rules.text import MAX_NICK, typed_text
from bingo.store.records import delete, put
from bingo.store.table import Conflict

# Every guest wants the same serial, and a process's threads queue better on a lock than by losing races.
_TURN = threading.RLock()


def take(ctx: Context, game: Game, name: str, request_id: str | None, address: str) -> tuple[Game, Ticket]:
    """The next ticket, or the one that this request already took; and the game that its cells come from."""
    name = typed_text(name, "El nombre", most=MAX_NICK)
    receipt = request_id and ctx.keys.token("ticket-request", f"{game.game_id}:{request_id}")
    if ticket := _taken_by(ctx, game, receipt):
        return game, ticket

    def attempt(game: Game) -> tuple[Game, Ticket]:
        with _TURN:
            given = reserve.given(ctx, game)  # First, since a copy of this request may take the last one.
            if ticket := _taken_by(ctx, game, receipt):
                return game, ticket
            ticket = _next(ctx, game, given, name)
            writes = [put(ticket)]
            if receipt:
                request = TicketRequest(
                    game_id=game.game_id, expires_at=game.expires_at, receipt=receipt, serial=ticket.serial
                )
                writes.append(put(request))
            ctx.store.commit(*writes)
        latest = records.find(ctx, game.game_id)
        if not (latest and latest.reserves(ticket.serial)):  # A new list sets other serials aside.
            records.take_back(ctx, writes)
            raise Conflict
        return latest, ticket

    limits.spend(ctx, limits.TICKETS, address)
    try:
        return records.revise(ctx, game, attempt)
    except Refusal:
        limits.refund(ctx, limits.TICKETS, address)
        raise


def _taken_by(ctx: Context, game: Game, receipt: str | None) -> Ticket | None:
    request = records.find_ticket_request(ctx, game, receipt) if receipt else None
    return records.valid_ticket(ctx, game, request.serial) if request else None


def _next(ctx: Context, game: Game, given: int, name: str) -> Ticket:
    if given >= game.phones:
        raise Refusal("no_tickets", "No quedan cartones para el móvil. Pregunta a la organización.")
    played = records.current_round(ctx, game)
    return Ticket(
        game_id=game.game_id,
        expires_at=game.expires_at,
        serial=reserve.serials(game)[given],
        nonce=new_nonce(),
        name=name,
        from_round=played.number + bool(played.calls),
    )


def secret_of(ctx: Context, ticket: Ticket) -> str:
    return ctx.keys.token("ticket", f"{ticket.game_id}:{ticket.serial}:{ticket.nonce}")


def authorised(ctx: Context, ticket: Ticket, secret: str | None, *, organising: Game | None = None) -> Ticket:
    """By the ticket's own secret, or by that of the game given as `organising`."""
    if organising and same_secret(secret, records.secret_of(ctx, organising)):
        return ticket
    if not same_secret(secret, secret_of(ctx, ticket)):
        raise Refusal("forbidden", "Falta la clave de este cartón, o no es la suya.")
    return ticket


def diploma_of(ctx: Context, ticket: Ticket) -> Card | None:
    return card_record.find(ctx, ticket.diploma) if ticket.diploma else None


def erase_name(ctx: Context, game: Game, serial: int) -> Ticket:
    """From the ticket and from its wins. A diploma keeps its own."""

    def attempt(game: Game) -> Ticket:
        ticket = records.valid_ticket(ctx, game, serial)
        return ctx.store.save(replace(ticket, name=None), put(game.edited())) if ticket.name else ticket

    def unname(game: Game, number: int) -> None:
        played = records.required(records.find_round(ctx, game, number))
        if (claimant := records.claims_of(ctx, played, serial)[1]).player:
            ctx.store.commit(put(replace(claimant, player=None, is_unvetted=False)), put(game.edited()))

    ticket = records.revise(ctx, game, attempt)
    for number in _rounds_claimed(ctx, game, serial):
        records.revise(ctx, game, partial(unname, number=number))
    return ticket


def void(ctx: Context, game: Game, serial: int) -> None:
    """The tombstone comes first, which stops new wins. If this is cut short, running it again ends it."""

    def bury(game: Game) -> None:
        if (ticket := records.find_ticket(ctx, game, serial)) and not ticket.void:
            ctx.store.commit(put(replace(ticket, void=True, name=None, diploma=None)), put(game.edited()))

    def clear(game: Game, number: int) -> None:
        played = records.required(records.find_round(ctx, game, number))
        wins, claimant = records.claims_of(ctx, played, serial)
        gone = map(delete, (*wins.values(), claimant))
        ctx.store.commit(*gone, put(_without(played, serial)), put(game.edited()))

    records.revise(ctx, game, bury)
    for number in _rounds_claimed(ctx, game, serial):
        records.revise(ctx, game, partial(clear, number=number))


def _rounds_claimed(ctx: Context, game: Game, serial: int) -> list[int]:
    """A ticket's win is always stored with its claimant."""
    return [each.round for each in records.all_claims(ctx, game).all(Claimant) if each.serial == serial]


def _without(played: Round, serial: int) -> Round:
    awards = {
        prize: replace(award, serials=holders)
        for prize, award in played.awards.items()
        if (holders := [each for each in award.serials if each != serial])
    }
    return replace(played, awards=awards)

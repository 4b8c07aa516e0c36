"""A guest's card on a phone: taking one, and its secret.

Transactions that share an item conflict even if they only check it, so a guest's commit leaves the game out.
The guest reads the game again afterwards, and takes the commit back if the game has gone.
"""

from bingo import limits
from bingo.cards.model import Card, find_card
from bingo.common.keys import same_secret
from bingo.common.names import read_name
from bingo.context import Context, new_nonce
from bingo.errors import Refusal
from bingo.games.model.cards import Ticket, TicketRequest, find_ticket, find_ticket_request, valid_ticket
from bingo.games.model.game import Game, game_key, game_required, revise_game
from bingo.games.model.rounds import Round, current_round
from bingo.games.service import door, lifecycle
from bingo.store.records import put
from bingo.store.table import Conflict


def take(
    ctx: Context, game: Game, name: str, request_id: str | None, address: str
) -> tuple[Game, Round, Ticket]:
    """A new ticket, or the one that this request already took; and the game that its cells come from."""
    name = read_name(ctx.blocked_words, name)
    receipt = request_id and ctx.keys.token("ticket-request", f"{game.game_id}:{request_id}")
    played = current_round(ctx, game)
    if ticket := _taken_by(ctx, game, receipt):
        return game, played, ticket
    if not game.phones:
        raise door.no_place(game)

    who, is_given = f"{game.game_id}:{address}", False
    try:
        limits.spend(ctx, limits.TICKETS, who)
        game, ticket, is_given = _admit(ctx, game, played, name, receipt)
        return game, played, ticket
    finally:
        if not is_given:
            limits.refund(ctx, limits.TICKETS, who)


def _admit(
    ctx: Context, game: Game, played: Round, name: str, receipt: str | None
) -> tuple[Game, Ticket, bool]:
    """The flag is false if a copy of this request took the ticket first."""
    serial, is_first_try = door.next_in_line(ctx, game), True

    def attempt(game: Game) -> tuple[Game, Ticket, bool]:
        nonlocal serial, is_first_try
        if serial is None or not is_first_try:
            if not (serial and game.is_for_phone(serial)) or find_ticket(ctx, game, serial):
                serial = door.any_free(ctx, game)
            if ticket := _taken_by(ctx, game, receipt):  # Only now, since a copy may take the last place.
                return game, ticket, False
        is_first_try = False
        if serial is None:
            raise door.no_place(game)
        return *_stored(ctx, _new_ticket(ctx, game, played, serial, name), receipt), True

    return revise_game(ctx, game, attempt)


def _taken_by(ctx: Context, game: Game, receipt: str | None) -> Ticket | None:
    request = find_ticket_request(ctx, game, receipt) if receipt else None
    return valid_ticket(ctx, game, request.serial) if request else None


def _new_ticket(ctx: Context, game: Game, played: Round, serial: int, name: str) -> Ticket:
    return Ticket(
        game_id=game.game_id,
        expires_at=game.expires_at,
        serial=serial,
        nonce=new_nonce(),
        name=name,
        taken_at=ctx.now(),
        revision=played.revision,
        from_round=played.number + bool(played.calls and not game.late_entry),
    )


def _stored(ctx: Context, ticket: Ticket, receipt: str | None) -> tuple[Game, Ticket]:
    writes = [put(ticket)]
    if receipt:
        request = TicketRequest(
            game_id=ticket.game_id, expires_at=ticket.expires_at, receipt=receipt, serial=ticket.serial
        )
        writes.append(put(request))
    ctx.store.commit(*writes)
    game = game_required(game_unless_deleted(ctx, ticket.game_id))
    if not game.is_for_phone(ticket.serial):  # A new list sets other serials aside.
        ctx.store.roll_back(writes)
        raise Conflict
    return game, ticket


def game_unless_deleted(ctx: Context, game_id: str) -> Game | None:
    """After a guest's commit. If the game was deleted meanwhile, what the guest stored is deleted too."""
    if (game := ctx.store.get(Game, game_key(game_id))) is None:
        lifecycle.erase_game(ctx, game_id)
    return game


def ticket_secret(ctx: Context, ticket: Ticket) -> str:
    return ctx.keys.token("ticket", f"{ticket.game_id}:{ticket.serial}:{ticket.nonce}")


def require_holder(ctx: Context, ticket: Ticket, secret: str | None) -> None:
    if not same_secret(secret, ticket_secret(ctx, ticket)):
        raise Refusal("forbidden", "Falta la clave de este cartón, o no es la suya.")


def diploma_of(ctx: Context, ticket: Ticket) -> Card | None:
    return find_card(ctx, ticket.diploma) if ticket.diploma else None

"""A ticket's one name. Each round in which it has won holds a copy, so that a podium needs no tickets."""

from collections.abc import Callable

from msgspec.structs import replace

from bingo.context import Context
from bingo.games.model.cards import Ticket, valid_ticket
from bingo.games.model.game import Game, find_game, game_required
from bingo.games.model.rounds import Claimant, card_claims
from bingo.games.rules.verdict import named_as
from bingo.store.records import put
from bingo.store.retry import retrying
from bingo.store.table import MAX_CHANGES

_COPIES_AT_ONCE = MAX_CHANGES - 2


def rename(ctx: Context, game: Game, serial: int, name: str | None) -> Ticket:
    """A name that the organiser's side gives may be shown. None erases it. A diploma keeps its own."""
    return _change(ctx, game, serial, lambda ticket: replace(ticket, name=name, is_vetted=True))


def let_through(ctx: Context, game: Game, serial: int) -> Ticket:
    return _change(ctx, game, serial, lambda ticket: replace(ticket, is_vetted=True))


def _change(ctx: Context, game: Game, serial: int, changed: Callable[[Ticket], Ticket]) -> Ticket:
    def step() -> Ticket | None:
        """The ticket, once it and all its copies are stored."""
        latest = game_required(find_game(ctx, game.game_id))
        before = valid_ticket(ctx, latest, serial)
        ticket = changed(before)
        stored = (card_claims(ctx, game.game_id, number, serial).one(Claimant) for number in ticket.rounds)
        copies = [copy for each in stored if each and (copy := named_as(ticket, each)) != each]
        if ticket.name != before.name:
            latest = latest.with_changed_tickets([serial])
        elif any(copy.round < latest.round for copy in copies):
            latest = latest.with_past_edit()
        if copies or ticket != before:
            ctx.store.commit(put(ticket), put(latest), *map(put, copies[:_COPIES_AT_ONCE]))
        return ticket if len(copies) <= _COPIES_AT_ONCE else None

    while (ticket := retrying(step)) is None:
        pass
    return ticket

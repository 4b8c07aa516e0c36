"""Voiding tickets. They are marked first, which stops new wins. If it is cut short, a resend finishes it."""

from collections.abc import Callable, Collection, Sequence, Set
from functools import partial

from msgspec.structs import replace

from bingo.context import Context
from bingo.games.model.cards import Ticket, tickets_of
from bingo.games.model.game import Game, find_game, game_required
from bingo.games.model.rounds import Claimant, Round, Win, card_claims, claims_in, find_round
from bingo.games.service import batches
from bingo.store.records import delete, put
from bingo.store.retry import retrying
from bingo.store.table import MAX_CHANGES

_AT_ONCE = MAX_CHANGES - 2  # A commit also holds the game, and may hold a round.


def void(ctx: Context, game: Game, serials: Collection[int]) -> None:
    """For the organiser. The tickets lose their names, wins and prizes, and others may take their places."""
    _void(ctx, game, serials, by_guest=False)
    _until_done(ctx, game, partial(_set_serials_aside, ctx))


def give_up(ctx: Context, game: Game, serial: int) -> None:
    """For a guest. A prize that they were handed stays handed over, and nobody takes their place."""
    _void(ctx, game, [serial], by_guest=True)


def _void(ctx: Context, game: Game, serials: Collection[int], *, by_guest: bool) -> None:
    ordered = sorted(set(serials))
    rounds: set[int] = set()
    for start in range(0, len(ordered), _AT_ONCE):
        mark = partial(_mark, ctx, game.game_id, ordered[start : start + _AT_ONCE], by_guest)
        rounds.update(number for ticket in retrying(mark) for number in ticket.rounds)
    phones = set(filter(game.is_for_phone, ordered))
    for number in sorted(rounds):
        _until_done(ctx, game, partial(_clear_some, ctx, number, phones, by_guest))


def _mark(ctx: Context, game_id: str, serials: Sequence[int], by_guest: bool) -> list[Ticket]:
    game = game_required(find_game(ctx, game_id))
    near = tickets_of(ctx, game, first=serials[0], limit=serials[-1] - serials[0] + 1)
    found = [ticket for ticket in near if ticket.serial in serials]
    if changing := [ticket for ticket in found if not (ticket.void if by_guest else ticket.is_freed)]:
        counted = replace(
            game.with_changed_tickets(ticket.serial for ticket in changing),
            voided=game.voided + sum(not ticket.void for ticket in changing),
            freed=game.freed + (0 if by_guest else len(changing)),
        )
        void = (replace(each, void=True, is_freed=not by_guest, name=None, diploma=None) for each in changing)
        ctx.store.commit(*map(put, void), put(counted))
    return found


def _clear_some(ctx: Context, number: int, serials: Set[int], by_guest: bool, game: Game) -> bool:
    played = game_required(find_round(ctx, game, number))
    is_one = len(serials) == 1
    claims = card_claims(ctx, game.game_id, number, *serials) if is_one else claims_in(ctx, played)
    wins = [win for win in claims.all(Win) if not (by_guest and win.serial in played.holders(win.prize))]
    records: list[Win | Claimant] = [*claims.all(Claimant), *wins]
    doomed = [each for each in records if each.serial in serials]
    if some := doomed[:_AT_ONCE]:
        voided_wins = game.voided_wins + sum(isinstance(each, Win) for each in some)
        ctx.store.commit(
            *map(delete, some),
            put(played if by_guest else _without(played, serials)),
            put(replace(game.with_past_edit(), voided_wins=voided_wins)),
        )
    return len(doomed) <= _AT_ONCE


def _without(played: Round, serials: Set[int]) -> Round:
    awards = {
        prize: replace(award, serials=holders)
        for prize, award in played.awards.items()
        if (holders := [each for each in award.serials if each not in serials])
    }
    return replace(played, awards=awards)


def _set_serials_aside(ctx: Context, game: Game) -> bool:
    if (grown := batches.with_freed_places(ctx, game)) != game:
        ctx.store.save(grown)
    return True


def _until_done(ctx: Context, game: Game, step: Callable[[Game], bool]) -> None:
    """Runs `step` on a fresh copy of the game, until it says that nothing is left to do."""
    while not retrying(lambda: step(game_required(find_game(ctx, game.game_id)))):
        pass

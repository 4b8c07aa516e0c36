"""Finding each guest a free serial, and counting the tickets that are out.

A guest draws a number from an atomic counter, so a crowd doesn't race for one serial. The tickets are the
truth, and the counter only suggests: it starts again from zero after an import, and a request that fails
after drawing its number leaves a gap. So it is moved past the tickets when it is behind them, and a guest who
gets no usable number is given a serial that the tickets show to be free.
"""

import random
from contextlib import suppress
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from bingo.context import Context
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.games.model.cards import Checkpoint, Tally, Ticket, find_ticket, tally_of, tickets_of
from bingo.games.model.game import Game
from bingo.games.service import phone_serials
from bingo.store.table import Conflict

CHECKPOINT_EVERY = 50  # Tickets.
_CHECKPOINTS_KEPT = 50
_MOST_GAPS = 8  # In a checkpoint, since each costs its reader a call.
_UNSETTLED = 20  # A checkpoint leaves out this many of the last serials, whose tickets may be on their way.


class TakenSerials:
    """Which serials have a ticket: those of the latest checkpoint, and the `later` ones."""

    def __init__(self, ctx: Context, game: Game) -> None:
        self.game = game
        self.tally = tally_of(ctx, game)
        self.checkpoint = self.tally.checkpoints[-1] if self.tally.checkpoints else Checkpoint()
        self.later = {each.serial: each for each in _tickets_after(ctx, game, self.checkpoint)}
        self.given = self.checkpoint.count + len(self.later)
        self.last = max([self.checkpoint.last, *self.later])

    def includes(self, serial: int) -> bool:
        return serial in self.later or (serial <= self.checkpoint.last and serial not in self.checkpoint.gaps)

    def tallied(self) -> Tally:
        """The tally with a new checkpoint, if enough tickets have come since the last."""
        gaps: list[int] = []
        covered: list[Ticket] = []
        last = self.checkpoint.last
        for serial in phone_serials.serials(self.game):
            if serial > self.checkpoint.last:
                if serial > self.last - _UNSETTLED or len(gaps) == _MOST_GAPS:
                    break
                last = serial
            if serial in self.later:
                covered.append(self.later[serial])
            elif not self.includes(serial):
                gaps.append(serial)
        if not covered:
            return self.tally
        times = filter(None, (self.checkpoint.newest, *(each.taken_at for each in covered)))
        added = Checkpoint(last, self.checkpoint.count + len(covered), tuple(gaps), max(times, default=None))
        return replace(self.tally, checkpoints=(*self.tally.checkpoints, added)[-_CHECKPOINTS_KEPT:])


def given(ctx: Context, game: Game) -> int:
    """How many tickets are out, void ones included."""
    return TakenSerials(ctx, game).given if game.reserved else 0


def places_left(game: Game, given: int) -> int:
    return max(0, phone_serials.places(game) - given)


def next_in_line(ctx: Context, game: Game) -> int | None:
    """A serial that no other guest was told to take, or None if the counter is past the last place."""
    advance = partial(ctx.store.table.bump, f"door#{game.game_id}", int(game.expires_at.timestamp()))
    line = phone_serials.serials(game)[: phone_serials.places(game)]
    number = advance(1)
    if number % CHECKPOINT_EVERY == 1 and number <= len(line):  # One guest in so many does the bookkeeping.
        taken = TakenSerials(ctx, game)
        if (tally := taken.tallied()) != taken.tally:
            with suppress(Conflict):
                ctx.store.save(tally)
        if taken.includes(line[number - 1]):
            number = advance(sum(serial <= taken.last for serial in line) + 1 - number)
    if number > len(line):
        advance(-1)  # Or it would skip the places that the organiser adds later.
        return None
    return line[number - 1]


def any_free(ctx: Context, game: Game) -> int | None:
    """A gap, chosen at random since others may be looking too, or else the serial after the last ticket."""
    taken = TakenSerials(ctx, game)
    if not places_left(game, taken.given):
        return None
    line = phone_serials.serials(game)[: phone_serials.places(game)]
    free = [serial for serial in line if not taken.includes(serial)]
    return random.choice([serial for serial in free if serial < taken.last] or free[:1])


def no_place(game: Game) -> Refusal:
    if phone_serials.wanted(game) > phone_serials.count(game) >= LIMITS.game_tickets:
        message = f"Una partida da {LIMITS.game_tickets} cartones para el móvil como mucho, y ya se han dado."
        return Refusal("game_full", message)
    return Refusal("no_tickets", "No quedan cartones para el móvil. Pregunta a la organización.")


def tickets_since(ctx: Context, game: Game, since: datetime) -> list[Ticket]:
    """Those taken at that time or later, read from the latest checkpoint that holds none of them."""
    earlier = [each for each in tally_of(ctx, game).checkpoints if not each.newest or each.newest < since]
    found = _tickets_after(ctx, game, earlier[-1] if earlier else Checkpoint())
    return [ticket for ticket in found if ticket.taken_at and ticket.taken_at >= since]


def _tickets_after(ctx: Context, game: Game, checkpoint: Checkpoint) -> list[Ticket]:
    filled = [ticket for serial in checkpoint.gaps if (ticket := find_ticket(ctx, game, serial))]
    return filled + tickets_of(ctx, game, first=checkpoint.last + 1)

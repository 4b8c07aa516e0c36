"""The game and its list: how they are stored and found."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import ClassVar, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from bingo.common.shapes import ShapeName
from bingo.context import Context
from bingo.errors import Refusal
from bingo.games.rules.prizes import Prize
from bingo.games.rules.ranges import Range
from bingo.store.records import Partition, Record
from bingo.store.retry import revising
from bingo.store.table import Key

T = TypeVar("T")
PLAY = "play#"
TICKET_CHANGES_KEPT = 40


class GameRecord(Record, frozen=True, kw_only=True):
    """Any record of a game. All of them expire together."""

    game_id: str
    expires_at: datetime

    @property
    def kept_until(self) -> datetime:
        return self.expires_at


class Span(Struct, frozen=True, array_like=True):
    """Where a batch ends, so that a serial leads to its batch."""

    batch_id: str
    last_serial: int


class Run(Struct, frozen=True, array_like=True):
    """Consecutive serials."""

    first: int
    last: int


def extended(runs: Iterable[Run], serials: Iterable[int]) -> tuple[Run, ...]:
    """The runs, followed by these rising serials."""
    joined = list(runs)
    for serial in serials:
        follows = joined and joined[-1].last == serial - 1
        joined.append(Run(joined.pop().first if follows else serial, serial))
    return tuple(joined)


class TicketChange(Struct, frozen=True, array_like=True):
    """Consecutive tickets that were voided or renamed. Each change's `edit` is one more than the last."""

    edit: int
    first: int
    last: int


class Game(GameRecord, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game"

    nonce: str
    title: str
    squares: int
    procedure: int
    printed: int = 0
    spans: tuple[Span, ...] = ()
    paper: tuple[Range, ...] = ()  # The serials that have been printed.
    counted_ranges: list[Range] | None = None  # Stand in for a round's `handed_out`, but refuse no card.
    shape: ShapeName = "3x4"
    print_options: str = ""  # The query of its print links.
    prize_names: dict[Prize, str] = field(default_factory=dict)
    sponsor: str | None = None
    round: int = 1  # The one being played.
    past_edits: int = 0  # See `with_past_edit`.
    phones: int = 0
    reserved: tuple[Run, ...] = ()  # The serials of tickets, given out or not.
    voided: int = 0  # How many tickets are void.
    freed: int = 0  # How many of those the organiser voided, each making room for another.
    voided_wins: int = 0  # How many wins went with them.
    ticket_changes: tuple[TicketChange, ...] = ()  # The latest few.
    delay: int = 0
    late_entry: bool = False
    key_nonce: str | None = None  # What the secrets come from, once they have been replaced.

    @property
    def key(self) -> Key:
        return game_key(self.game_id)

    @property
    def next_serial(self) -> int:
        paper = self.spans[-1].last_serial if self.spans else 0
        return max(paper, self.reserved[-1].last if self.reserved else 0) + 1

    def with_past_edit(self) -> Self:
        """For a commit that changes a finished round or a ticket.

        The organiser's devices follow only the latest rounds. When this count rises they read it all.
        """
        return replace(self, past_edits=self.past_edits + 1)

    def with_changed_tickets(self, serials: Iterable[int]) -> Self:
        """For a commit that voids or renames tickets. Their phones see it in /live, and read them again."""
        following = self.ticket_changes[-1].edit + 1 if self.ticket_changes else 1
        runs = enumerate(extended((), sorted(serials)), following)
        changes = (*self.ticket_changes, *(TicketChange(edit, run.first, run.last) for edit, run in runs))
        return replace(self.with_past_edit(), ticket_changes=changes[-TICKET_CHANGES_KEPT:])

    def is_for_phone(self, serial: int) -> bool:
        return any(run.first <= serial <= run.last for run in self.reserved)


class Pool(GameRecord, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-pool"

    texts: list[str]

    @property
    def key(self) -> Key:
        return record_key(self.game_id, f"{PLAY}pool")


def game_key(game_id: str) -> Key:
    return record_key(game_id, f"{PLAY}game")


def find_game(ctx: Context, game_id: str) -> Game | None:
    game = ctx.store.get(Game, game_key(game_id))
    return game if game and not game.is_gone(ctx.now()) else None


def game_required(found: T | None) -> T:
    if not found:
        raise Refusal("not_found", "No consta esa partida: no existe, ha caducado o se borró.")
    return found


def revise_game(ctx: Context, game: Game, attempt: Callable[[Game], T]) -> T:
    """Run `attempt` on the game, and again on a fresh copy each time it loses a race."""
    return revising(game, lambda: game_required(find_game(ctx, game.game_id)), attempt)


def public_records(ctx: Context, game_id: str) -> Partition:
    return records_under(ctx, game_id, PLAY)


def pool_of(ctx: Context, game: Game) -> Pool:
    return game_required(ctx.store.get(Pool, record_key(game.game_id, f"{PLAY}pool")))


def texts_of(ctx: Context, game: Game) -> list[str]:
    return pool_of(ctx, game).texts


def record_key(game_id: str, sk: str) -> Key:
    return Key(f"game#{game_id}", sk)


def records_under(ctx: Context, game_id: str, prefix: str) -> Partition:
    return ctx.store.partition(*record_key(game_id, prefix))

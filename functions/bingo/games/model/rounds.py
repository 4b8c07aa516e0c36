"""What happens in a round: its calls, and the claims that are made in it."""

from collections.abc import Sequence
from datetime import datetime
from typing import ClassVar, Self

from msgspec import Struct, field
from msgspec.structs import replace

from bingo.common.shapes import Layout
from bingo.context import Context
from bingo.games.model.game import PLAY, Game, GameRecord, game_required, record_key, records_under
from bingo.games.rules.prizes import Figure, Prize, completed_on
from bingo.games.rules.ranges import Range
from bingo.store.records import Partition
from bingo.store.table import Key

STAMPS = 16


class IssuedDiploma(Struct, frozen=True, array_like=True):
    serial: int
    call: int
    card_id: str


class Undo(Struct, frozen=True, array_like=True):
    """A change to the calls that did more than add to them."""

    revision: int
    calls_left: bytes


class Award(Struct, frozen=True, omit_defaults=True):
    """A prize that has been handed over."""

    serials: list[int]
    among: list[int] = field(default_factory=list)  # The cards that drew lots for it.
    name: str = ""  # What the prize was when it was handed over.
    drawn_at: datetime | None = None  # When the lots were drawn.


class Round(GameRecord, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-round"

    number: int
    prizes: list[Prize]
    first_revision: int
    revision: int
    figure: Figure = ()
    handed_out: list[Range] | None = None  # The paper cards in play. None is all of them.
    is_noted: bool = False  # Somebody chose those cards for this round. If not, they are the last round's.
    calls: tuple[int, ...] = ()
    diplomas: tuple[IssuedDiploma, ...] = ()
    undos: tuple[Undo, ...] = ()  # The latest few.
    awards: dict[Prize, Award] = field(default_factory=dict)  # Whatever ends a win takes it out of these.
    caller: str | None = None  # The device that last changed the calls, if it gave a name.
    heard_at: datetime | None = None  # When it did.
    called_at: datetime | None = None  # When the last call was made, if that is known.
    pauses: int = 0  # How many times a device has asked the caller's timer to wait.
    restarted_at: int = 0  # The latest revision that undid its first call.

    @property
    def key(self) -> Key:
        return _round_key(self.game_id, self.number)

    def holders(self, prize: Prize) -> list[int]:
        return self.awards[prize].serials if prize in self.awards else []

    def with_calls(self, calls: Sequence[int], now: datetime) -> Self:
        called_at = self.called_at
        if tuple(calls[-1:]) != self.calls[-1:]:
            called_at = now if calls and calls[-1] not in self.calls else None
        return replace(
            self, calls=tuple(calls), revision=self.revision + 1, heard_at=now, called_at=called_at
        )


class Win(GameRecord, frozen=True, kw_only=True):
    """Records that a card was checked for a prize and was complete. Changing the calls never rewrites it."""

    KIND: ClassVar[str] = "game-win"

    round: int
    serial: int
    prize: Prize
    revision: int  # The round's, when the card was checked.
    checked_at: datetime | None = None

    @property
    def key(self) -> Key:
        return record_key(self.game_id, _wins_prefix(self.round, self.serial) + self.prize)

    def stands(self, played: Round, layout: Layout) -> bool:
        """Whether its card was still complete after every undo since the check."""
        since = (undo.calls_left for undo in played.undos if undo.revision > self.revision)
        return all(completed_on(layout, calls, [self.prize], played.figure)[self.prize] for calls in since)


class Claimant(GameRecord, frozen=True, kw_only=True):
    """What is known of a card in a round, whatever becomes of its wins."""

    KIND: ClassVar[str] = "game-claimant"

    round: int
    serial: int
    player: str | None = None  # A paper card's name in this round, or a copy of a ticket's.
    is_unvetted: bool = False  # `player` is as a guest typed it, and the organiser hasn't let it through.
    recorded_by: tuple[str, ...] = ()  # The latest requests that recorded a win, each with its prize, hashed.
    removed: list[Prize] = field(default_factory=list)  # Only the organiser may record these again.

    @property
    def key(self) -> Key:
        return record_key(self.game_id, f"{_wins_prefix(self.round, self.serial)}claimant")


class Stamp(GameRecord, frozen=True, kw_only=True):
    """Each check that stores anything also rewrites one of these, so a poll needn't read the wins to know.

    A game has several, chosen by the card's serial, so that guests who shout together seldom conflict.
    """

    KIND: ClassVar[str] = "game-stamp"

    number: int
    wins: int = 0  # How many have been recorded with it.

    @property
    def key(self) -> Key:
        return record_key(self.game_id, f"stamp#{self.number}")


def stamp_records(ctx: Context, game: Game) -> Partition:
    return records_under(ctx, game.game_id, "stamp#")


def rounds_of(ctx: Context, game: Game) -> list[Round]:
    """In order: the last is the one being played."""
    return game_required(records_under(ctx, game.game_id, f"{PLAY}round#").all(Round))


def find_round(ctx: Context, game: Game, number: int) -> Round | None:
    return ctx.store.get(Round, _round_key(game.game_id, number))


def current_round(ctx: Context, game: Game) -> Round:
    return game_required(find_round(ctx, game, game.round))


def claims_in(ctx: Context, played: Round) -> Partition:
    """A round's wins, withdrawn ones too, and its claimants."""
    return records_under(ctx, played.game_id, f"{PLAY}win#{played.number}#")


def card_claims(ctx: Context, game_id: str, number: int, serial: int) -> Partition:
    """The same, for one card."""
    return records_under(ctx, game_id, _wins_prefix(number, serial))


def claims_of(ctx: Context, played: Round, serial: int) -> tuple[dict[Prize, Win], Claimant]:
    """One card's wins in a round, and its claimant record, which is a blank one if none is stored."""
    found = card_claims(ctx, played.game_id, played.number, serial)
    blank = Claimant(game_id=played.game_id, expires_at=played.expires_at, round=played.number, serial=serial)
    return {win.prize: win for win in found.all(Win)}, found.one(Claimant) or blank


def _round_key(game_id: str, number: int) -> Key:
    return record_key(game_id, f"{PLAY}round#{number:06}")


def _wins_prefix(round_number: int, serial: int) -> str:
    return f"{PLAY}win#{round_number}#{serial}#"

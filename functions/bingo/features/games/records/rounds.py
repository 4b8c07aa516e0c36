"""What happens in a round: its calls, and the claims that are made in it."""

from collections.abc import Sequence
from datetime import datetime
from typing import ClassVar, Self

from msgspec import Struct, field
from msgspec.structs import replace

from bingo.features.context import Context
from bingo.features.games.records.game import PLAY, Game, Part, listing, part_key, required
from bingo.rules.dealing import Layout
from bingo.rules.prizes import Prize, completed_on, shared_start
from bingo.store.records import Partition
from bingo.store.table import Key


class Diploma(Struct, frozen=True, array_like=True):
    serial: int
    call: int
    card_id: str


class TakeBack(Struct, frozen=True, array_like=True):
    revision: int
    left: bytes  # The round's calls after it.


class Award(Struct, frozen=True, omit_defaults=True):
    serials: list[int]
    among: list[int] = field(default_factory=list)  # The cards that drew lots for it.
    name: str = ""  # What the prize was when it was handed over.


class Round(Part, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-round"
    FORMAT: ClassVar[int] = 2

    number: int
    prizes: list[Prize]
    first_revision: int
    revision: int
    calls: tuple[int, ...] = ()
    stamps: tuple[int, ...] = ()  # For each call, the revision that last changed it or one before it.
    diplomas: tuple[Diploma, ...] = ()
    take_backs: tuple[TakeBack, ...] = ()  # The latest few.
    spares_wins: bool = False  # Some win stands by `take_backs`, and format 1 would withdraw it by `stamps`.
    awards: dict[Prize, Award] = field(default_factory=dict)  # Whatever ends a win takes it out of these.
    caller: str | None = None  # The device that last changed the calls, if it gave a name.
    heard_at: datetime | None = None  # When it did.
    called_at: datetime | None = None  # When the last call was made, if that is known.
    pauses: int = 0  # How many times a device has asked the caller's timer to wait.

    @property
    def key(self) -> Key:
        return _round_key(self.game_id, self.number)

    @property
    def stored_format(self) -> int:
        return 2 if self.awards or self.spares_wins else 1

    def holders(self, prize: Prize) -> list[int]:
        return self.awards[prize].serials if prize in self.awards else []

    def with_calls(self, calls: Sequence[int], now: datetime) -> Self:
        kept, revision = shared_start(self.calls, calls), self.revision + 1
        called_at = self.called_at
        if tuple(calls[-1:]) != self.calls[-1:]:
            called_at = now if calls and calls[-1] not in self.calls else None
        stamps = self.stamps[:kept] + (revision,) * (len(calls) - kept)
        return replace(
            self, calls=tuple(calls), stamps=stamps, revision=revision, heard_at=now, called_at=called_at
        )


class Win(Part, frozen=True, kw_only=True):
    """A claim: this card was checked, and was complete. It is never changed to follow the calls."""

    KIND: ClassVar[str] = "game-win"

    round: int
    serial: int
    prize: Prize
    call: int  # The one that had completed it when it was checked.
    stamp: int  # That call's.
    checked_at: datetime | None = None

    @property
    def key(self) -> Key:
        return part_key(self.game_id, _wins_prefix(self.round, self.serial) + self.prize)

    def stands_in(self, played: Round) -> bool:
        """Whether no call up to its own has changed. That is enough for it to stand."""
        return played.stamps[self.call - 1 : self.call] == (self.stamp,)

    def has_lasted(self, played: Round, layout: Layout) -> bool:
        """Whether its card was still complete after every take-back since.

        One that isn't in the log was an older release's, which withdrew every win after the changed call.
        """
        if self.stands_in(played):
            return True
        since = [each.left for each in played.take_backs if each.revision > self.stamp]
        return bool(since) and all(completed_on(layout, left, [self.prize])[self.prize] for left in since)


class Claimant(Part, frozen=True, kw_only=True):
    """What is known of a card in a round, whatever becomes of its wins."""

    KIND: ClassVar[str] = "game-claimant"

    round: int
    serial: int
    player: str | None = None
    is_unvetted: bool = False  # `player` is as a guest typed it, and the organiser hasn't let it through.
    recorded_by: tuple[str, ...] = ()  # The latest requests that recorded a win, each with its prize, hashed.
    removed: list[Prize] = field(default_factory=list)  # Only the organiser may record these again.

    @property
    def key(self) -> Key:
        return part_key(self.game_id, f"{_wins_prefix(self.round, self.serial)}claimant")


def rounds_of(ctx: Context, game: Game) -> list[Round]:
    """In order: the last is the one being played."""
    return required(listing(ctx, game.game_id, f"{PLAY}round#").all(Round))


def find_round(ctx: Context, game: Game, number: int) -> Round | None:
    return ctx.store.get(Round, _round_key(game.game_id, number))


def current_round(ctx: Context, game: Game) -> Round:
    """In two reads however many have been played, while the hint is right."""
    hinted = required(find_round(ctx, game, game.round_hint))
    return rounds_of(ctx, game)[-1] if find_round(ctx, game, game.round_hint + 1) else hinted


def claims_in(ctx: Context, played: Round) -> Partition:
    """A round's wins, withdrawn ones too, and its claimants."""
    return listing(ctx, played.game_id, f"{PLAY}win#{played.number}#")


def all_claims(ctx: Context, game: Game) -> Partition:
    return listing(ctx, game.game_id, f"{PLAY}win#")


def claims_of(ctx: Context, played: Round, serial: int) -> tuple[dict[Prize, Win], Claimant]:
    """The same for one card. Its claimant may be a blank one that isn't stored."""
    found = listing(ctx, played.game_id, _wins_prefix(played.number, serial))
    blank = Claimant(game_id=played.game_id, expires_at=played.expires_at, round=played.number, serial=serial)
    return {win.prize: win for win in found.all(Win)}, found.one(Claimant) or blank


def wins_of(ctx: Context, played: Round, serial: int) -> dict[Prize, Win]:
    return claims_of(ctx, played, serial)[0]


def _round_key(game_id: str, number: int) -> Key:
    return part_key(game_id, f"{PLAY}round#{number:06}")


def _wins_prefix(round_number: int, serial: int) -> str:
    return f"{PLAY}win#{round_number}#{serial}#"

"""A game's records, all in one partition: how they are found, and who may touch them.

Whatever the public may see has a sort key that starts with `_PLAY`, so one list call reads it without the
batches. Every commit puts or checks the `Game`, so nothing can be added to a game that has been deleted.
"""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import ClassVar, TypeVar

from msgspec import Struct

from bingo.errors import Refusal
from bingo.features.context import Context
from bingo.rules.dealing import Layout
from bingo.rules.keys import same_secret
from bingo.rules.prizes import Prize
from bingo.rules.shapes import SHAPES, ShapeName
from bingo.store.records import Partition, Record
from bingo.store.retry import revising
from bingo.store.table import Key

T = TypeVar("T")
_PLAY = "play#"


class Part(Record, frozen=True, kw_only=True):
    """Each of a game's records goes when the game does."""

    game_id: str
    expires_at: datetime

    @property
    def kept_until(self) -> datetime:
        return self.expires_at


class Span(Struct, frozen=True, array_like=True):
    batch_id: str
    last_serial: int


class Game(Part, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game"
    FORMAT: ClassVar[int] = 2

    nonce: str
    title: str
    squares: int
    procedure: int
    printed: int = 0
    spans: tuple[Span, ...] = ()
    handed_out: list[tuple[int, int]] | None = None
    shape: ShapeName = "3x4"
    print_options: str = ""  # The query of its print links.

    @property
    def key(self) -> Key:
        return game_key(self.game_id)

    @property
    def stored_format(self) -> int:
        return 1 if self.shape == "3x4" else 2


class Pool(Part, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-pool"

    texts: list[str]

    @property
    def key(self) -> Key:
        return _key(self.game_id, f"{_PLAY}pool")


class Diploma(Struct, frozen=True, array_like=True):
    serial: int
    call: int
    card_id: str


class Round(Part, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-round"

    number: int
    prizes: list[Prize]
    first_revision: int
    revision: int
    calls: tuple[int, ...] = ()
    stamps: tuple[int, ...] = ()  # For each call, the revision that made it.
    diplomas: tuple[Diploma, ...] = ()

    @property
    def key(self) -> Key:
        return _key(self.game_id, f"{_PLAY}round#{self.number:06}")


class Win(Part, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-win"

    round: int
    serial: int
    prize: Prize
    call: int
    stamp: int

    @property
    def key(self) -> Key:
        return _key(self.game_id, _wins_prefix(self.round, self.serial) + self.prize)

    def stands_in(self, played: Round) -> bool:
        """A call that is taken back loses its stamp, which withdraws any number of wins without a write."""
        return played.stamps[self.call - 1 : self.call] == (self.stamp,)


class Batch(Part, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-batch"
    FORMAT: ClassVar[int] = 2

    id: str
    first_serial: int
    packed: bytes  # Each serial's layout in turn; all blanks for one that was passed over.
    shape: ShapeName = "3x4"

    @property
    def key(self) -> Key:
        return _key(self.game_id, f"batch#{self.id}")

    @property
    def stored_format(self) -> int:
        return 1 if self.shape == "3x4" else 2

    def layout(self, serial: int) -> Layout | None:
        cells = SHAPES[self.shape].cells
        start = (serial - self.first_serial) * cells
        layout = self.packed[start : start + cells]
        return layout if any(layout) else None

    def cards(self) -> Iterator[tuple[int, Layout]]:
        count = len(self.packed) // SHAPES[self.shape].cells
        for serial in range(self.first_serial, self.first_serial + count):
            if layout := self.layout(serial):
                yield serial, layout


def game_key(game_id: str) -> Key:
    return _key(game_id, f"{_PLAY}game")


def find(ctx: Context, game_id: str) -> Game | None:
    game = ctx.store.get(Game, game_key(game_id))
    return game if game and not game.is_gone(ctx.now()) else None


def required(found: T | None) -> T:
    if not found:
        raise Refusal("not_found", "No consta esa partida: no existe, ha caducado o se borró.")
    return found


def secret_of(ctx: Context, game: Game) -> str:
    return ctx.keys.token("game", f"{game.game_id}:{game.nonce}")


def authorised(ctx: Context, game: Game, secret: str | None) -> Game:
    if not same_secret(secret, secret_of(ctx, game)):
        raise Refusal("forbidden", "Falta la clave de esta partida, o no es la suya.")
    return game


def owned(ctx: Context, game_id: str, secret: str | None) -> Game:
    return authorised(ctx, required(find(ctx, game_id)), secret)


def revise(ctx: Context, game: Game, attempt: Callable[[Game], T]) -> T:
    """Run `attempt` on the game, and again on a fresh copy each time it loses a race."""
    return revising(game, lambda: required(find(ctx, game.game_id)), attempt)


def play_of(ctx: Context, game_id: str) -> Partition:
    return _list(ctx, game_id, _PLAY)


def pool_of(ctx: Context, game: Game) -> Pool:
    return required(ctx.store.get(Pool, _key(game.game_id, f"{_PLAY}pool")))


def texts_of(ctx: Context, game: Game) -> list[str]:
    return pool_of(ctx, game).texts


def rounds_of(ctx: Context, game: Game) -> list[Round]:
    """In order: the last is the one being played."""
    return required(_list(ctx, game.game_id, f"{_PLAY}round#").all(Round))


def wins_of(ctx: Context, played: Round, serial: int) -> dict[Prize, Win]:
    """Withdrawn ones too."""
    wins = _list(ctx, played.game_id, _wins_prefix(played.number, serial)).all(Win)
    return {win.prize: win for win in wins}


def find_batch(ctx: Context, game: Game, batch_id: str) -> Batch | None:
    return ctx.store.get(Batch, _key(game.game_id, f"batch#{batch_id}"))


def batches_of(ctx: Context, game: Game) -> list[Batch]:
    return _list(ctx, game.game_id, "batch#").all(Batch)


def _key(game_id: str, sk: str) -> Key:
    return Key(f"game#{game_id}", sk)


def _list(ctx: Context, game_id: str, prefix: str) -> Partition:
    return ctx.store.partition(*_key(game_id, prefix))


def _wins_prefix(round_number: int, serial: int) -> str:
    return f"{_PLAY}win#{round_number}#{serial}#"

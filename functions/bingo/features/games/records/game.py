"""The game and its list: how they are found, and who may touch them."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import ClassVar, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features.context import Context
from bingo.rules.keys import same_secret
from bingo.rules.prizes import Prize
from bingo.rules.shapes import ShapeName
from bingo.store.records import Partition, Record
from bingo.store.retry import revising
from bingo.store.table import MAX_CHANGES, Change, Delete, Key, Put

T = TypeVar("T")
PLAY = "play#"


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


class Run(Struct, frozen=True, array_like=True):
    """Consecutive serials."""

    first: int
    last: int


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
    prize_names: dict[Prize, str] = field(default_factory=dict)
    sponsor: str | None = None
    round_hint: int = 1  # The current round, unless an older release has started one.
    past_edits: int = (
        0  # Counts changes to finished rounds and to tickets, which a following device would miss.
    )
    phones: int = 0
    reserved: tuple[Run, ...] = ()  # The serials of tickets, given out or not. There are at least `phones`.

    @property
    def key(self) -> Key:
        return game_key(self.game_id)

    @property
    def stored_format(self) -> int:
        return 2 if self.shape != "3x4" or self.prize_names or self.sponsor or self.reserved else 1

    @property
    def next_serial(self) -> int:
        paper = self.spans[-1].last_serial if self.spans else 0
        return max(paper, self.reserved[-1].last if self.reserved else 0) + 1

    def edited(self) -> Self:
        """Stored so, it tells the organiser's devices to read the whole game and its tickets again."""
        return replace(self, past_edits=self.past_edits + 1)

    def reserves(self, serial: int) -> bool:
        return any(run.first <= serial <= run.last for run in self.reserved)


class Pool(Part, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-pool"

    texts: list[str]

    @property
    def key(self) -> Key:
        return part_key(self.game_id, f"{PLAY}pool")


def game_key(game_id: str) -> Key:
    return part_key(game_id, f"{PLAY}game")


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
    if secret is None:
        raise Refusal("forbidden", "Falta la clave de esta partida.")
    if not same_secret(secret, secret_of(ctx, game)):
        advice = "Revisa que esté bien copiada: distingue mayúsculas de minúsculas."
        raise Refusal("forbidden", f"Esa clave no coincide con la de la partida. {advice}")
    return game


def owned(ctx: Context, game_id: str, secret: str | None) -> Game:
    return authorised(ctx, required(find(ctx, game_id)), secret)


def revise(ctx: Context, game: Game, attempt: Callable[[Game], T]) -> T:
    """Run `attempt` on the game, and again on a fresh copy each time it loses a race."""
    return revising(game, lambda: required(find(ctx, game.game_id)), attempt)


def play_of(ctx: Context, game_id: str) -> Partition:
    return listing(ctx, game_id, PLAY)


def pool_of(ctx: Context, game: Game) -> Pool:
    return required(ctx.store.get(Pool, part_key(game.game_id, f"{PLAY}pool")))


def texts_of(ctx: Context, game: Game) -> list[str]:
    return pool_of(ctx, game).texts


def commit_in_parts(ctx: Context, changes: Sequence[Change]) -> None:
    for start in range(0, len(changes), MAX_CHANGES):
        ctx.store.commit(*changes[start : start + MAX_CHANGES])


def take_back(ctx: Context, writes: Sequence[Put]) -> None:
    """Delete what a guest has just written, on finding that it came too late."""
    ctx.store.commit(*(Delete(write.key, write.item.version) for write in writes))


def part_key(game_id: str, sk: str) -> Key:
    return Key(f"game#{game_id}", sk)


def listing(ctx: Context, game_id: str, prefix: str) -> Partition:
    return ctx.store.partition(*part_key(game_id, prefix))

"""A game's records, all in one partition: how they are found, and who may touch them.

Whatever the public may see has a sort key that starts with `_PLAY`, so one list call reads it without the
batches and the tickets. Each of the organiser's commits puts or checks the `Game`, so nothing can be added to
a game that has been deleted. tickets.py says what a guest does instead.
"""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import ClassVar, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features.context import Context
from bingo.rules.dealing import Layout
from bingo.rules.keys import same_secret
from bingo.rules.prizes import Prize, completed_on, shared_start
from bingo.rules.shapes import SHAPES, ShapeName
from bingo.store.records import Partition, Record
from bingo.store.retry import revising
from bingo.store.table import MAX_CHANGES, Change, Delete, Key, Put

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
        return _key(self.game_id, f"{_PLAY}pool")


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
        return _key(self.game_id, _wins_prefix(self.round, self.serial) + self.prize)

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
        return _key(self.game_id, f"{_wins_prefix(self.round, self.serial)}claimant")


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


class Ticket(Part, frozen=True, kw_only=True):
    """Its cells and its label follow from its serial. A void one stays, to keep its serial taken."""

    KIND: ClassVar[str] = "game-ticket"

    serial: int
    nonce: str
    from_round: int
    name: str | None = None
    diploma: str | None = None  # The card's id, for the latest.
    void: bool = False

    @property
    def key(self) -> Key:
        return ticket_key(self.game_id, self.serial)


class TicketRequest(Part, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-ticket-request"

    receipt: str  # The request's id, hashed, since it would fetch the ticket's secret.
    serial: int

    @property
    def key(self) -> Key:
        return _key(self.game_id, f"request#{self.receipt}")


def ticket_key(game_id: str, serial: int) -> Key:
    return _key(game_id, f"ticket#{serial:06}")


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
    return _list(ctx, game_id, _PLAY)


def pool_of(ctx: Context, game: Game) -> Pool:
    return required(ctx.store.get(Pool, _key(game.game_id, f"{_PLAY}pool")))


def texts_of(ctx: Context, game: Game) -> list[str]:
    return pool_of(ctx, game).texts


def rounds_of(ctx: Context, game: Game) -> list[Round]:
    """In order: the last is the one being played."""
    return required(_list(ctx, game.game_id, f"{_PLAY}round#").all(Round))


def find_round(ctx: Context, game: Game, number: int) -> Round | None:
    return ctx.store.get(Round, _round_key(game.game_id, number))


def current_round(ctx: Context, game: Game) -> Round:
    """In two reads however many have been played, while the hint is right."""
    hinted = required(find_round(ctx, game, game.round_hint))
    return rounds_of(ctx, game)[-1] if find_round(ctx, game, game.round_hint + 1) else hinted


def claims_in(ctx: Context, played: Round) -> Partition:
    """A round's wins, withdrawn ones too, and its claimants."""
    return _list(ctx, played.game_id, f"{_PLAY}win#{played.number}#")


def all_claims(ctx: Context, game: Game) -> Partition:
    return _list(ctx, game.game_id, f"{_PLAY}win#")


def claims_of(ctx: Context, played: Round, serial: int) -> tuple[dict[Prize, Win], Claimant]:
    """The same for one card. Its claimant may be a blank one that isn't stored."""
    found = _list(ctx, played.game_id, _wins_prefix(played.number, serial))
    blank = Claimant(game_id=played.game_id, expires_at=played.expires_at, round=played.number, serial=serial)
    return {win.prize: win for win in found.all(Win)}, found.one(Claimant) or blank


def wins_of(ctx: Context, played: Round, serial: int) -> dict[Prize, Win]:
    return claims_of(ctx, played, serial)[0]


def commit_in_parts(ctx: Context, changes: Sequence[Change]) -> None:
    for start in range(0, len(changes), MAX_CHANGES):
        ctx.store.commit(*changes[start : start + MAX_CHANGES])


def take_back(ctx: Context, writes: Sequence[Put]) -> None:
    """Delete what a guest has just written, on finding that it came too late."""
    ctx.store.commit(*(Delete(write.key, write.item.version) for write in writes))


def find_batch(ctx: Context, game: Game, batch_id: str) -> Batch | None:
    return ctx.store.get(Batch, _key(game.game_id, f"batch#{batch_id}"))


def batches_of(ctx: Context, game: Game) -> list[Batch]:
    return _list(ctx, game.game_id, "batch#").all(Batch)


def find_ticket(ctx: Context, game: Game, serial: int) -> Ticket | None:
    """A void one too."""
    return ctx.store.get(Ticket, ticket_key(game.game_id, serial))


def valid_ticket(ctx: Context, game: Game, serial: int) -> Ticket:
    if (ticket := find_ticket(ctx, game, serial)) and not ticket.void:
        return ticket
    raise Refusal("not_found", f"El cartón {serial} no consta en esta partida: no se ha dado o está anulado.")


def find_ticket_request(ctx: Context, game: Game, receipt: str) -> TicketRequest | None:
    return ctx.store.get(TicketRequest, _key(game.game_id, f"request#{receipt}"))


def tickets_of(ctx: Context, game: Game) -> list[Ticket]:
    return _list(ctx, game.game_id, "ticket#").all(Ticket)


def _key(game_id: str, sk: str) -> Key:
    return Key(f"game#{game_id}", sk)


def _list(ctx: Context, game_id: str, prefix: str) -> Partition:
    return ctx.store.partition(*_key(game_id, prefix))


def _round_key(game_id: str, number: int) -> Key:
    return _key(game_id, f"{_PLAY}round#{number:06}")


def _wins_prefix(round_number: int, serial: int) -> str:
    return f"{_PLAY}win#{round_number}#{serial}#"

"""A game's cards: batches of paper, and tickets on phones."""

from collections.abc import Iterator
from datetime import datetime
from typing import ClassVar

from msgspec import Struct

from bingo.common.shapes import SHAPES, Layout, ShapeName
from bingo.context import Context
from bingo.errors import Refusal
from bingo.games.model.game import Game, GameRecord, record_key, records_under
from bingo.games.model.rounds import Round
from bingo.store.table import Key

_TICKET = "ticket#"


class Batch(GameRecord, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-batch"

    id: str
    first_serial: int
    packed: bytes  # Each serial's layout in turn; all blanks for one that was passed over.
    shape: ShapeName = "3x4"

    @property
    def key(self) -> Key:
        return record_key(self.game_id, f"batch#{self.id}")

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


class Ticket(GameRecord, frozen=True, kw_only=True):
    """A card on a phone. Its cells and label follow from its serial. A void one keeps the serial taken."""

    KIND: ClassVar[str] = "game-ticket"

    serial: int
    nonce: str
    from_round: int
    taken_at: datetime | None = None
    revision: int | None = None  # The round's, when it was taken.
    name: str | None = None
    is_vetted: bool = False  # The organiser has let its name through to the room.
    rounds: tuple[int, ...] = ()  # Those in which it has won. In each, its claimant has a copy of its name.
    diploma: str | None = None  # The card id of its latest diploma.
    void: bool = False
    is_freed: bool = False  # The organiser voided it, so it takes up no place.

    @property
    def key(self) -> Key:
        return ticket_key(self.game_id, self.serial)

    @property
    def is_unvetted(self) -> bool:
        return bool(self.name) and not self.is_vetted

    def first_round(self, played: Round) -> int:
        """A latecomer plays this round after all if the balls that came out before them were undone."""
        is_readmitted = self.revision is not None and self.revision < played.restarted_at
        return min(self.from_round, played.number) if is_readmitted else self.from_round


class TicketRequest(GameRecord, frozen=True, kw_only=True):
    """Lets a resent request find the ticket that it already took."""

    KIND: ClassVar[str] = "game-ticket-request"

    receipt: str  # The request's id, hashed, since it would fetch the ticket's secret.
    serial: int

    @property
    def key(self) -> Key:
        return record_key(self.game_id, f"request#{self.receipt}")


class Checkpoint(Struct, frozen=True, array_like=True):
    """Every serial for phones up to `last` has a ticket, except perhaps the `gaps`."""

    last: int = 0
    count: int = 0  # How many tickets that is.
    gaps: tuple[int, ...] = ()
    newest: datetime | None = None  # None of them was taken later.


class Tally(GameRecord, frozen=True, kw_only=True):
    """Saves reading all the tickets in order to count them, or to find the new ones."""

    KIND: ClassVar[str] = "game-tally"

    checkpoints: tuple[Checkpoint, ...] = ()  # The latest few, in order.

    @property
    def key(self) -> Key:
        return record_key(self.game_id, "tally")


def tally_of(ctx: Context, game: Game) -> Tally:
    blank = Tally(game_id=game.game_id, expires_at=game.expires_at)
    return ctx.store.get(Tally, blank.key) or blank


def ticket_key(game_id: str, serial: int) -> Key:
    return record_key(game_id, f"{_TICKET}{serial:06}")


def find_batch(ctx: Context, game: Game, batch_id: str) -> Batch | None:
    return ctx.store.get(Batch, record_key(game.game_id, f"batch#{batch_id}"))


def batches_of(ctx: Context, game: Game) -> list[Batch]:
    return records_under(ctx, game.game_id, "batch#").all(Batch)


def find_ticket(ctx: Context, game: Game, serial: int) -> Ticket | None:
    """It finds a void one too."""
    return ctx.store.get(Ticket, ticket_key(game.game_id, serial))


def valid_ticket(ctx: Context, game: Game, serial: int) -> Ticket:
    if (ticket := find_ticket(ctx, game, serial)) and not ticket.void:
        return ticket
    raise Refusal("not_found", f"El cartón {serial} no consta en esta partida: no se ha dado o está anulado.")


def find_ticket_request(ctx: Context, game: Game, receipt: str) -> TicketRequest | None:
    return ctx.store.get(TicketRequest, record_key(game.game_id, f"request#{receipt}"))


def tickets_of(ctx: Context, game: Game, first: int = 0, limit: int | None = None) -> list[Ticket]:
    """In order, from the serial `first`, void ones included."""
    start = ticket_key(game.game_id, first)
    return ctx.store.partition(start.pk, _TICKET, start=start.sk, limit=limit).all(Ticket)

"""A game's cards: batches of paper, and tickets on phones."""

from collections.abc import Iterator
from typing import ClassVar

from bingo.errors import Refusal
from bingo.features.context import Context
from bingo.features.games.records.game import Game, Part, listing, part_key
from bingo.rules.dealing import Layout
from bingo.rules.shapes import SHAPES, ShapeName
from bingo.store.table import Key


class Batch(Part, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "game-batch"
    FORMAT: ClassVar[int] = 2

    id: str
    first_serial: int
    packed: bytes  # Each serial's layout in turn; all blanks for one that was passed over.
    shape: ShapeName = "3x4"

    @property
    def key(self) -> Key:
        return part_key(self.game_id, f"batch#{self.id}")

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
        return part_key(self.game_id, f"request#{self.receipt}")


def ticket_key(game_id: str, serial: int) -> Key:
    return part_key(game_id, f"ticket#{serial:06}")


def find_batch(ctx: Context, game: Game, batch_id: str) -> Batch | None:
    return ctx.store.get(Batch, part_key(game.game_id, f"batch#{batch_id}"))


def batches_of(ctx: Context, game: Game) -> list[Batch]:
    return listing(ctx, game.game_id, "batch#").all(Batch)


def find_ticket(ctx: Context, game: Game, serial: int) -> Ticket | None:
    """A void one too."""
    return ctx.store.get(Ticket, ticket_key(game.game_id, serial))


def valid_ticket(ctx: Context, game: Game, serial: int) -> Ticket:
    if (ticket := find_ticket(ctx, game, serial)) and not ticket.void:
        return ticket
    raise Refusal("not_found", f"El cartón {serial} no consta en esta partida: no se ha dado o está anulado.")


def find_ticket_request(ctx: Context, game: Game, receipt: str) -> TicketRequest | None:
    return ctx.store.get(TicketRequest, part_key(game.game_id, f"request#{receipt}"))


def tickets_of(ctx: Context, game: Game) -> list[Ticket]:
    return listing(ctx, game.game_id, "ticket#").all(Ticket)

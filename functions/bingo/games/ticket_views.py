"""A guest's ticket, as the API gives it."""

from datetime import datetime
from typing import Self

from msgspec import UNSET, UnsetType

from bingo.context import Context
from bingo.games.model.cards import Ticket
from bingo.games.model.game import Game
from bingo.games.model.rounds import Round
from bingo.games.rules.dealing import numbers
from bingo.games.rules.labels import label_of
from bingo.games.rules.prizes import Prize
from bingo.games.service import batches
from bingo.http.request import Schema


class HeldDiploma(Schema, frozen=True):
    id: str
    secret: str


class TicketWin(Schema, frozen=True):
    round: int
    prize: Prize
    place: int
    holds: bool


class TicketView(Schema, frozen=True):
    serial: int
    label: str
    cells: list[int | None]
    name: str | None
    from_round: int
    taken_at: datetime | None
    unvetted: bool | UnsetType = UNSET  # Its name hasn't been let through to the room.
    secret: str | UnsetType = UNSET
    # When one ticket is read.
    wins: list[TicketWin] | UnsetType = UNSET  # In the current round.
    diploma: HeldDiploma | UnsetType | None = UNSET

    @classmethod
    def of(cls, ctx: Context, game: Game, played: Round, ticket: Ticket) -> Self:
        return cls(
            serial=ticket.serial,
            label=str(label_of(ctx.keys, game.game_id, ticket.serial)),
            cells=numbers(batches.drawn(ctx, game, ticket.serial)),
            name=ticket.name,
            from_round=ticket.first_round(played),
            taken_at=ticket.taken_at,
            unvetted=ticket.is_unvetted or UNSET,
        )


class LeftTicket(Schema, frozen=True):
    """Its guest voided it, and it takes up a place until the organiser does too."""

    serial: int
    taken_at: datetime | None


class TicketList(Schema, frozen=True):
    tickets: list[TicketView]
    left: list[LeftTicket]

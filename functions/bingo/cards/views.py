"""A card as the API gives it."""

from datetime import datetime
from typing import Self

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from bingo.cards.model import Card, Cell, Event
from bingo.cards.rules.card import Mark
from bingo.context import Context
from bingo.groups.model.records import Group, Seat
from bingo.groups.service import seats
from bingo.http.request import Schema


class OwnGroup(Schema, frozen=True):
    id: str
    name: str
    alias: str
    race: int
    card_race: int
    race_won: bool
    annulled: bool

    @classmethod
    def of(cls, group: Group, seat: Seat) -> Self:
        return cls(
            group.id, group.name, seat.alias, group.race, seat.race, group.won_at is not None, seat.annulled
        )


class CardView(Schema, frozen=True):
    id: str
    created_at: datetime
    expires_at: datetime | None
    completed_at: datetime | None
    nick: str | None
    honorific: str | None
    feminine: bool
    title: str | None
    sung_marks: list[Mark] | None
    cells: list[Cell | None]
    marks: list[Mark]
    # Each of these is in some replies only.
    event: Event | UnsetType = UNSET
    secret: str | UnsetType = UNSET
    group_winner: bool | UnsetType = UNSET
    group: OwnGroup | UnsetType | None = UNSET
    has_email: bool | UnsetType = UNSET
    expired: bool | UnsetType = UNSET
    shape: str | UnsetType = UNSET
    revision: int | UnsetType = UNSET
    edits: dict[str, str] | UnsetType = UNSET

    @classmethod
    def of(cls, card: Card) -> Self:
        """What anyone who knows the id may see."""
        return cls(
            id=card.id,
            created_at=card.created_at,
            expires_at=card.expires_at,
            completed_at=card.completed_at,
            nick=card.nick,
            honorific=card.honorific,
            feminine=card.feminine,
            title=card.title,
            sung_marks=card.sung_marks,
            cells=card.cells,
            marks=card.marks,
            event=card.event or UNSET,
            shape=card.shape if card.event else UNSET,
        )

    @classmethod
    def for_owner(cls, card: Card, *, with_edits: bool) -> Self:
        return replace(cls.of(card), revision=card.revision, edits=card.edits if with_edits else UNSET)

    @classmethod
    def in_full(cls, ctx: Context, card: Card) -> Self:
        """All that its owner may see."""
        view = cls.for_owner(card, with_edits=True).with_seat(seats.membership(ctx, card))
        return replace(view, has_email=card.mailbox is not None, expired=card.is_expired(ctx.now()))

    def with_seat(self, member: seats.Membership | None) -> Self:
        return replace(
            self, group=member and OwnGroup.of(*member), group_winner=bool(member and member.seat.won)
        )

"""The stored card: how it is found, and who may touch it."""

from collections.abc import Callable
from datetime import datetime
from typing import ClassVar, TypeVar

from msgspec import Struct, field

from bingo.errors import Refusal
from bingo.features.context import Context
from bingo.rules.card import Mark
from bingo.rules.expiry import GRACE
from bingo.rules.keys import same_secret
from bingo.store.records import Record
from bingo.store.retry import revising
from bingo.store.table import Key

T = TypeVar("T")


class Cell(Struct, frozen=True):
    """A copy of the situation, so that the card outlives any change to the pool."""

    id: str
    text: str


class Event(Struct, frozen=True, omit_defaults=True):
    """Where a printed card won."""

    title: str
    round: int
    call: int
    serial: int | None = None
    place: int | None = None


class Place(Struct, frozen=True, rename="camel"):
    """The seat that a card took in a group."""

    group_id: str
    number: int


class Stub(Struct, frozen=True, array_like=True):
    """Enough of a card to check its secret, after the card has gone."""

    id: str
    nonce: str


class Card(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "card"
    FORMAT: ClassVar[int] = 2

    id: str
    nonce: str
    created_at: datetime
    expires_at: datetime | None  # None once completed.
    cells: list[Cell | None]
    marks: list[Mark]
    completed_at: datetime | None = None
    sung_marks: list[Mark] | None = None
    honorific: str | None = None
    nick: str | None = None
    event: Event | None = None
    place: Place | None = None
    mailbox: str | None = None  # The keyed hash of its email address.
    consented_at: datetime | None = None  # That of the newsletter subscription made through this card.
    shape: str = "3x4"  # Only a called game's diploma has another.
    revision: int = 0  # Counts the changes that whoever discards it must have seen.
    edits: dict[str, str] = field(default_factory=dict)  # See rules/edits.py.
    removed: bool = False  # A group's owner took its last seat away.

    @property
    def key(self) -> Key:
        return card_key(self.id)

    @property
    def stored_format(self) -> int:
        return 1 if self.shape == "3x4" else 2

    @property
    def kept_until(self) -> datetime | None:
        return self.expires_at + GRACE if self.expires_at else None

    def is_expired(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now


def card_key(card_id: str) -> Key:
    return Key(f"card#{card_id}", "card")


def find(ctx: Context, card_id: str) -> Card | None:
    """The card as its owner's writes see it: an expired one too, until its record is due to go."""
    card = ctx.store.get(Card, card_key(card_id))
    return card if card and not card.is_gone(ctx.now()) else None


def find_live(ctx: Context, card_id: str) -> Card | None:
    """The card as reads see it."""
    card = find(ctx, card_id)
    return card if card and not card.is_expired(ctx.now()) else None


def required(card: Card | None) -> Card:
    if card is None:
        raise Refusal("not_found", "No consta ese cartón: no existe, ha caducado o se descartó.")
    return card


def secret_of(ctx: Context, card: Card | Stub) -> str:
    return ctx.keys.token("card", f"{card.id}:{card.nonce}")


def authorised(ctx: Context, card: Card, secret: str | None) -> Card:
    if not same_secret(secret, secret_of(ctx, card)):
        raise Refusal("forbidden", "Falta la clave de este cartón, o no es la suya.")
    return card


def owned(ctx: Context, card_id: str, secret: str | None) -> Card:
    return authorised(ctx, required(find(ctx, card_id)), secret)


def unproved() -> Refusal:
    """For a card that is only a credential: an unknown one gets the same answer as a wrong secret."""
    return Refusal("forbidden", "Ese cartón no consta, o la clave no es la suya.")


def expired() -> Refusal:
    return Refusal("expired", "Este cartón ha caducado. Pide uno nuevo.")


def revise(ctx: Context, card: Card, attempt: Callable[[Card], T]) -> T:
    """Run `attempt` on the card, and again on a fresh copy each time it loses a race."""
    return revising(card, lambda: required(find(ctx, card.id)), attempt)

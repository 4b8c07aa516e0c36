"""The stored card: how it is found, and who may change it. Every part may import this module."""

from collections.abc import Callable
from datetime import datetime
from typing import ClassVar, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from bingo.cards.rules.card import FEMININE_TITLES, Mark
from bingo.common.expiry import GRACE, seat_expiry
from bingo.common.ids import read_id
from bingo.common.keys import same_secret
from bingo.context import Context
from bingo.errors import Refusal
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
    is_own: bool = field(default=False, name="isOwn")  # Its game had its own list, or numbers.


class SeatRef(Struct, frozen=True, rename="camel"):
    """Where a card sits in a group. It counts only while that seat names the card too."""

    group_id: str
    number: int


class FormerCard(Struct, frozen=True, array_like=True):
    """What a seat remembers of a card that held it: enough to check its secret after the card has gone."""

    id: str
    nonce: str


class Card(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "card"

    id: str
    nonce: str
    created_at: datetime
    expires_at: datetime | None  # None once completed.
    cells: list[Cell | None]
    marks: list[Mark]
    completed_at: datetime | None = None
    sung_marks: list[Mark] | None = None
    honorific: str | None = None
    feminine: bool = False  # Only ever set for a title that has a feminine form.
    nick: str | None = None
    event: Event | None = None
    seat: SeatRef | None = field(default=None, name="place")
    mailbox: str | None = None  # The keyed hash of its email address.
    consented_at: datetime | None = None  # When the newsletter was subscribed to through this card.
    shape: str = "3x4"  # Only a called game's diploma has another.
    revision: int = 0  # Rises with each change that a player should see before discarding the card.
    edits: dict[str, str] = field(default_factory=dict)  # See rules/edits.py.
    removed: bool = False  # A group's owner took its last seat away.
    key_replaced_at: datetime | None = None
    held_until: datetime | None = None  # If set, it replaces the usual end of an expired card with no seat.
    former_seats: tuple[SeatRef, ...] = ()  # The last few that it handed on, each of which has its nonce.

    @property
    def key(self) -> Key:
        return card_key(self.id)

    @property
    def kept_until(self) -> datetime | None:
        if self.expires_at is None:
            return None
        return seat_expiry(self.expires_at) if self.seat else self.held_until or self.expires_at + GRACE

    def unseated(self, now: datetime) -> "Card":
        """An expired card is then kept a few days more, so that its email can still pass to the next."""
        if self.seat is None:
            return self
        is_resting = self.is_expired(now) and not self.is_gone(now)
        return replace(self, seat=None, held_until=now + GRACE if is_resting else None)

    @property
    def title(self) -> str | None:
        """The honorific as it is shown, in the gender that the player chose."""
        return FEMININE_TITLES[self.honorific] if self.feminine and self.honorific else self.honorific

    @property
    def is_own(self) -> bool:
        """Whether it is the diploma of a game with its own list, or with numbers."""
        return self.event is not None and self.event.is_own

    def is_expired(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now


def card_key(card_id: str) -> Key:
    return Key(f"card#{card_id}", "card")


def find_card(ctx: Context, card_id: str) -> Card | None:
    """It finds an expired card too, until its record is due to be deleted."""
    card = ctx.store.get(Card, card_key(card_id))
    return card if card and not card.is_gone(ctx.now()) else None


def find_live_card(ctx: Context, card_id: str) -> Card | None:
    """A card that is in play or completed."""
    card = find_card(ctx, card_id)
    return card if card and not card.is_expired(ctx.now()) else None


def card_required(card: Card | None) -> Card:
    if card is None:
        raise Refusal("not_found", "No consta ese cartón: no existe, ha caducado o se descartó.")
    return card


def card_secret(ctx: Context, card: Card | FormerCard) -> str:
    return ctx.keys.token("card", f"{card.id}:{card.nonce}")


def first_secret(ctx: Context, card: Card) -> str | None:
    """What a called game may give out for its diploma: never a secret that has replaced the first one."""
    return None if card.key_replaced_at else card_secret(ctx, card)


def authorised_card(ctx: Context, card: Card, secret: str | None) -> Card:
    if not same_secret(secret, card_secret(ctx, card)):
        raise wrong_card_secret()
    return card


def wrong_card_secret() -> Refusal:
    return Refusal("forbidden", "Falta la clave de este cartón, o no es la suya.")


def owned_card(ctx: Context, card_id: str, secret: str | None) -> Card:
    return authorised_card(ctx, card_required(find_card(ctx, card_id)), secret)


def proved_card(ctx: Context, typed_id: str, secret: str | None) -> Card | None:
    """The card that a request offers as its credential, if it exists and this is its secret."""
    card_id = read_id(typed_id)
    card = find_card(ctx, card_id) if card_id else None
    return card if card and same_secret(secret, card_secret(ctx, card)) else None


def unproved_card() -> Refusal:
    """For a card that is only a credential: an unknown one gets the same answer as a wrong secret."""
    return Refusal("forbidden", "Ese cartón no consta, o la clave no es la suya.")


def card_expired() -> Refusal:
    return Refusal("expired", "Este cartón ha caducado. Pide uno nuevo.")


def revise_card(ctx: Context, card: Card, attempt: Callable[[Card], T]) -> T:
    """Run `attempt` on the card, and again on a fresh copy each time it loses a race.

    If the race was lost to a new key, the secret that allowed the change is no longer good.
    """
    return revising(card, lambda: owned_card(ctx, card.id, card_secret(ctx, card)), attempt)

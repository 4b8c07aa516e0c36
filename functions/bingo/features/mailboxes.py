"""What is kept for an email address: a pointer to each of its cards, and its subscription if it has one.

The partition is named by a keyed hash. Only a subscription holds the address itself, since whoever asks
for a recovery mail types it again.
"""

from datetime import datetime
from typing import ClassVar

from msgspec.structs import replace

from bingo.features.card_record import Card
from bingo.features.context import Context
from bingo.rules.expiry import GRACE
from bingo.store.records import Partition, Record, delete, put
from bingo.store.table import Change, Key


class Pointer(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "card-pointer"

    mailbox: str
    card_id: str
    created_at: datetime
    expires_at: datetime | None
    completed_at: datetime | None = None

    @property
    def key(self) -> Key:
        return mailbox_key(self.mailbox, f"card#{self.card_id}")

    @property
    def kept_until(self) -> datetime | None:
        return self.expires_at + GRACE if self.expires_at else None


def mailbox_of(ctx: Context, address: str) -> str:
    return ctx.keys.token("mailbox", address)


def mailbox_key(mailbox: str, sk: str) -> Key:
    return Key(f"mailbox#{mailbox}", sk)


def contents(ctx: Context, mailbox: str) -> Partition:
    return ctx.store.partition(mailbox_key(mailbox, "").pk)


def changes_for(ctx: Context, before: Card, after: Card | None) -> list[Change]:
    """What must be committed along with a change to a card. `after` is None if the card is being deleted."""
    old, new = _pointer_to(before), after and _pointer_to(after)
    if old == new:
        return []
    stored = old and ctx.store.get(Pointer, old.key)
    if stored and new and stored.key == new.key:
        return [put(replace(new, version=stored.version))]
    return [*([delete(stored)] if stored else []), *([put(new)] if new else [])]


def _pointer_to(card: Card) -> Pointer | None:
    if card.mailbox is None:
        return None
    return Pointer(
        mailbox=card.mailbox,
        card_id=card.id,
        created_at=card.created_at,
        expires_at=card.expires_at,
        completed_at=card.completed_at,
    )

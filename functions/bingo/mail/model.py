"""What is kept for an email address: a pointer to each of its cards, and its subscription if it has one.

The partition is named by a keyed hash of the address, called its mailbox. Only a subscription holds the
address itself, since whoever asks for a recovery mail types it again.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import ClassVar

from bingo.common.expiry import GRACE
from bingo.context import Context
from bingo.store.records import Partition, Record
from bingo.store.table import Key

_POINTERS_A_READ = 200


class Pointer(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "card-pointer"

    mailbox: str
    card_id: str
    created_at: datetime
    expires_at: datetime | None
    completed_at: datetime | None = None
    # Set if its card isn't kept for the usual time, as when it has a seat.
    held_until: datetime | None = None

    @property
    def key(self) -> Key:
        return mailbox_key(self.mailbox, f"card#{self.card_id}")

    @property
    def kept_until(self) -> datetime | None:
        return self.held_until or (self.expires_at and self.expires_at + GRACE)


class Subscription(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "subscription"

    mailbox: str
    email: str
    source: str
    consented_at: datetime
    wording_version: int

    @property
    def key(self) -> Key:
        return subscription_key(self.mailbox)


def mailbox_of(ctx: Context, address: str) -> str:
    return ctx.keys.token("mailbox", address)


def mailbox_key(mailbox: str, sk: str) -> Key:
    return Key(f"mailbox#{mailbox}", sk)


def mailbox_records(ctx: Context, mailbox: str) -> Partition:
    return ctx.store.partition(mailbox_key(mailbox, "").pk)


def pointers_after(ctx: Context, mailbox: str, card_id: str) -> Iterator[Pointer]:
    """They are read as they are needed, since anyone can link any number of cards to an address."""
    while True:
        pk, just_after = mailbox_key(mailbox, f"card#{card_id}#")
        pointers = ctx.store.partition(pk, "card#", start=just_after, limit=_POINTERS_A_READ).all(Pointer)
        yield from pointers
        if len(pointers) < _POINTERS_A_READ:
            return
        card_id = pointers[-1].card_id


def subscription_key(mailbox: str) -> Key:
    return mailbox_key(mailbox, "newsletter")

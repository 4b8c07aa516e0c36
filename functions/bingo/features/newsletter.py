"""Newsletter subscriptions: the proof of consent, and the way out."""

from collections.abc import Iterator
from datetime import datetime
from typing import ClassVar
from urllib.parse import urlsplit

from bingo.errors import Refusal
from bingo.features.card_record import Card
from bingo.features.context import Context
from bingo.features.mailboxes import mailbox_key, mailbox_of
from bingo.rules.consent import WORDING_VERSION
from bingo.rules.keys import same_secret
from bingo.store.records import Record, delete, of_kind, put
from bingo.store.retry import retrying
from bingo.store.table import Change, Key


class Subscription(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "subscription"

    mailbox: str
    email: str
    source: str
    consented_at: datetime
    wording_version: int

    @property
    def key(self) -> Key:
        return _key(self.mailbox)


def new_subscription(ctx: Context, address: str) -> Subscription | None:
    """None for a subscriber: the first consent is the one on record."""
    mailbox = mailbox_of(ctx, address)
    if ctx.store.get(Subscription, _key(mailbox)):
        return None
    return Subscription(
        mailbox=mailbox,
        email=address,
        source=urlsplit(ctx.site_url).hostname or "",
        consented_at=ctx.now(),
        wording_version=WORDING_VERSION,
    )


def subscribing(ctx: Context, address: str) -> list[Change]:
    return [put(subscription)] if (subscription := new_subscription(ctx, address)) else []


def withdrawing(ctx: Context, card: Card) -> list[Change]:
    """Only a subscription that this card made: anyone can link anyone's address to a card."""
    subscription = ctx.store.get(Subscription, _key(card.mailbox)) if card.mailbox else None
    return [delete(subscription)] if subscription and subscription.consented_at == card.consented_at else []


def unsubscribe(ctx: Context, mailbox: str) -> bool:
    """Whether there was a subscription."""

    def attempt() -> bool:
        if subscription := ctx.store.get(Subscription, _key(mailbox)):
            ctx.store.commit(delete(subscription))
        return subscription is not None

    return retrying(attempt)


def subscriptions(ctx: Context) -> Iterator[Subscription]:
    return of_kind(Subscription, ctx.store.table.scan())


def leaving_link(ctx: Context, mailbox: str) -> str:
    """It rests on no nonce, so the link in an old mail works after subscribing again too."""
    return f"{ctx.site_url}/baja/{_token(ctx, mailbox)}"


def mailbox_in(ctx: Context, token: str) -> str:
    mailbox = token[: len(token) // 2]
    if not same_secret(token, _token(ctx, mailbox)):
        raise Refusal("not_found", "Este enlace de baja no es válido. Cópialo entero desde el correo.")
    return mailbox


def _token(ctx: Context, mailbox: str) -> str:
    return mailbox + ctx.keys.token("unsubscribe", mailbox)


def _key(mailbox: str) -> Key:
    return mailbox_key(mailbox, "newsletter")

"""Newsletter subscriptions: the proof of consent, and the way out."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from msgspec.structs import replace

from bingo.cards.model import Card, revise_card
from bingo.common.keys import same_secret
from bingo.context import Context
from bingo.errors import Refusal
from bingo.mail.model import Subscription, mailbox_of, subscription_key
from bingo.site.consent import WORDING_VERSION
from bingo.store.records import delete, of_kind, put
from bingo.store.retry import retrying
from bingo.store.table import Change


def new_subscription(ctx: Context, address: str) -> Subscription | None:
    """None if the address is already subscribed, so that its first consent stays on record."""
    mailbox = mailbox_of(ctx, address)
    if ctx.store.get(Subscription, subscription_key(mailbox)):
        return None
    return Subscription(
        mailbox=mailbox,
        email=address,
        source=urlsplit(ctx.site_url).hostname or "",
        consented_at=ctx.now(),
        wording_version=WORDING_VERSION,
    )


def subscribe(ctx: Context, card: Card, address: str, mistyped: str | None) -> None:
    """The card keeps the address that recovers it, and notes only when this consent was given."""

    def attempt(card: Card) -> None:
        wrong = mailbox_of(ctx, mistyped) if mistyped and mistyped != address else None
        changes = withdrawing(ctx, card, wrong)
        if consent := new_subscription(ctx, address):
            ctx.store.save(replace(card, consented_at=consent.consented_at), put(consent), *changes)
        elif changes:
            ctx.store.commit(*changes)

    revise_card(ctx, card, attempt)


def withdrawing(ctx: Context, card: Card, mailbox: str | None) -> list[Change]:
    """Ends a subscription only if this card made it, since anyone can link anyone's address to a card."""
    subscription = ctx.store.get(Subscription, subscription_key(mailbox)) if mailbox else None
    return [delete(subscription)] if subscription and subscription.consented_at == card.consented_at else []


def unsubscribe(ctx: Context, mailbox: str) -> bool:
    """Whether there was a subscription."""

    def attempt() -> bool:
        if subscription := ctx.store.get(Subscription, subscription_key(mailbox)):
            ctx.store.commit(delete(subscription))
        return subscription is not None

    return retrying(attempt)


def subscriptions(ctx: Context) -> Iterator[Subscription]:
    return of_kind(Subscription, ctx.store.scan())


def leaving_link(ctx: Context, mailbox: str) -> str:
    """The link depends only on the address, so one in an old mail still works after subscribing again."""
    return f"{ctx.site_url}/baja/{_token(ctx, mailbox)}"


def mailbox_in(ctx: Context, token: str) -> str:
    mailbox = token[: len(token) // 2]
    if not same_secret(token, _token(ctx, mailbox)):
        raise Refusal("not_found", "Este enlace de baja no es válido. Cópialo entero desde el correo.")
    return mailbox


def _token(ctx: Context, mailbox: str) -> str:
    return mailbox + ctx.keys.token("unsubscribe", mailbox)

"""Linking an email address to a card."""

from msgspec.structs import replace

from bingo.cards.model import Card, card_expired, revise_card
from bingo.context import Context
from bingo.mail.model import mailbox_of
from bingo.mail.service import newsletter, pointers
from bingo.store.records import put
from bingo.store.table import Change


def link_email(ctx: Context, card: Card, address: str, *, subscribe: bool, corrects: bool) -> None:
    """With `corrects`, a subscription made through this card ends unless address and tick both stay."""
    mailbox = mailbox_of(ctx, address)

    def attempt(card: Card) -> None:
        if card.is_expired(ctx.now()):
            raise card_expired()
        is_same = card.mailbox == mailbox
        is_corrected = corrects and not (is_same and subscribe)
        withdrawn = newsletter.withdrawing(ctx, card, card.mailbox) if is_corrected else []
        consent = newsletter.new_subscription(ctx, address) if subscribe else None
        earlier = card.consented_at if is_same and not withdrawn else None
        linked = replace(_linked(card, mailbox), consented_at=consent.consented_at if consent else earlier)
        _save(ctx, card, linked, *withdrawn, *([put(consent)] if consent else []))

    revise_card(ctx, card, attempt)


def inherit_email(ctx: Context, card: Card, old: Card) -> None:
    """Give a card the address of the one that it replaces, unless it has its own."""

    def attempt(card: Card) -> None:
        if card.is_expired(ctx.now()):
            raise card_expired()
        if old.mailbox and not card.mailbox:
            _save(ctx, card, replace(_linked(card, old.mailbox), consented_at=old.consented_at))

    revise_card(ctx, card, attempt)


def _linked(card: Card, mailbox: str) -> Card:
    return replace(card, mailbox=mailbox, revision=card.revision + (mailbox != card.mailbox))


def _save(ctx: Context, before: Card, after: Card, *along: Change) -> None:
    if after != before or along:
        ctx.store.save(after, *pointers.changes_for(ctx, before, after), *along)

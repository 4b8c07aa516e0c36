"""Mailing the owner links of an address's cards."""

import threading
import time

from bingo import log
from bingo.features import card_record, limits, mailboxes, newsletter
from bingo.features.card_record import Card
from bingo.features.context import Context
from bingo.features.mail import Mail, Mailer
from bingo.features.mailboxes import Pointer
from bingo.rules.email import inbox_of
from bingo.store.records import Partition

MOST_CARDS = 20


def recover(ctx: Context, address: str) -> None:
    """Best effort, and always takes the same time, so that nobody learns whether an address is known."""
    if ctx.mailer is None:
        return
    deadline = time.monotonic() + ctx.mailer.seconds
    kept = mailboxes.contents(ctx, mailboxes.mailbox_of(ctx, address))
    # On Lambda nothing runs after the reply, so the mail has until the deadline to leave.
    threading.Thread(target=_try_to_mail, args=(ctx, ctx.mailer, address, kept), daemon=True).start()
    time.sleep(max(0, deadline - time.monotonic()))


def _try_to_mail(ctx: Context, mailer: Mailer, address: str, kept: Partition) -> None:
    try:
        if (cards := _cards(ctx, kept)) and _within_limits(ctx, address):
            mailer.send(_compose(ctx, address, cards, kept.one(newsletter.Subscription)))
    except Exception as error:
        log.failure(error, during="mail")


def _cards(ctx: Context, kept: Partition) -> list[Card]:
    now = ctx.now()
    live = [each for each in kept.all(Pointer) if each.expires_at is None or each.expires_at > now]
    oldest = sorted(live, key=lambda each: each.created_at)[:MOST_CARDS]
    found = ((card_record.find_live(ctx, each.card_id), each.mailbox) for each in oldest)
    return [card for card, mailbox in found if card and card.mailbox == mailbox]


def _within_limits(ctx: Context, address: str) -> bool:
    """In this order, so that one inbox can't use up the site's day."""
    for limit, who in ((limits.MAILS_TO_INBOX, inbox_of(address)), (limits.MAILS_FROM_SITE, "site")):
        if not limits.allows(ctx, limit, who):
            log.event("mail_held", limit=limit.name)
            return False
    return True


def _compose(
    ctx: Context, address: str, cards: list[Card], subscription: newsletter.Subscription | None
) -> Mail:
    """It holds nothing that a player typed: anyone can have it sent to anyone."""
    from bingo.site.templating import environment  # The API never pays for Jinja.

    values = {
        "cards": [
            (card, f"{ctx.site_url}/#card={card.id}&k={card_record.secret_of(ctx, card)}") for card in cards
        ],
        "leaving_link": subscription and newsletter.leaving_link(ctx, subscription.mailbox),
    }
    jinja = environment(ctx.site_url)
    text, html = (jinja.get_template(f"mail/recovery.{kind}").render(values) for kind in ("txt", "html"))
    subject = f"{'Tu cartón' if len(cards) == 1 else 'Tus cartones'} de El Bingo del Cargador"
    return Mail(address, subject, text, html)

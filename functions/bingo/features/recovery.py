"""Mailing the owner links of an address's cards."""

import threading
import time
from contextlib import ExitStack

from bingo import log
from bingo.features import card_record, limits, mailboxes, newsletter
from bingo.features.card_record import Card
from bingo.features.context import Context
from bingo.features.mail import Mail, Mailer, Refused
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
        cards, left_out = _cards(ctx, kept)
        subscription = kept.one(newsletter.Subscription)
        if cards or subscription:
            _send_within_limits(ctx, mailer, _compose(ctx, address, cards, left_out, subscription))
    except Refused:
        pass
    except Exception as error:
        log.failure(error, during="mail")


def _cards(ctx: Context, kept: Partition) -> tuple[list[Card], int]:
    """Those in play and then the diplomas, each newest first; and how many more there are."""
    now = ctx.now()
    live = [each for each in kept.all(Pointer) if each.expires_at is None or each.expires_at > now]
    live.sort(
        key=lambda each: (each.expires_at is not None, each.completed_at or each.created_at), reverse=True
    )
    found = ((card_record.find_live(ctx, each.card_id), each.mailbox) for each in live[:MOST_CARDS])
    return [card for card, mailbox in found if card and card.mailbox == mailbox], len(live[MOST_CARDS:])


def _send_within_limits(ctx: Context, mailer: Mailer, mail: Mail) -> None:
    """The inbox's limit comes first, so that one inbox can't use up the site's day."""
    with ExitStack() as unless_sent:
        for limit, who in ((limits.MAILS_TO_INBOX, inbox_of(mail.to)), (limits.MAILS_FROM_SITE, "site")):
            is_allowed = limits.allows(ctx, limit, who)
            unless_sent.callback(limits.refund, ctx, limit, who)
            if not is_allowed:
                log.event("mail_held", limit=limit.name)
                return
        mailer.send(mail)
        unless_sent.pop_all()


def _compose(
    ctx: Context, address: str, cards: list[Card], left_out: int, subscription: newsletter.Subscription | None
) -> Mail:
    """It holds nothing that a player typed: anyone can have it sent to anyone."""
    from bingo.site.templating import environment  # The API never pays for Jinja.

    def link_to(card: Card) -> str:
        return _whole(f"{ctx.site_url}/#card={card.id}&k={card_record.secret_of(ctx, card)}", "&fin")

    values = {
        "cards": [(card, link_to(card)) for card in cards],
        "left_out": left_out,
        "leaving_link": subscription and _whole(newsletter.leaving_link(ctx, subscription.mailbox), "?fin"),
    }
    jinja = environment(ctx.site_url)
    subject, text, html = (
        jinja.get_template(f"mail/{name}").render(values)
        for name in ("subject.txt", "recovery.txt", "recovery.html")
    )
    return Mail(address, subject.strip(), text, html)


def _whole(link: str, ending: str) -> str:
    """Mail apps leave a final dash out of a link, so something follows it."""
    return link + ending if link.endswith(("-", "_")) else link

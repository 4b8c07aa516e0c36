"""The recovery mail, which sends an address one link to all its cards."""

import threading
import time
from contextlib import ExitStack

from bingo import limits, log
from bingo.common.mailer import Mail, Mailer, Refused
from bingo.context import Context
from bingo.errors import Unavailable
from bingo.mail.model import Subscription, mailbox_of, subscription_key
from bingo.mail.rules import inbox_of
from bingo.mail.service import newsletter
from bingo.mail.service.recovery_link import LINK_HOURS, Link, cards_of, url_of

_SITE = "site"


def recover(ctx: Context, address: str) -> None:
    """Best effort, and always takes the same time, so that nobody learns whether an address is known."""
    if ctx.mailer is None:
        return
    if limits.is_used_up(ctx, limits.MAILS_FROM_SITE, _SITE):
        cause = "Este sitio ya no puede enviar más correos por hoy"
        raise limits.until_renewed(ctx, limits.MAILS_FROM_SITE, "mail_unavailable", cause)
    sending = threading.Thread(target=_try_to_mail, args=(ctx, ctx.mailer, address), daemon=True)
    sending.start()
    time.sleep(ctx.mailer.seconds)
    # On Lambda the thread freezes once the reply has gone, and so can't report that it failed.
    if sending.is_alive():
        log.failure(Unavailable("The mail had not left by the time of the reply"), during="mail")


def _try_to_mail(ctx: Context, mailer: Mailer, address: str) -> None:
    try:
        if mail := _compose(ctx, address):
            _send_within_limits(ctx, mailer, mail)
    except Refused:
        pass
    except Exception as error:
        log.failure(error, during="mail")


def _send_within_limits(ctx: Context, mailer: Mailer, mail: Mail) -> None:
    """The inbox's limit comes first, so that one inbox can't use up the site's day."""
    with ExitStack() as unless_sent:
        for limit, who in ((limits.MAILS_TO_INBOX, inbox_of(mail.to)), (limits.MAILS_FROM_SITE, _SITE)):
            is_allowed = limits.allows(ctx, limit, who)
            unless_sent.callback(limits.refund, ctx, limit, who)
            if not is_allowed:
                log.event("mail_held", limit=limit.name)
                return
        mailer.send(mail)
        unless_sent.pop_all()


def _compose(ctx: Context, address: str) -> Mail | None:
    """None for an unknown address. It holds nothing that a player typed: anyone can have it sent."""
    link = Link(mailbox_of(ctx, address), ctx.now())
    has_cards = any(cards_of(ctx, link))
    is_subscribed = ctx.store.get(Subscription, subscription_key(link.mailbox)) is not None
    if not (has_cards or is_subscribed):
        return None

    from bingo.site.templating import environment  # Imported late, so that the API never loads Jinja.

    values = {
        "link": has_cards and url_of(ctx, link),
        "hours": LINK_HOURS,
        "leaving_link": is_subscribed and _safely_ended(newsletter.leaving_link(ctx, link.mailbox)),
    }
    jinja = environment(ctx.site_url)
    subject, text, html = (
        jinja.get_template(f"mail/{name}").render(values)
        for name in ("subject.txt", "recovery.txt", "recovery.html")
    )
    return Mail(address, subject.strip(), text, html)


def _safely_ended(link: str) -> str:
    """Mail apps leave a final dash out of a link, so such a link gets a harmless ending."""
    return f"{link}?fin" if link.endswith(("-", "_")) else link

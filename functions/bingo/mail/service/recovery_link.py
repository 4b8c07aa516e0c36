"""The link in a recovery mail, and the cards that it opens.

The mail service keeps what it sends, so the link holds no card's key, and it expires. Its token is the time
at which it was made, the mailbox, and a signature of both. Nothing is stored for it.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bingo.cards.model import Card, find_card
from bingo.common.keys import same_secret
from bingo.context import Context
from bingo.errors import Refusal
from bingo.mail.model import pointers_after

LINK_HOURS = 24
_EPOCH = datetime.fromtimestamp(0, UTC)
_MILLISECOND = timedelta(milliseconds=1)
_TIME_DIGITS, _SIGNATURE_DIGITS = 12, 32


class Link(NamedTuple):
    mailbox: str
    made_at: datetime


def url_of(ctx: Context, link: Link) -> str:
    claim = f"{(link.made_at - _EPOCH) // _MILLISECOND:0{_TIME_DIGITS}x}{link.mailbox}"
    return f"{ctx.site_url}/recuperar?t={_signed(ctx, claim)}"


def read_token(ctx: Context, token: str) -> Link:
    claim = token[:-_SIGNATURE_DIGITS]
    if not (token.isascii() and same_secret(token, _signed(ctx, claim))):
        raise Refusal("forbidden", "Este enlace ha llegado cortado o mal copiado.")
    link = Link(claim[_TIME_DIGITS:], _EPOCH + int(claim[:_TIME_DIGITS], 16) * _MILLISECOND)
    if ctx.now() >= link.made_at + timedelta(hours=LINK_HOURS):
        raise Refusal("expired", f"Este enlace ha caducado: solo vale {LINK_HOURS} horas.")
    return link


def cards_of(ctx: Context, link: Link, after: str = "") -> Iterator[Card]:
    """The address's cards whose id comes after `after`, in that order.

    An expired card is listed while it holds a seat, since it is its member's way back into the group. A card
    whose key was replaced after the link was made is not, since the link may be what got out.
    """
    now = ctx.now()
    for pointer in pointers_after(ctx, link.mailbox, after):
        card = None if pointer.is_gone(now) else find_card(ctx, pointer.card_id)
        if card is None or card.mailbox != link.mailbox or (card.is_expired(now) and not card.seat):
            continue
        if card.key_replaced_at is None or card.key_replaced_at <= link.made_at:
            yield card


def _signed(ctx: Context, claim: str) -> str:
    """The signature is in hexadecimal, because mail apps leave a final dash out of a link."""
    return claim + ctx.keys.digest("recovery", claim).hex()[:_SIGNATURE_DIGITS]

"""What the link in a recovery mail opens."""

from itertools import islice
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from bingo import limits
from bingo.cards.model import card_secret
from bingo.cards.views import CardView
from bingo.common.ids import ALPHABET
from bingo.http.request import Request, Schema
from bingo.http.routing import Api, Routes
from bingo.mail.service.recovery_link import cards_of, read_token

route = Routes()

PAGE = 100


class RecoveryToken(Schema, frozen=True):
    token: str
    next: Annotated[str, Meta(pattern=f"^[{ALPHABET}]{{8}}$")] | None = None


class RecoveredCards(Schema, frozen=True):
    cards: list[CardView]
    next: str | None


@route(
    "POST",
    "/api/recover/cards",
    Api("recovery.cards", RecoveryToken, RecoveredCards, refuses=("expired",)),
    lane="setup",
    limit=limits.RECOVERED_PAGES,
)
def recovered_cards(request: Request) -> RecoveredCards:
    """List an address's cards, each with its `secret`. Send `next` back for more, until it is null."""
    ctx, sent = request.ctx, request.body(RecoveryToken)
    cards = cards_of(ctx, read_token(ctx, sent.token), sent.next or "")
    page = [
        replace(CardView.in_full(ctx, card), secret=card_secret(ctx, card)) for card in islice(cards, PAGE)
    ]
    return RecoveredCards(page, page[-1].id if any(cards) else None)

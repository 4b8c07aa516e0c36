"""Replacing a card's secret, for a player whose private link has got out."""

from msgspec.structs import replace

from bingo.cards.model import Card, card_required, card_secret, find_card, wrong_card_secret
from bingo.cards.service import save_card
from bingo.common.new_keys import next_nonce
from bingo.context import Context
from bingo.store.retry import retrying


def replace_key(ctx: Context, card_id: str, secret: str | None, request_id: str) -> Card:
    """The email link goes too: whoever had the old secret may have linked their own address."""

    def attempt() -> Card:
        card = card_required(find_card(ctx, card_id))
        nonce = next_nonce(
            ctx.keys, nonce=card.nonce, secret=card_secret(ctx, card), offered=secret, request_id=request_id
        )
        if nonce is None:
            raise wrong_card_secret()
        if nonce == card.nonce:
            return card
        rekeyed = replace(card, nonce=nonce, key_replaced_at=ctx.now(), mailbox=None, consented_at=None)
        return save_card(ctx, card, rekeyed)

    return retrying(attempt)

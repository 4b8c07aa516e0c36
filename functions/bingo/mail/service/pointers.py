"""Keeps an address's pointer to a card in step with the card."""

from msgspec.structs import replace

from bingo.cards.model import Card
from bingo.context import Context
from bingo.mail.model import Pointer
from bingo.store.records import delete, put
from bingo.store.table import Change


def changes_for(ctx: Context, before: Card, after: Card | None) -> list[Change]:
    """What must be committed along with a change to a card. `after` is None if the card is being deleted."""
    old, new = pointer_to(before), after and pointer_to(after)
    if old == new:
        return []
    stored = old and ctx.store.get(Pointer, old.key)
    if stored and new and stored.key == new.key:
        return [put(replace(new, version=stored.version))]
    return [*([delete(stored)] if stored else []), *([put(new)] if new else [])]


def pointer_to(card: Card) -> Pointer | None:
    if card.mailbox is None:
        return None
    return Pointer(
        mailbox=card.mailbox,
        card_id=card.id,
        created_at=card.created_at,
        expires_at=card.expires_at,
        completed_at=card.completed_at,
        held_until=card.kept_until if card.seat or card.held_until else None,
    )

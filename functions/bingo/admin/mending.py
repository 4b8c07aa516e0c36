"""Finds and mends records that don't fit together, as in an export of DynamoDB that was made during writes.

Each repair is conditional on what it read, so the site can be live meanwhile. A record that has expired is
left to its TTL, since the others of its set may have been deleted first.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from bingo.cards.model import Card, card_key
from bingo.context import Context
from bingo.games.model.game import game_key
from bingo.games.service import mending as games
from bingo.groups.model.records import Seat, group_key
from bingo.groups.service import mending as groups
from bingo.mail.model import Pointer, mailbox_key
from bingo.mail.service.pointers import pointer_to
from bingo.store.records import Partition, Repair, delete, put, unchanged
from bingo.store.retry import retrying
from bingo.store.table import Check

_GAMES, _GROUPS = game_key("").pk, group_key("").pk


def mend(ctx: Context) -> Iterator[str]:
    """Says what it has mended, as it goes."""
    group_ids = set()
    for pk, items in groupby(ctx.store.scan(), lambda item: item.key.pk):
        if pk.startswith(_GAMES):
            yield from _repaired(ctx, partial(games.next_repair, ctx, pk.removeprefix(_GAMES)))
            continue
        found = Partition(list(items))
        links = {(card.mailbox, card.id) for card in found.all(Card) if card.mailbox}
        for mailbox, card_id in links | {(each.mailbox, each.card_id) for each in found.all(Pointer)}:
            yield from _repaired(ctx, partial(_email_link, ctx, mailbox, card_id))
        for card in (card for card in found.all(Card) if card.seat):
            yield from _repaired(ctx, partial(groups.card_repair, ctx, card.id))
        if pk.startswith(_GROUPS):
            group_ids.add(pk.removeprefix(_GROUPS))
    for group_id in sorted(group_ids):
        for seat in ctx.store.partition(group_key(group_id).pk).all(Seat):
            yield from _repaired(ctx, partial(groups.seat_repair, ctx, seat.ref))
        yield from _repaired(ctx, partial(groups.group_repair, ctx, group_id))


def _repaired(ctx: Context, next_repair: Callable[[], Repair | None]) -> Iterator[str]:
    def attempt() -> str | None:
        if (repair := next_repair()) is None:
            return None
        ctx.store.commit(*repair.changes)
        return repair.finding

    return iter(partial(retrying, attempt), None)


def _email_link(ctx: Context, mailbox: str, card_id: str) -> Repair | None:
    """The card says which address it is linked to, and that address's pointer follows it."""
    card = ctx.store.get(Card, card_key(card_id))
    stored = ctx.store.get(Pointer, mailbox_key(mailbox, f"card#{card_id}"))
    guard = unchanged(card) if card else Check(card_key(card_id), None)
    if card and card.mailbox == mailbox and (wanted := pointer_to(card)):
        wanted = replace(wanted, version=stored and stored.version)
        if wanted != stored and not wanted.is_gone(ctx.now()):
            return Repair(
                f"card {card_id} was missing or out of date under its email address.", put(wanted), guard
            )
    elif stored and not stored.is_gone(ctx.now()):
        return Repair(
            f"an email address listed card {card_id}, which isn't linked to it.", delete(stored), guard
        )
    return None

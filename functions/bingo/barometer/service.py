"""Working the barometer out, on a schedule, and reading it. No request counts anything."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

import msgspec

from bingo.barometer import rules
from bingo.barometer.model import LATEST, PARTITION, Barometer, KeptMonth, Latest, month_key
from bingo.barometer.rules import MarkedCard
from bingo.cards.model import card_key
from bingo.common.expiry import months_later
from bingo.common.pool import Situation
from bingo.errors import Refusal
from bingo.store.records import Store, decode, put
from bingo.store.retry import retrying
from bingo.store.table import Item


def latest(store: Store) -> Latest | None:
    return store.get(Latest, LATEST, eventual=True)


def of_month(store: Store, month: str) -> Barometer:
    if not re.fullmatch(rules.MONTH, month):
        raise Refusal("invalid", "El mes se escribe con su año delante, así: 2027-01.")
    if kept := store.get(KeptMonth, month_key(month), eventual=True):
        return kept
    raise Refusal("not_found", "No consta ningún barómetro de ese mes.")


def stored_cards(store: Store) -> Iterator[MarkedCard]:
    return map(msgspec.json.Decoder(MarkedCard).decode, store.skim(card_key("").pk))


def refresh(store: Store, cards: Iterable[MarkedCard], pool: Sequence[Situation], now: datetime) -> Latest:
    """Count the cards as of `now`, and store the result as the latest and as its month's."""
    found = rules.count(cards, pool, now)._asdict()

    def attempt() -> Latest:
        stored = store.partition(PARTITION)
        kept = {each.month: each for each in stored.all(KeptMonth)}
        month, changes = rules.month_of(now), []
        if not _is_closed(kept, now, found["cards"]):
            kept[month] = KeptMonth(at=now, **found, version=kept[month].version if month in kept else None)
            changes.append(put(kept[month]))
        months = sorted((name for name, each in kept.items() if each.troubles and name < month), reverse=True)
        before = stored.one(Latest)
        fresh = Latest(at=now, **found, months=months, version=before.version if before else None)
        return store.save(fresh, *changes)

    return retrying(attempt)


def survivor(stored: Item, imported: Item) -> Item | None:
    """Which of two barometers an import keeps: the later, unless only the other has figures.

    A store writes its own as soon as it is served, which mustn't stop an import. None for any other record.
    """
    if stored.key.pk != PARTITION:
        return None
    own, other = decode(Barometer, stored), decode(Barometer, imported)
    return stored if (bool(own.troubles), own.at) > (bool(other.troubles), other.at) else imported


def _is_closed(kept: dict[str, KeptMonth], now: datetime, cards: int) -> bool:
    """Whether a count would spoil its month, because the clock has been set back.

    If the next month is kept already, the clock is either behind now or was ahead then. Behind, it finds
    fewer cards than the month had, since they have expired and gone.
    """
    this, following = kept.get(rules.month_of(now)), rules.month_of(months_later(now, 1))
    return this is not None and (now < this.at or (following in kept and cards < this.cards))

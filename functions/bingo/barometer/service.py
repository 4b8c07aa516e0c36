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
from bingo.store.records import Store, put
from bingo.store.retry import retrying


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
        if not _is_closed(kept, now):
            kept[month] = KeptMonth(at=now, **found, version=kept[month].version if month in kept else None)
            changes.append(put(kept[month]))
        months = sorted(
            (name for name, each in kept.items() if each.troubles and name <= month), reverse=True
        )
        before = stored.one(Latest)
        fresh = Latest(at=now, **found, months=months, version=before.version if before else None)
        return store.save(fresh, *changes)

    return retrying(attempt)


def _is_closed(kept: dict[str, KeptMonth], now: datetime) -> bool:
    """Whether what is kept shows that `now` has already gone by, as it does when a clock is set back."""
    this, following = kept.get(rules.month_of(now)), kept.get(rules.month_of(months_later(now, 1)))
    return bool((this and this.at > now) or (following and following.cards))

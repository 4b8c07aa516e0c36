"""What every service is handed: the store, the keys, the clock and the rest of the outside world."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from bingo.common.ids import base32
from bingo.common.keys import Keys
from bingo.common.mailer import Mailer
from bingo.common.names import BlockedWords
from bingo.common.pool import Situation
from bingo.store.memory_counters import MemoryCounters
from bingo.store.records import Store


def system_clock() -> datetime:
    now = datetime.now(UTC)
    return now.replace(microsecond=now.microsecond // 1000 * 1000)  # Browsers keep milliseconds.


@dataclass(frozen=True)
class Context:
    store: Store
    keys: Keys
    pool: Sequence[Situation]
    site_url: str
    blocked_words: BlockedWords = field(default_factory=BlockedWords)
    mailer: Mailer | None = None
    rate_limits: bool = True
    now: Callable[[], datetime] = system_clock
    counters: MemoryCounters = field(default_factory=MemoryCounters)


def new_id() -> str:
    return base32(secrets.token_bytes(5))


def new_nonce() -> str:
    """A record stores this instead of its secret, which is derived from it and the server secret."""
    return secrets.token_urlsafe(12)

"""What every feature is handed: the store, the keys, the clock and the rest of the outside world."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from bingo.features.mail import Mailer
from bingo.rules.ids import base32
from bingo.rules.keys import Keys
from bingo.rules.pool import Situation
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
    mailer: Mailer | None = None
    rate_limits: bool = True
    now: Callable[[], datetime] = system_clock


def new_id() -> str:
    return base32(secrets.token_bytes(5))


def new_nonce() -> str:
    """Goes in a record; with the server secret it gives the record's secret, and alone it gives nothing."""
    return secrets.token_urlsafe(12)

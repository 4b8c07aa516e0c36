"""A store keeps its server secret's fingerprint, since no link or label would work with another secret."""

from typing import ClassVar

from bingo.errors import SetupError
from bingo.store.records import Record, Store
from bingo.store.retry import retrying
from bingo.store.table import Key

KEY = Key("meta", "fingerprint")


class Fingerprint(Record, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "fingerprint"

    value: str

    @property
    def key(self) -> Key:
        return KEY


def stamp(store: Store, fingerprint: str) -> None:
    """Stamp a new store with the secret's fingerprint, or refuse one that bears another."""
    stored = retrying(lambda: store.get(Fingerprint, KEY) or store.save(Fingerprint(value=fingerprint)))
    require_same(stored.value, fingerprint)


def verify(store: Store, fingerprint: str) -> None:
    """Like `stamp`, but it writes nothing."""
    if stored := store.get(Fingerprint, KEY):
        require_same(stored.value, fingerprint)


def require_same(of_data: str, of_secret: str) -> None:
    if of_data != of_secret:
        raise SetupError(
            f"This data belongs to another server secret (fingerprint {of_data}, not {of_secret}). "
            "Set BINGO_SECRET to the one it was made with."
        )

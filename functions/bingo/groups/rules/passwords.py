"""Group passwords."""

import hashlib
import hmac
import unicodedata

from bingo.common.text import bounded, measured
from bingo.definitions import LIMITS
from bingo.errors import Refusal

SALT_BYTES = 16


def read_password(typed: str) -> str:
    return measured(
        _tidied(typed), "La contraseña", least=LIMITS.shortest_password, most=LIMITS.longest_password
    )


def hash_password(group_id: str, password: str, salt: bytes) -> bytes:
    """The salt, then the hash. Slow on purpose: call it outside any retry loop."""
    return salt + hashlib.scrypt(f"{group_id}:{password}".encode(), salt=salt, n=2**14, r=8, p=5, dklen=32)


def is_password(group_id: str, typed: str, stored: bytes) -> bool:
    try:
        password = _tidied(typed)
    except Refusal:
        return False
    return hmac.compare_digest(hash_password(group_id, password, stored[:SALT_BYTES]), stored)


def _tidied(typed: str) -> str:
    return unicodedata.normalize("NFC", bounded(typed, "La contraseña", most=LIMITS.longest_password)).strip()

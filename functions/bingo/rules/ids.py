"""Ids and codes in Crockford's base 32, read the way people type them."""

import re

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
LOOK_ALIKES = str.maketrans("oil", "011")
_ID = re.compile(f"[{ALPHABET}]{{8}}")


def base32(five_bytes: bytes) -> str:
    number = int.from_bytes(five_bytes, "big")
    return "".join(ALPHABET[number >> shift & 31] for shift in range(35, -1, -5))


def read_id(typed: str) -> str | None:
    """The id in its stored form, or None if it is malformed."""
    folded = typed.lower().translate(LOOK_ALIKES)
    return folded if typed.isascii() and _ID.fullmatch(folded) else None


def read_serial(typed: str) -> str | None:
    """Takes the id as a diploma prints it, too: with its «N.º», its dash or its whole link."""
    last_part = typed.strip().rstrip("/").rpartition("/")[2]
    return read_id(re.sub(r"^n\.?[º°]|[\s\u2010-\u2015-]", "", last_part, flags=re.IGNORECASE))


def serial(card_id: str) -> str:
    """An id as it is printed: `7KQ3-M9XA`."""
    return f"{card_id[:4]}-{card_id[4:]}".upper()

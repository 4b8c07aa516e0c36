"""Ids and codes in Crockford's base 32, read the way people type them."""

import re
import unicodedata

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
LOOK_ALIKES = str.maketrans("oil", "011")
_ID = re.compile(f"[{ALPHABET}]{{8}}")

MOST_CANDIDATES = 5
_LONGEST_SEARCHED = 2000
_IN_A_LINK = re.compile(r"(?:/[vc]/|[#?&](?:card|id)=)([0-9a-z]{4}-?[0-9a-z]{4})(?![0-9a-z])", re.I)
# Two words of four or one of eight. It looks ahead, so that pairs may overlap.
_IN_WORDS = re.compile(r"(?<![0-9a-zà-ÿ])(?=([0-9a-z]{4}[\W_]{0,3}[0-9a-z]{4})(?![0-9a-zà-ÿ]))", re.I)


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


def serials_in(copied: str) -> list[str]:
    """The ids that a copied text may hold, the likeliest first. Many ordinary words have the form of one."""
    plain = unicodedata.normalize("NFKC", copied[:_LONGEST_SEARCHED].replace("º", "°"))
    text = "".join(each for each in plain if unicodedata.category(each) != "Cf")
    written = (*_IN_A_LINK.findall(text), *sorted(_IN_WORDS.findall(text), key=_unlikeness))
    found = (*(read_id(re.sub(r"[\W_]", "", each)) for each in written), read_serial(text))
    return list(dict.fromkeys(filter(None, found)))[:MOST_CANDIDATES]


def _unlikeness(written: str) -> tuple[bool, ...]:
    """Nearly every serial has a digit, and a printed one is in capitals, with a dash."""
    return not re.search("[0-9]", written), written != written.upper(), "-" not in written, len(written) == 8


def serial(card_id: str) -> str:
    """An id as it is printed: `7KQ3-M9XA`."""
    return f"{card_id[:4]}-{card_id[4:]}".upper()

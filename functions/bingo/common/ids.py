"""Ids and codes in Crockford's base 32, read the way people type them."""

import re
import unicodedata
from urllib.parse import unquote

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
LOOK_ALIKES = str.maketrans("oil", "011")
_ID = re.compile(f"[{ALPHABET}]{{8}}")
MEMBER_ID = "m[0-9]{1,4}-[0-9a-f]{12}"  # A group's member. It is too long to pass for a card's id.

MOST_CANDIDATES = 5
_LONGEST_SEARCHED = 2000
_IN_A_LINK = re.compile(r"(?:/[vc]/|[#?&](?:card|id)=)([0-9a-z]{4}-?[0-9a-z]{4})(?![0-9a-z])", re.I)
_IN_WORDS = re.compile(
    r"""(?<![0-9a-zà-ÿ])
    (?:no(?=\w{4}-|\w{0,7}\d))?  # «N.º» as a camera reads it, stuck to what looks like a serial.
    # Two words of four or one of eight. It looks ahead, so that pairs may overlap.
    (?=([0-9a-z]{4}[\W_]{0,3}[0-9a-z]{4})(?![0-9a-zà-ÿ]))""",
    re.I | re.X,
)


def base32(five_bytes: bytes) -> str:
    number = int.from_bytes(five_bytes, "big")
    return "".join(ALPHABET[number >> shift & 31] for shift in range(35, -1, -5))


def read_id(typed: str) -> str | None:
    """The id in its stored form, or None if it is malformed."""
    folded = typed.lower().translate(LOOK_ALIKES)
    return folded if typed.isascii() and _ID.fullmatch(folded) else None


def is_member_id(text: str) -> bool:
    return re.fullmatch(MEMBER_ID, text) is not None


def read_serial(typed: str) -> str | None:
    """Takes the id as a diploma prints it, too: with its «N.º», its dash or its whole link."""
    last_part = typed.strip().rstrip("/").rpartition("/")[2]
    return read_id(re.sub(r"^n\.?[º°]|[\s\u2010-\u2015-]", "", last_part, flags=re.IGNORECASE))


def serials_in(copied: str) -> list[str]:
    """The ids that a copied text may hold, the likeliest first. Many ordinary words have the form of one."""
    # A social network wraps a link in one of its own, and a mail service may wrap that one.
    unwrapped = unquote(unquote(copied[:_LONGEST_SEARCHED]))
    plain = unicodedata.normalize("NFKC", unwrapped.replace("º", "°"))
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

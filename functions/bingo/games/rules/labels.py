"""A card's label, such as `42-7KQ3-M9XA`. tests/cases/labels.json holds the browser to the same rules."""

import re
import unicodedata
from typing import NamedTuple

from bingo.common import ids
from bingo.common.keys import Keys
from bingo.definitions import LIMITS
from bingo.errors import Refusal

_SERIAL = re.compile(r"0*([1-9][0-9]*)")
_OTHER_SEPARATORS = "\t\n\v\f\r\x85\u2212"


class Label(NamedTuple):
    serial: int
    code: str  # In an id's stored form.

    def __str__(self) -> str:
        return f"{self.serial}-{ids.serial(self.code)}"


def label_of(keys: Keys, game_id: str, serial: int) -> Label:
    return Label(serial, ids.base32(keys.digest("label", f"{game_id}:{serial}")[:5]))


def read_label(typed: str) -> Label:
    """Any case, any dash or space between the parts, and O, I and L for the digits they look like."""
    if len(typed.encode(errors="replace")) > LIMITS.typed_label_bytes:
        raise _malformed()
    spaced = "".join(" " if _separates(character) else character for character in typed)
    first, _, rest = spaced.strip(" ").partition(" ")
    serial = _SERIAL.fullmatch(first.lower().translate(ids.LOOK_ALIKES))
    code = ids.read_id(rest.replace(" ", ""))
    if not (serial and code):
        raise _malformed()
    return Label(int(serial[1]), code)


def _separates(character: str) -> bool:
    return character in _OTHER_SEPARATORS or unicodedata.category(character) in ("Zs", "Zl", "Zp", "Pd")


def _malformed() -> Refusal:
    message = "El código está mal escrito: es el número del cartón y ocho caracteres, como 42-7KQ3-M9XA."
    return Refusal("bad_label", message)

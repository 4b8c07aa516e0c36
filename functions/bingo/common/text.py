"""Text that people type: cleaned one way everywhere, and refused rather than cut."""

import re
import unicodedata

from bingo.errors import Refusal

# Controls that are not white space, direction marks and overrides, and the byte-order mark.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")

# Not format characters, yet they show nothing: fillers, variation selectors and the blank braille cell.
_EMPTY_GLYPH = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U0001d159\U000e0000-\U000e0fff]"
)

# Cleaning shortens a text, but normalising is quadratic in a run of combining marks, so it has a bound too.
_RAW_ALLOWANCE = 1000


def without_controls(typed: str) -> str:
    return _INVISIBLE.sub("", typed)


def clean(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", without_controls(typed)).split())


def visible(text: str) -> str:
    """Without what shows nothing. Such characters stay in a stored text, since some of them join emoji."""
    shown = (each for each in _EMPTY_GLYPH.sub("", text) if unicodedata.category(each) != "Cf")
    return " ".join("".join(shown).split())


def as_seen(name: str) -> str:
    """Equal for names that differ only in case, or in characters that show nothing."""
    return unicodedata.normalize("NFC", visible(name).casefold())


def is_blank(text: str) -> bool:
    return all(each.isspace() or unicodedata.category(each) == "Cf" for each in _EMPTY_GLYPH.sub("", text))


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit()


def bounded(typed: str, what: str, *, most: int) -> str:
    """Refuse on its raw length a field that is far too long, before any work is spent on it."""
    if len(typed.strip()) > most + _RAW_ALLOWANCE:
        raise _too_long(what, most, len(typed))
    return typed


def typed_text(typed: str, what: str, *, least: int = 1, most: int) -> str:
    """Clean and measure a field. `what` opens the refusal's sentence: «El alias»."""
    return measured(clean(bounded(typed, what, most=most)), what, least=least, most=most)


def measured(text: str, what: str, *, least: int, most: int) -> str:
    if _SURROGATE.search(text):
        raise Refusal("invalid", f"{what} contiene un carácter incompleto. Bórralo y vuelve a escribirlo.")
    if len(text) > most:
        raise _too_long(what, most, len(text))
    if len(text) < least or (least == 1 and is_blank(text)):
        needs = "no puede quedar en blanco" if least == 1 else f"necesita al menos {least} caracteres"
        raise Refusal("invalid", f"{what} {needs}.")
    return text


def optional_text(typed: str, what: str, *, most: int) -> str | None:
    """Like `typed_text`, but a blank field is None."""
    text = typed_text(typed, what, least=0, most=most)
    return None if is_blank(text) else text


def _too_long(what: str, most: int, length: int) -> Refusal:
    return Refusal("invalid", f"{what} admite {most} caracteres como mucho y tiene {length}.")

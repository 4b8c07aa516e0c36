"""Text that people type: cleaned one way everywhere, and refused rather than cut."""

import re
import unicodedata

from bingo.errors import Refusal

# Controls that are not white space, direction marks and overrides, and the byte-order mark.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")

MAX_NICK = 32


def clean(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", typed)).split())


def is_blank(text: str) -> bool:
    """Zero-width characters stay in a text, since they join emoji, but alone they show nothing."""
    return all(unicodedata.category(character) in ("Cf", "Zs") for character in text)


def typed_text(typed: str, what: str, *, least: int = 1, most: int) -> str:
    """Clean and measure a field. `what` opens the refusal's sentence: «El alias»."""
    return measured(clean(typed), what, least=least, most=most)


def measured(text: str, what: str, *, least: int, most: int) -> str:
    if _SURROGATE.search(text):
        raise Refusal("invalid", f"{what} contiene un carácter incompleto. Bórralo y vuelve a escribirlo.")
    if len(text) > most:
        raise Refusal("invalid", f"{what} admite {most} caracteres como mucho y tiene {len(text)}.")
    if len(text) < least or (least == 1 and is_blank(text)):
        needs = "no puede quedar en blanco" if least == 1 else f"necesita al menos {least} caracteres"
        raise Refusal("invalid", f"{what} {needs}.")
    return text


def read_nick(typed: str) -> str | None:
    """A blank nick is no nick."""
    return typed_text(typed, "El nombre", least=0, most=MAX_NICK) or None

"""Which font draws each character on paper, and how wide. Sizes here are for type of one point."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase.ttfonts import TTFontFile

from bingo.press.lettering import FALLBACKS, FONTS, SANS

_MAX_LISTED = 12


class Glyphs(NamedTuple):
    face: str
    shown: str
    width: float


@cache
def font_file(face: str) -> TTFontFile:
    return TTFontFile(str(FONTS / f"{face}.ttf"))


def width_of(text: str, face: str) -> float:
    return sum(_glyphs(character, face).width for character in text)


def runs(text: str, face: str) -> list[tuple[str, str]]:
    """Each is a face and the characters that it draws."""
    chosen = groupby((_glyphs(character, face) for character in text), lambda each: each.face)
    return [(name, "".join(each.shown for each in run)) for name, run in chosen]


def undrawable_note(text: str) -> str | None:
    """A Spanish sentence that lists the characters which no font has, if there are any."""
    lacking = [each for each in dict.fromkeys(text) if _find(each, SANS) is None]
    if not lacking:
        return None
    listed = " ".join(lacking[:_MAX_LISTED]) + ("…" if len(lacking) > _MAX_LISTED else "")
    return f"La imprenta no tiene estos caracteres, y en el PDF saldrán como «?»: {listed}."


@lru_cache(maxsize=8192)
def _glyphs(character: str, face: str) -> Glyphs:
    # A browser may well have the character, so it keeps a full em of room.
    return _find(character, face) or Glyphs(face, "?", 1)


def _find(character: str, face: str) -> Glyphs | None:
    if _has_no_shape(character):
        return Glyphs(face, "", 0)
    if unicodedata.bidirectional(character) in ("R", "AL"):  # It would come out backwards.
        return None
    if "\U0001f1e6" <= character <= "\U0001f1ff":  # Half a flag: its country's letter.
        character = chr(ord(character) - 0x1F1E6 + ord("A"))
    for shown in (character, unicodedata.normalize("NFKC", character)):
        for candidate in (face, *FALLBACKS):
            font = font_file(candidate)
            if all(font.charToGlyph.get(ord(each)) for each in shown):
                return Glyphs(candidate, shown, sum(font.charWidths[ord(each)] for each in shown) / 1000)
    return None


def _has_no_shape(character: str) -> bool:
    """Joiners, variation selectors and skin tones."""
    modifier = "\ufe00" <= character <= "\ufe0f" or "\U0001f3fb" <= character <= "\U0001f3ff"
    return modifier or unicodedata.category(character) == "Cf"

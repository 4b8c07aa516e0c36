"""Which font draws each character, and how wide, on pictures and on paper alike.

A character takes the first font that has it. Widths are for type of size 1.
"""

import json
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from reportlab.pdfbase.ttfonts import TTFontFile

from bingo.common.text import is_blank, visible
from bingo.paths import THEME

FONTS = THEME / "fonts"
SLAB = "AlfaSlabOne"
SANS, SANS_BOLD = "ArchivoNarrow-Medium", "ArchivoNarrow-Bold"
SERIF_BOLD, SERIF_ITALIC = "OldStandard-Bold", "OldStandard-Italic"
_EMOJI = "NotoEmoji"
FALLBACKS = (_EMOJI, "DejaVuSansCondensed")

_MAX_LISTED = 12
_PLAIN = re.compile("[ -~¡¿«»ªºáéíóúüñÁÉÍÓÚÜÑ]+")  # Every face has these.
_FLAG_HALF = "[\U0001f1e6-\U0001f1ff]"
_VARIANTS = "\ufe00-\ufe0f\U0001f3fb-\U0001f3ff"  # Selectors and skin tones. Emoji here have no colour.
_VARIANT = re.compile(f"[{_VARIANTS}]")
_SIGN = re.compile(
    f"{_FLAG_HALF}{{2}}|.(?:[\u0300-\u036f\u20e3\U000e0020-\U000e007f{_VARIANTS}]|\u200d\\S?)*", re.DOTALL
)
# Each joined emoji has a private code point in its font: see .tooling/emoji_sequences.py.
_JOINED = {typed: chr(code) for typed, code in json.loads((FONTS / f"{_EMOJI}.json").read_bytes()).items()}
_TYPED: dict[str, str] = {shown: typed for typed, shown in _JOINED.items()}


class Glyphs(NamedTuple):
    face: str
    shown: str
    width: float


@cache
def font_file(face: str) -> TTFontFile:
    return TTFontFile(str(FONTS / f"{face}.ttf"))


def signs(text: str) -> list[str]:
    """What a reader takes for one character each: a letter with its accents, a flag, a joined emoji."""
    return _SIGN.findall(text)


@lru_cache(maxsize=8192)
def width_of(text: str, face: str) -> float:
    return sum(each.width for each in _chosen(text, face))


def runs(text: str, face: str) -> list[tuple[str, str]]:
    """The text in runs that share a font. Each run is a face and the characters that it draws."""
    if _PLAIN.fullmatch(text):
        return [(face, text)]
    chosen = groupby(_chosen(text, face), lambda each: each.face)
    return [(name, "".join(each.shown for each in run)) for name, run in chosen]


def advance(shown: str, face: str) -> float:
    """The width of a run."""
    widths = font_file(face).charWidths
    return sum(map(widths.__getitem__, map(ord, shown))) / 1000


def as_typed(shown: str) -> str:
    """The emoji sequence that a private code point stands for. Any other character is itself."""
    return _TYPED.get(shown, shown)


def undrawable(text: str) -> Iterator[str]:
    """The characters that come out as «?», once each. Every part of a joined emoji can be drawn."""
    return (each for each in dict.fromkeys(text) if _find(each, SANS) is None)


def undrawable_note(text: str) -> str | None:
    """A Spanish sentence that lists the characters which no font has, if there are any."""
    if not (lacking := list(islice(undrawable(text), _MAX_LISTED + 1))):
        return None
    listed = " ".join(lacking[:_MAX_LISTED]) + ("…" if len(lacking) > _MAX_LISTED else "")
    return f"La imprenta no tiene estos caracteres, y en el PDF saldrán como «?»: {listed}."


def legible(name: str | None) -> str:
    """A name without what can't be drawn. Empty if that leaves no letter of it, or nothing to see."""
    if not name or is_blank(name):
        return ""
    if not (lacking := set(undrawable(name))):
        return name
    rest = " ".join("".join(sign if lacking.isdisjoint(sign) else " " for sign in signs(name)).split())
    return rest if any(map(str.isalpha, visible(rest))) else ""


def _chosen(text: str, face: str) -> list[Glyphs]:
    if _PLAIN.fullmatch(text):
        return [Glyphs(face, text, advance(text, face))]
    return [each for sign in signs(text) for each in _glyphs(sign, face) if each.shown]


def _glyphs(sign: str, face: str) -> list[Glyphs]:
    if len(sign) > 1 and (joined := _JOINED.get(_VARIANT.sub("", sign))):
        return [Glyphs(_EMOJI, joined, advance(joined, _EMOJI))]
    # The «?» gets a full em, since in an HTML print-out the browser may draw the real character.
    return [_find(each, face) or Glyphs(face, "?", 1) for each in sign]


@lru_cache(maxsize=16_384)
def _find(character: str, face: str) -> Glyphs | None:
    category = unicodedata.category(character)
    if category in ("Cf", "Me") or _VARIANT.match(character):
        return Glyphs(face, "", 0)
    # Nothing here joins letters or sets them from right to left, so these would come out backwards.
    if unicodedata.bidirectional(character) in ("R", "AL") or category == "Co":
        return None
    if is_blank(character):
        character = " "
    # Decorated letters, such as mathematical bold, fall back on their plain form.
    for shown in (character, unicodedata.normalize("NFKC", character)):
        for candidate in (face, *FALLBACKS):
            if all(map(font_file(candidate).charToGlyph.get, map(ord, shown))):
                return Glyphs(candidate, shown, advance(shown, candidate))
    return None

"""Text on pictures, in any script that people type: each character takes the first font that has it."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import Literal

from PIL import ImageDraw, ImageFont

from bingo.paths import THEME

FONTS = THEME / "fonts"
SLAB = "AlfaSlabOne"
SANS, SANS_BOLD = "ArchivoNarrow-Medium", "ArchivoNarrow-Bold"
SERIF_BOLD, SERIF_ITALIC = "OldStandard-Bold", "OldStandard-Italic"
FALLBACKS = ("NotoEmoji", "DejaVuSansCondensed")

_STAND_IN = "?"  # For a character that no font has, in place of an empty box.
_NEVER_ASSIGNED = "\U0010fffd"
_LEADING = 1.12


@lru_cache(maxsize=128)
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic engine needs no system library, so Lambda draws exactly what the tests saw.
    return ImageFont.truetype(FONTS / f"{face}.ttf", size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _length(text: str, face: str, size: int) -> float:
    return font(face, size).getlength(text)


@dataclass(frozen=True)
class Line:
    """One line of text at one size."""

    runs: list[tuple[str, str]]  # Each is a face and the characters it draws.
    size: int

    @classmethod
    def fitted(cls, text: str, face: str, size: int, width: float) -> "Line":
        """The text at `size`, or as much smaller as it takes to fit `width`."""
        runs = _runs(text, face)
        while size > 1 and (needed := cls(runs, size).width) > width:
            size = max(1, min(size - 1, int(size * width / needed)))
        return cls(runs, size)

    @property
    def width(self) -> float:
        return sum(_length(text, face, self.size) for face, text in self.runs)

    def draw(
        self,
        pen: ImageDraw.ImageDraw,
        at: tuple[float, float],
        colour: str | int,
        align: Literal["left", "centre", "right"] = "centre",
    ) -> None:
        """`at` is on the baseline."""
        x = at[0] - self.width * {"left": 0, "centre": 0.5, "right": 1}[align]
        for face, text in self.runs:
            pen.text((x, at[1]), text, fill=colour, font=font(face, self.size), anchor="ls")
            x += _length(text, face, self.size)


def paragraph(
    pen: ImageDraw.ImageDraw,
    text: str,
    face: str,
    size: int,
    centre: tuple[float, float],
    box: tuple[float, float],
    colour: str,
) -> None:
    """Centred lines, at `size` or as much smaller as it takes to fit the box."""
    while len(lines := _wrapped(text, face, size, box[0])) * size * _LEADING > box[1] and size > 1:
        size -= 1
    first = centre[1] - (len(lines) - 1) * size * _LEADING / 2 + size * 0.34
    for number, line in enumerate(lines):
        Line.fitted(line, face, size, box[0]).draw(pen, (centre[0], first + number * size * _LEADING), colour)


def _wrapped(text: str, face: str, size: int, width: float) -> list[str]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and Line(_runs(f"{lines[-1]} {word}", face), size).width <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _runs(text: str, face: str) -> list[tuple[str, str]]:
    chosen = [_choose(character, face) for character in text if not _only_modifies(character)]
    return [(name, "".join(each[1] for each in run)) for name, run in groupby(chosen, lambda each: each[0])]


def _only_modifies(character: str) -> bool:
    """Joiners, variation selectors and skin tones have no shape of their own in one ink."""
    return (
        unicodedata.category(character) == "Cf"
        or "\ufe00" <= character <= "\ufe0f"
        or "\U0001f3fb" <= character <= "\U0001f3ff"
    )


@lru_cache(maxsize=4096)
def _choose(character: str, face: str) -> tuple[str, str]:
    if "\U0001f1e6" <= character <= "\U0001f1ff":  # Half a flag: its country's letter.
        return face, chr(ord(character) - 0x1F1E6 + ord("A"))
    # Decorated letters, such as mathematical bold, fall back on their plain form.
    for shown in (character, unicodedata.normalize("NFKC", character)):
        for candidate in (face, *FALLBACKS):
            if all(_shape(each, candidate) != _missing_shape(candidate) for each in shown):
                return candidate, shown
    return face, _STAND_IN


@cache
def _missing_shape(face: str) -> tuple[float, bytes]:
    return _shape(_NEVER_ASSIGNED, face)


def _shape(character: str, face: str) -> tuple[float, bytes]:
    return font(face, 24).getlength(character), bytes(font(face, 24).getmask(character))

"""Text on pictures. Rasterising a glyph is slow and pasting it is quick, so each is rasterised once."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from bingo.render.fonts import (
    FONTS,
    advance,
    runs,
)
from bingo.render.typesetting import Box, phrase

_PHASES = 3  # A glyph may start at any third of a pixel.


@lru_cache(maxsize=128)
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic engine needs no system library, so Lambda draws exactly what the tests saw.
    return ImageFont.truetype(FONTS / f"{face}.ttf", size, layout_engine=ImageFont.Layout.BASIC)


@dataclass(frozen=True)
class Line:
    """One line of text at one size."""

    runs: list[tuple[str, str]]  # Each is a face and the characters it draws.
    size: int

    @classmethod
    def fitted(cls, text: str, face: str, size: int, width: float) -> "Line":
        """The text at `size`, or as much smaller as it takes to fit `width`."""
        line = cls(runs(text, face), size)
        return line if line.width <= width else cls(line.runs, max(1, int(size * width / line.width)))

    @property
    def width(self) -> float:
        return self.size * sum(advance(shown, face) for face, shown in self.runs)

    def draw(
        self,
        pen: ImageDraw.ImageDraw,
        at: tuple[float, float],
        colour: str | int,
        align: Literal["left", "centre", "right"] = "centre",
    ) -> None:
        """`at` is on the baseline."""
        x, y = at[0] - self.width * {"left": 0, "centre": 0.5, "right": 1}[align], round(at[1])
        for face, shown in self.runs:
            for character in shown:
                column, phase = divmod(round(x * _PHASES), _PHASES)
                mask, left, top, width = _glyph(character, face, self.size, phase)
                if character != " ":
                    pen.bitmap((column + left, y + top), mask, colour)
                x += width


def paragraph(
    pen: ImageDraw.ImageDraw,
    text: str,
    face: str,
    size: int,
    centre: tuple[float, float],
    box: tuple[float, float],
    colour: str | int,
) -> None:
    """Centred lines of similar length, at `size` or as much smaller as it takes to fit the box."""
    room = Box(centre[0] - box[0] / 2, centre[1] - box[1] / 2, *box)
    block = phrase(text, face, room, size, size * 0.6)
    for row in block.rows:
        Line(runs(row.text, face), int(block.size)).draw(pen, (centre[0], row.y), colour)


@lru_cache(maxsize=4096)
def _glyph(character: str, face: str, size: int, phase: int) -> tuple[Image.Image, int, int, float]:
    """The glyph's mask, its left and top offsets from the pen, and how far the pen then moves."""
    left, top, right, bottom = map(int, font(face, size).getbbox(character, anchor="ls"))
    left = min(left, 0)  # Pillow misplaces a glyph whose start is negative.
    mask = Image.new("L", (right - left + 1, bottom - top + 1))
    ImageDraw.Draw(mask).text((phase / _PHASES - left, -top), character, 255, font(face, size), "ls")
    return mask, left, top, size * advance(character, face)

"""Pictures are drawn in one channel, whose values are places on a ribbon of inks that blend into each other.

Blending two values blends their colours if they are neighbours on it. So red goes on paper, and green on
paper or on tint, with smooth edges and a third of the bytes to copy and compress. Anything else is drawn in
full colour once, and brought onto the ribbon by `as_shades`.
"""

from functools import cache
from itertools import pairwise

from PIL import Image, ImageColor

from bingo.press import picture

CELL, BLOT, RIM, SPARK = "#f3faee", "#f8aaa0", "#e4655b", "#fcb746"  # After theme/static/css/card.css.
RAY = "#17543f"

_RIBBON = (
    picture.RED, picture.PAPER, picture.INK, picture.TINT,
    CELL, picture.INK, BLOT, RIM, CELL, SPARK, picture.RED, picture.INK, SPARK, RAY, picture.INK,
)  # fmt: skip
_STEPS = 255 // (len(_RIBBON) - 1)

RED, PAPER, INK, TINT = (place * _STEPS for place in range(4))


def blank(size: tuple[int, int], shade: int) -> Image.Image:
    return Image.new("L", size, shade)


def as_shades(coloured: Image.Image) -> Image.Image:
    indexed = coloured.quantize(palette=_palette(), dither=Image.Dither.NONE)
    return Image.frombytes("L", indexed.size, indexed.tobytes())


def developed(sheet: Image.Image) -> bytes:
    """The PNG. It gives the sheet its palette."""
    sheet.putpalette(_colours())
    return picture.as_png(sheet)


@cache
def _colours() -> bytes:
    stops = [ImageColor.getrgb(colour) for colour in _RIBBON]
    blends = (
        start + (end - start) * step // _STEPS
        for stretch in pairwise(stops)
        for step in range(_STEPS)
        for start, end in zip(*stretch, strict=True)
    )
    return bytes([*blends, *stops[-1]])


@cache
def _palette() -> Image.Image:
    holder = Image.new("P", (1, 1))
    holder.putpalette(_colours())
    return holder

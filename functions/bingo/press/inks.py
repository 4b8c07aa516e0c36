"""Pictures are drawn in one channel, whose values are places on a ribbon of inks that blend into each other.

Blending two values blends their colours if they are neighbours on it. So shapes and letters have smooth
edges, with a third of the bytes to copy and compress, as long as each goes on a ground that is beside it.
Anything else is drawn in full colour once, and brought onto the ribbon by `as_shades`.
"""

from functools import cache
from itertools import pairwise

from PIL import Image, ImageColor

from bingo.press import picture

COLOURS = {  # After theme/static/css/card.css.
    "paper": picture.PAPER, "tint": picture.TINT, "ink": picture.INK, "red": picture.RED,
    "cell": "#f3faee", "blot": "#f8aaa0", "rim": "#e4655b", "spark": "#fcb746", "ray": "#17543f",
}  # fmt: skip
_RIBBON = (
    "spark",
    "red",
    "paper",
    "ink",
    "tint",
    "ray",
    "ink",
    "blot",
    "rim",
    "cell",
    "spark",
    "ink",
    "cell",
)
_STEPS = 255 // (len(_RIBBON) - 1)


def shades(*neighbours: str) -> range:
    """The values of these inks, where they follow each other on the ribbon."""
    first = next(at for at in range(len(_RIBBON)) if _RIBBON[at : at + len(neighbours)] == neighbours)
    return range(first * _STEPS, (first + len(neighbours)) * _STEPS, _STEPS)


RED, PAPER, INK, TINT = shades("red", "paper", "ink", "tint")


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
    stops = [ImageColor.getrgb(COLOURS[name]) for name in _RIBBON]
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

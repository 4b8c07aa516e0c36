"""Pictures are drawn in one channel, which takes a third of the bytes to copy and compress.

The channel's 256 values run along a gradient through the colours of `_GRADIENT`. Anti-aliasing averages two
values, which gives the right blend only if their colours are neighbours in that list. So a shape must be
drawn on a neighbouring colour. Anything else is drawn once in full colour, and converted by `as_shades`.
"""

from functools import cache
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageColor

COLOURS = {  # The same as the card's stylesheet.
    "paper": "#f7f1e1", "tint": "#d9ecd6", "ink": "#123f33", "red": "#b3201c",
    "cell": "#f3faee", "blot": "#f8aaa0", "rim": "#e4655b", "spark": "#fcb746", "ray": "#17543f",
}  # fmt: skip
_GRADIENT = (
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
_STEPS = 255 // (len(_GRADIENT) - 1)


def shades(*neighbours: str) -> range:
    """The values of these colours, where they follow each other in the gradient."""
    first = next(at for at in range(len(_GRADIENT)) if _GRADIENT[at : at + len(neighbours)] == neighbours)
    return range(first * _STEPS, (first + len(neighbours)) * _STEPS, _STEPS)


RED, PAPER, INK, TINT = shades("red", "paper", "ink", "tint")


def blank(size: tuple[int, int], shade: int) -> Image.Image:
    return Image.new("L", size, shade)


def as_shades(coloured: Image.Image) -> Image.Image:
    indexed = coloured.quantize(palette=_palette(), dither=Image.Dither.NONE)
    return Image.frombytes("L", indexed.size, indexed.tobytes())


def as_png(sheet: Image.Image) -> bytes:
    """This changes the sheet, by giving it the palette."""
    sheet.putpalette(_colours())
    file = BytesIO()
    sheet.save(file, "PNG", compress_level=2)
    return file.getvalue()


@cache
def _colours() -> bytes:
    stops = [ImageColor.getrgb(COLOURS[name]) for name in _GRADIENT]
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

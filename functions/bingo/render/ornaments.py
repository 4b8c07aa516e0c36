"""The pictures' decorations: the diploma's frame, rubber stamps, and the marks on a cell."""

import math
import random
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from bingo.render.fonts import SANS_BOLD, SLAB, signs, width_of
from bingo.render.lettering import Line
from bingo.render.typesetting import Box, Point

_OVERSAMPLE = 3  # Pillow's lines have hard edges, so they are drawn this much larger and reduced.
Emblem = tuple[Point, ...]  # An outline around the origin, one unit high.
BOLT: Emblem = ((0.12, -0.5), (-0.3, 0.08), (-0.03, 0.08), (-0.12, 0.5), (0.3, -0.1), (0.03, -0.1))
STAR: Emblem = tuple(
    (reach * math.sin(math.tau * step / 10), -reach * math.cos(math.tau * step / 10))
    for step, reach in enumerate((0.5, 0.2) * 5)
)


def frame(size: tuple[int, int], emblem: Emblem) -> Image.Image:
    """A mask: interlaced waves between rules, with the emblem in each corner."""
    width, height, margin, band = (
        size[0] * _OVERSAMPLE,
        size[1] * _OVERSAMPLE,
        22 * _OVERSAMPLE,
        34 * _OVERSAMPLE,
    )
    mask = Image.new("L", (width, height))
    pen = ImageDraw.Draw(mask)
    for inset, weight in ((margin, 3), (margin + band, 2), (margin + band + 7 * _OVERSAMPLE, 1)):
        pen.rectangle((inset, inset, width - inset, height - inset), outline=255, width=weight * _OVERSAMPLE)
    middle = margin + band // 2 + _OVERSAMPLE
    for length, across, upright in ((width, height, False), (height, width, True)):
        for axis in (middle, across - middle):
            for wave in _waves(margin + band, length - margin - band, axis, band * 0.36):
                pen.line([point[::-1] if upright else point for point in wave], fill=210, width=_OVERSAMPLE)
    for x in (middle, width - middle):
        for y in (middle, height - middle):
            half = band / 2 + _OVERSAMPLE
            pen.rectangle((x - half, y - half, x + half, y + half), fill=255)
            pen.polygon(placed(emblem, x, y, band * 0.8), fill=0)
    return mask.reduce(_OVERSAMPLE)


def seal(side: int, legend: str, emblem: Emblem) -> Image.Image:
    """A mask: a round rubber stamp, a little crooked and short of ink."""
    big = side * _OVERSAMPLE
    centre = big / 2
    mask = Image.new("L", (big, big))
    length, reach = width_of(legend, SANS_BOLD), big // 12
    size, along = int(big * min(1 / 8, 2.1 / length)), 0.0
    for sign in signs(legend):
        turn = (along + width_of(sign, SANS_BOLD) / 2) / length
        along += width_of(sign, SANS_BOLD)
        tile = Image.new("L", (2 * reach, 2 * reach))
        Line.fitted(sign, SANS_BOLD, size, tile.width).draw(
            ImageDraw.Draw(tile), (reach, reach + size * 0.35), 255
        )
        x, y = (round(centre - reach - big * 0.375 * axis(math.tau * turn)) for axis in (math.cos, math.sin))
        mask.paste(255, (x, y), tile.rotate(90 - 360 * turn, Image.Resampling.BILINEAR))
    pen = ImageDraw.Draw(mask)
    for radius, weight in ((0.49, 4), (0.455, 1), (0.295, 2)):
        pen.circle((centre, centre), big * radius, outline=255, width=weight * _OVERSAMPLE)
    pen.polygon(placed(emblem, centre, centre, big * 0.46), fill=255)
    return _worn(mask.reduce(_OVERSAMPLE)).rotate(14, Image.Resampling.BICUBIC)


@lru_cache(maxsize=8)
def stamp(words: str, size: int, width: int, tilt: float) -> Image.Image:
    """A mask: the words in a double rule, a little crooked and short of ink. They take `width` at most."""
    line = Line.fitted(words, SLAB, size, width - size)
    mask = Image.new("L", (round(line.width) + size, round(size * 1.62)))
    pen = ImageDraw.Draw(mask)
    line.draw(pen, (mask.width / 2, mask.height / 2 + line.size * 0.35), 255)
    for inset, weight in ((2, size // 11), (size // 6, 2)):
        pen.rounded_rectangle(
            (inset, inset, mask.width - inset, mask.height - inset), 14 - inset, None, 255, weight
        )
    return _worn(mask, 150, 255).rotate(tilt, Image.Resampling.BICUBIC, expand=True)


def blot(box: Box, phase: float) -> list[Point]:
    """The outline of a suffered mark: an uneven oval, square enough to hold a phrase."""
    turns = (math.tau * step / 120 for step in range(120))
    return [_around(box, turn, 0.975 + 0.014 * math.sin(3 * turn + phase), 3) for turn in turns]


def spark(box: Box, rays: int = 20, depth: float = 0.14, fullness: float = 3.8) -> list[Point]:
    """The outline of a caused mark: a burst of rays."""
    reaches = (1.01, 1 - depth, 0.98, 1 - depth)
    steps = range(2 * rays)
    return [_around(box, math.pi * (step + 0.3) / rays, reaches[step % 4], fullness) for step in steps]


def placed(emblem: Emblem, x: float, y: float, height: float) -> list[tuple[float, float]]:
    return [(x + dx * height, y + dy * height) for dx, dy in emblem]


def _around(box: Box, turn: float, reach: float, fullness: float) -> Point:
    """At `reach` times the way to the edge of an ellipse, which grows squarer as `fullness` passes 2."""
    across, down = math.cos(turn), math.sin(turn)
    reach /= (abs(across) ** fullness + abs(down) ** fullness) ** (1 / fullness)
    return box.x + box.width * (1 + reach * across) / 2, box.y + box.height * (1 + reach * down) / 2


def _worn(mask: Image.Image, least: int = 90, most: int = 225) -> Image.Image:
    """The mask with a grain, like a stamp that is short of ink."""
    coarse = (mask.width // 2, mask.height // 2)
    grain = Image.frombytes("L", coarse, random.Random(1).randbytes(math.prod(coarse)))
    wear = grain.resize(mask.size, Image.Resampling.BILINEAR).point(lambda value: min(most, least + value))
    return ImageChops.multiply(mask, wear)


def _waves(start: int, end: int, axis: int, swing: float) -> list[list[tuple[float, float]]]:
    turns = round((end - start) / (swing * 4.5))
    return [
        [
            (
                along,
                axis + swing * math.sin(math.tau * (turns * (along - start) / (end - start) + strand / 5)),
            )
            for along in range(start, end, _OVERSAMPLE)
        ]
        for strand in range(5)
    ]

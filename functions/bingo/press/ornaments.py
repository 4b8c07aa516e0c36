"""The pomp of an official paper: an engraved frame and a rubber seal."""

import math
import random

from PIL import Image, ImageChops, ImageDraw

from bingo.press.lettering import SANS_BOLD, font

_FINE = 3  # Pillow's lines have hard edges, so they are drawn this much larger and reduced.
_BOLT = [(0.12, -0.5), (-0.3, 0.08), (-0.03, 0.08), (-0.12, 0.5), (0.3, -0.1), (0.03, -0.1)]


def frame(size: tuple[int, int], margin: int = 22, band: int = 34) -> Image.Image:
    """A mask: interlaced waves between rules, with a bolt in each corner."""
    width, height, margin, band = size[0] * _FINE, size[1] * _FINE, margin * _FINE, band * _FINE
    mask = Image.new("L", (width, height))
    pen = ImageDraw.Draw(mask)
    for inset, weight in ((margin, 3), (margin + band, 2), (margin + band + 7 * _FINE, 1)):
        pen.rectangle((inset, inset, width - inset, height - inset), outline=255, width=weight * _FINE)
    middle = margin + band // 2 + _FINE
    for length, across, upright in ((width, height, False), (height, width, True)):
        for axis in (middle, across - middle):
            for wave in _waves(margin + band, length - margin - band, axis, band * 0.36):
                pen.line([point[::-1] if upright else point for point in wave], fill=210, width=_FINE)
    for x in (middle, width - middle):
        for y in (middle, height - middle):
            half = band / 2 + _FINE
            pen.rectangle((x - half, y - half, x + half, y + half), fill=255)
            pen.polygon(bolt(x, y, band * 0.8), fill=0)
    return mask.reduce(_FINE)


def seal(side: int, legend: str) -> Image.Image:
    """A mask: a round rubber stamp, a little crooked and short of ink."""
    big = side * _FINE
    centre = big / 2
    mask = Image.new("L", (big, big))
    letters, reach = font(SANS_BOLD, big // 8), big // 12
    for index, letter in enumerate(legend):
        turn = (letters.getlength(legend[:index]) + letters.getlength(letter) / 2) / letters.getlength(legend)
        tile = Image.new("L", (2 * reach, 2 * reach))
        ImageDraw.Draw(tile).text((reach, reach), letter, 255, letters, "mm")
        x, y = (round(centre - reach - big * 0.375 * axis(math.tau * turn)) for axis in (math.cos, math.sin))
        mask.paste(255, (x, y), tile.rotate(90 - 360 * turn, Image.Resampling.BILINEAR))
    pen = ImageDraw.Draw(mask)
    for radius, weight in ((0.49, 4), (0.455, 1), (0.295, 2)):
        pen.circle((centre, centre), big * radius, outline=255, width=weight * _FINE)
    pen.polygon(bolt(centre, centre, big * 0.46), fill=255)
    grain = Image.frombytes("L", (side // 2, side // 2), random.Random(1).randbytes((side // 2) ** 2))
    wear = grain.resize((side, side), Image.Resampling.BILINEAR).point(lambda value: min(225, 90 + value))
    return ImageChops.multiply(mask.reduce(_FINE), wear).rotate(14, Image.Resampling.BICUBIC)


def bolt(x: float, y: float, height: float) -> list[tuple[float, float]]:
    return [(x + dx * height, y + dy * height) for dx, dy in _BOLT]


def _waves(start: int, end: int, axis: int, swing: float) -> list[list[tuple[float, float]]]:
    turns = round((end - start) / (swing * 4.5))
    return [
        [
            (
                along,
                axis + swing * math.sin(math.tau * (turns * (along - start) / (end - start) + strand / 5)),
            )
            for along in range(start, end, _FINE)
        ]
        for strand in range(5)
    ]

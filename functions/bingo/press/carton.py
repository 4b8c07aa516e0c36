"""A cartón of any shape on a picture, with its dauber marks."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from PIL import Image, ImageDraw

from bingo.press import inks, ornaments
from bingo.press.fonts import SANS, SANS_BOLD
from bingo.press.lettering import Line, paragraph
from bingo.press.typesetting import Box
from bingo.rules.card import CAUSED, SUFFERED
from bingo.rules.shapes import CLASSIC, shape_of

_MARGIN, _HEAD, _RULE = 14, 60, 3
_BLANK_SHARE = 0.42  # A blank's width against a phrase's, where blanks are half the card.
_FINE = 2
_BLOTS = 3  # No two neighbours should look stamped from one mould.


def draw_carton(
    sheet: Image.Image,
    box: Box,
    heading: tuple[str, str],
    phrases: Sequence[str | None],
    marks: Sequence[int],
) -> None:
    """`heading` is what goes over the cells, on the left and on the right."""
    pen = ImageDraw.Draw(sheet)
    pen.rectangle(box.corners, inks.TINT)
    left, right, top = box.x + _MARGIN, box.x + box.width - _MARGIN, box.y + _HEAD
    note = Line.fitted(heading[1], SANS, 34, (right - left) * 0.55)
    note.draw(pen, (right, top - 17), inks.INK, "right")
    serial = Line.fitted(heading[0], SANS_BOLD, 34, right - left - note.width - _MARGIN)
    serial.draw(pen, (left, top - 17), inks.INK, "left")

    shape, bottom = shape_of(phrases), box.y + box.height - _MARGIN
    pen.rectangle((left, top, right, bottom), inks.INK)
    rows = shape.in_rows(list(zip(phrases, marks, strict=True)))
    for row, (y, height) in zip(rows, _spans(top, bottom, [1] * shape.rows), strict=True):
        shares = [1 if text or shape != CLASSIC else _BLANK_SHARE for text, _ in row]
        for (text, mark), (x, width) in zip(row, _spans(left, right, shares), strict=True):
            sheet.paste(_square(text, mark, width, height) if text else _blank(width, height), (x, y))


def _spans(start: float, end: float, shares: Sequence[float]) -> list[tuple[int, int]]:
    """Where each cell starts and its length, between rules. Like shares get like lengths, to share tiles."""
    room = end + 1 - start - _RULE
    steps = [int(room * share / sum(shares)) for share in shares]
    edges = accumulate(steps, initial=round(start + _RULE + (room - sum(steps)) / 2))
    return [(near, far - near - _RULE) for near, far in pairwise(edges)]


@lru_cache(maxsize=192)
def _square(text: str, mark: int, width: int, height: int) -> Image.Image:
    ground, ink = _ground(mark, width, height, len(text) % _BLOTS)
    tile = ground.copy()
    room, size = (width * 0.82, height * 0.78), round((width * height) ** 0.5 / 6.9)
    paragraph(ImageDraw.Draw(tile), text, SANS_BOLD, size, (width / 2, height / 2), room, ink)
    return tile


@lru_cache(maxsize=32)
def _ground(mark: int, width: int, height: int, variant: int) -> tuple[Image.Image, int]:
    """A cell with its mark, and the shade of ink that writes on it."""
    size = (width * _FINE, height * _FINE)
    room = Box(0, 0, *size).inset(2 * _FINE, 2 * _FINE)
    if mark == SUFFERED:
        ink, blot, rim, cell = inks.shades("ink", "blot", "rim", "cell")
        inside = room.inset(width / 50, width / 50)
        daubs = [(ornaments.blot(room, 2 * variant), rim), (ornaments.blot(inside, 2 * variant + 0.6), blot)]
    elif mark == CAUSED:
        cell, spark, ink = inks.shades("cell", "spark", "ink")
        daubs = [(ornaments.spark(room), spark)]
    else:
        ink, cell = inks.shades("ink", "cell")
        daubs = []
    tile = inks.blank(size, cell)
    for outline, shade in daubs:
        ImageDraw.Draw(tile).polygon(outline, shade)
    return tile.reduce(_FINE), ink


@lru_cache(maxsize=16)
def _blank(width: int, height: int) -> Image.Image:
    tile = inks.blank((width * _FINE, height * _FINE), inks.TINT)
    pen = ImageDraw.Draw(tile)
    for start in range(0, tile.width + tile.height, 12 * _FINE):
        pen.line((start, 0, start - tile.height, tile.height), inks.TINT - 3, _FINE)
    pen.polygon(ornaments.bolt(tile.width / 2, tile.height / 2, min(tile.size) * 0.6), inks.TINT - 7)
    return tile.reduce(_FINE)

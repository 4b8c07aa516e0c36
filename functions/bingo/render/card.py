"""Draws a card of any shape on a picture, with its marks."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from PIL import Image, ImageDraw

from bingo.cards.rules.card import CAUSED, SUFFERED
from bingo.common.shapes import CLASSIC, shape_of
from bingo.render import ornaments, palette
from bingo.render.fonts import SANS, SANS_BOLD
from bingo.render.lettering import Line, paragraph
from bingo.render.typesetting import Box

_MARGIN, _HEAD, _RULE = 14, 60, 3
_BLANK_SHARE = 0.42  # A blank's width against a phrase's, where blanks are half the card.
_NUMBERS_HEIGHT = 0.46  # That of a 90-ball card's three rows, against its width.
_OVERSAMPLE = 2  # Pillow's shapes have hard edges, so they are drawn this much larger and reduced.
_BLOT_VARIANTS = 3  # Different outlines, so that a card's blots don't all look alike.


def draw_card(
    sheet: Image.Image,
    box: Box,
    heading: tuple[str, str],
    phrases: Sequence[str | None],
    marks: Sequence[int],
    *,
    is_plain: bool,
) -> None:
    """`heading` is what goes over the cells, on the left and on the right. Plain blanks have no bolt."""
    shape = shape_of(phrases)
    if not shape.takes_list:  # A 90-ball card is wide and low, and doesn't fill its box.
        box = box.inset(0, max(0, box.height - _HEAD - _MARGIN - box.width * _NUMBERS_HEIGHT) // 2)
    pen = ImageDraw.Draw(sheet)
    pen.rectangle(box.corners, palette.TINT)
    left, right, top = box.x + _MARGIN, box.x + box.width - _MARGIN, box.y + _HEAD
    note = Line.fitted(heading[1], SANS, 34, (right - left) * 0.55)
    note.draw(pen, (right, top - 17), palette.INK, "right")
    serial = Line.fitted(heading[0], SANS_BOLD, 34, right - left - note.width - _MARGIN)
    serial.draw(pen, (left, top - 17), palette.INK, "left")

    bottom = box.y + box.height - _MARGIN
    pen.rectangle((left, top, right, bottom), palette.INK)
    rows = shape.in_rows(list(zip(phrases, marks, strict=True)))
    for row, (y, height) in zip(rows, _spans(top, bottom, [1] * shape.rows), strict=True):
        shares = [1 if text or shape != CLASSIC else _BLANK_SHARE for text, _ in row]
        for (text, mark), (x, width) in zip(row, _spans(left, right, shares), strict=True):
            sheet.paste(
                _square(text, mark, width, height) if text else _blank(width, height, is_plain), (x, y)
            )


def _spans(start: float, end: float, shares: Sequence[float]) -> list[tuple[int, int]]:
    """Each cell's start and length. Equal shares get exactly equal lengths, so cached tiles fit again."""
    room = end + 1 - start - _RULE
    steps = [int(room * share / sum(shares)) for share in shares]
    edges = accumulate(steps, initial=round(start + _RULE + (room - sum(steps)) / 2))
    return [(near, far - near - _RULE) for near, far in pairwise(edges)]


@lru_cache(maxsize=192)
def _square(text: str, mark: int, width: int, height: int) -> Image.Image:
    background, ink = _background(mark, width, height, len(text) % _BLOT_VARIANTS)
    tile = background.copy()
    room, size = (width * 0.82, height * 0.78), round((width * height) ** 0.5 / 6.9)
    paragraph(ImageDraw.Draw(tile), text, SANS_BOLD, size, (width / 2, height / 2), room, ink)
    return tile


@lru_cache(maxsize=32)
def _background(mark: int, width: int, height: int, variant: int) -> tuple[Image.Image, int]:
    """A cell with its mark and no text, and the shade to write on it with."""
    size = (width * _OVERSAMPLE, height * _OVERSAMPLE)
    room = Box(0, 0, *size).inset(2 * _OVERSAMPLE, 2 * _OVERSAMPLE)
    if mark == SUFFERED:
        ink, blot, rim, cell = palette.shades("ink", "blot", "rim", "cell")
        inside = room.inset(width / 50, width / 50)
        daubs = [(ornaments.blot(room, 2 * variant), rim), (ornaments.blot(inside, 2 * variant + 0.6), blot)]
    elif mark == CAUSED:
        cell, spark, ink = palette.shades("cell", "spark", "ink")
        daubs = [(ornaments.spark(room), spark)]
    else:
        ink, cell = palette.shades("ink", "cell")
        daubs = []
    tile = palette.blank(size, cell)
    for outline, shade in daubs:
        ImageDraw.Draw(tile).polygon(outline, shade)
    return tile.reduce(_OVERSAMPLE), ink


@lru_cache(maxsize=16)
def _blank(width: int, height: int, is_plain: bool) -> Image.Image:
    tile = palette.blank((width * _OVERSAMPLE, height * _OVERSAMPLE), palette.TINT)
    pen = ImageDraw.Draw(tile)
    for start in range(0, tile.width + tile.height, 12 * _OVERSAMPLE):
        pen.line((start, 0, start - tile.height, tile.height), palette.TINT - 3, _OVERSAMPLE)
    if not is_plain:
        bolt = ornaments.placed(ornaments.BOLT, tile.width / 2, tile.height / 2, min(tile.size) * 0.6)
        pen.polygon(bolt, palette.TINT - 7)
    return tile.reduce(_OVERSAMPLE)

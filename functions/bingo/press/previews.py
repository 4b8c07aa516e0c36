"""Link previews, 1200×630: a few words beside a card."""

import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from bingo.press.lettering import SANS, SANS_BOLD, SLAB, Line, paragraph
from bingo.press.ornaments import bolt
from bingo.press.picture import INK, PAPER, RED, TINT, as_png
from bingo.rules.card import CAUSED, COLUMNS, ROWS, SUFFERED

SIZE = (1200, 630)
_WORDS_CENTRE, _WORDS_WIDTH = 262, 440
_LEFT, _TOP, _CELL_WIDTH, _CELL_HEIGHT, _ROW_GAP = 536, 92, 153, 158, 8
_CELL, _FAINT, _BLOT, _SPARK = "#f3faee", "#9dbba8", "#f3938a", "#fcae38"
_SAMPLE_MARKS = [1, None, 0, None, None, 2, None, 1, 0, None, None, 1]


def draw_preview(
    headline: str, name: str, note: str, phrases: Sequence[str | None], marks: Sequence[int], serial: str
) -> bytes:
    # The shapes are drawn twice as large and reduced, since Pillow's have hard edges.
    picture = _card_shapes(phrases, marks, scale=2).reduce(2)
    pen = ImageDraw.Draw(picture)
    Line.fitted("El Bingo del Cargador", SLAB, 38, _WORDS_WIDTH).draw(pen, (_WORDS_CENTRE, 96), INK)
    Line.fitted(headline, SLAB, 112, _WORDS_WIDTH).draw(pen, (_WORDS_CENTRE, 272), RED)
    paragraph(pen, name, SANS_BOLD, 56, (_WORDS_CENTRE, 400), (_WORDS_WIDTH, 160), INK)
    Line.fitted(note, SLAB, 34, _WORDS_WIDTH).draw(pen, (_WORDS_CENTRE, 556), INK)
    Line.fitted(serial, SANS_BOLD, 30, 600).draw(pen, (_LEFT, _TOP - 16), INK, "left")
    for index, phrase in enumerate(phrases):
        if phrase:
            paragraph(pen, phrase, SANS, 25, _centre(index), (_CELL_WIDTH - 12, _CELL_HEIGHT - 12), "#0b2b22")
    return as_png(picture)


def draw_invitation(headline: str, name: str, note: str, pool: Sequence[str]) -> bytes:
    """With a specimen card, for links that lead to nobody's in particular."""
    dealt = iter(pool)
    phrases = [None if mark is None else next(dealt) for mark in _SAMPLE_MARKS]
    return draw_preview(
        headline, name, note, phrases, [mark or 0 for mark in _SAMPLE_MARKS], "Cartón de muestra"
    )


def _centre(index: int) -> tuple[float, float]:
    row, column = divmod(index, COLUMNS)
    return _LEFT + (column + 0.5) * _CELL_WIDTH, _TOP + row * (_CELL_HEIGHT + _ROW_GAP) + _CELL_HEIGHT / 2


def _card_shapes(phrases: Sequence[str | None], marks: Sequence[int], scale: int) -> Image.Image:
    picture = Image.new("RGB", (SIZE[0] * scale, SIZE[1] * scale), PAPER)
    pen = ImageDraw.Draw(picture)
    right, bottom = _LEFT + COLUMNS * _CELL_WIDTH, _TOP + ROWS * (_CELL_HEIGHT + _ROW_GAP)
    edges = (_LEFT - 16, _TOP - 58, right + 16, bottom + 8)
    pen.rounded_rectangle([edge * scale for edge in edges], 8 * scale, TINT, _FAINT, scale)
    for index, (phrase, mark) in enumerate(zip(phrases, marks, strict=True)):
        x, y = (coordinate * scale for coordinate in _centre(index))
        across, down = _CELL_WIDTH * scale / 2, _CELL_HEIGHT * scale / 2
        pen.rectangle((x - across, y - down, x + across, y + down), _CELL if phrase else TINT, INK, 2 * scale)
        if phrase is None:
            pen.polygon(bolt(x, y, down * 0.8), _FAINT)
        elif mark == SUFFERED:
            pen.circle((x, y), across * 0.92, _BLOT)
        elif mark == CAUSED:
            rays = [(math.tau * step / 18, across * (0.62 if step % 2 else 0.97)) for step in range(18)]
            pen.polygon(
                [(x + reach * math.sin(turn), y - reach * math.cos(turn)) for turn, reach in rays], _SPARK
            )
    return picture

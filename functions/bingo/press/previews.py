"""Link previews, 1200×630: a few words beside a card."""

from collections.abc import Sequence

from PIL import ImageDraw

from bingo.press import inks
from bingo.press.carton import draw_carton
from bingo.press.fonts import SANS_BOLD, SLAB
from bingo.press.imprint import Imprint, load_imprint
from bingo.press.lettering import Line, paragraph
from bingo.press.typesetting import Box

SIZE = (1200, 630)
_WORDS_CENTRE, _WORDS_WIDTH = 244, 420
_CARTON = Box(480, 28, 692, 574)
_SAMPLE_MARKS = [1, None, 0, None, None, 2, None, 1, 0, None, None, 1]


def draw_preview(
    headline: str,
    name: str,
    note: str,
    phrases: Sequence[str | None],
    marks: Sequence[int],
    serial: str,
    imprint: Imprint | None = None,
) -> bytes:
    sheet = inks.blank(SIZE, inks.PAPER)
    pen = ImageDraw.Draw(sheet)
    site = (imprint or load_imprint()).name
    paragraph(pen, site, SLAB, 35, (_WORDS_CENTRE, 84), (_WORDS_WIDTH, 80), inks.INK)
    Line.fitted(headline, SLAB, 112, _WORDS_WIDTH).draw(pen, (_WORDS_CENTRE, 266), inks.RED)
    paragraph(pen, name, SANS_BOLD, 56, (_WORDS_CENTRE, 400), (_WORDS_WIDTH, 170), inks.INK)
    Line.fitted(note, SLAB, 34, _WORDS_WIDTH).draw(pen, (_WORDS_CENTRE, 560), inks.INK)
    draw_carton(sheet, _CARTON, (serial, ""), phrases, marks)
    return inks.developed(sheet)


def draw_invitation(
    headline: str, name: str, note: str, pool: Sequence[str], imprint: Imprint | None = None
) -> bytes:
    """With a specimen card, for links that lead to nobody's in particular."""
    dealt = iter(pool)
    phrases = [None if mark is None else next(dealt) for mark in _SAMPLE_MARKS]
    marks = [mark or 0 for mark in _SAMPLE_MARKS]
    return draw_preview(headline, name, note, phrases, marks, "Cartón de muestra", imprint)

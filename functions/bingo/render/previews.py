"""Link previews, 1200×630: a few words beside a card."""

from collections.abc import Sequence

from PIL import ImageDraw

from bingo.render import palette
from bingo.render.branding import Branding, load_branding
from bingo.render.card import draw_card
from bingo.render.fonts import SANS_BOLD, SLAB
from bingo.render.lettering import Line, paragraph
from bingo.render.typesetting import Box

SIZE = (1200, 630)
_WORDS_CENTRE, _WORDS_WIDTH = 244, 420
_CARD = Box(480, 28, 692, 574)
_SAMPLE_MARKS = [1, None, 0, None, None, 2, None, 1, 0, None, None, 1]


def draw_preview(
    headline: str,
    name: str,
    note: str,
    phrases: Sequence[str | None],
    marks: Sequence[int],
    serial: str,
    branding: Branding | None = None,
    title: str = "",
) -> bytes:
    """With a neutral `branding`, the game's `title` is the heading."""
    branding = branding or load_branding()
    sheet = palette.blank(SIZE, palette.PAPER)
    pen = ImageDraw.Draw(sheet)
    if heading := title if branding.is_neutral else branding.name:
        paragraph(pen, heading, SLAB, 35, (_WORDS_CENTRE, 84), (_WORDS_WIDTH, 80), palette.INK)
    Line.fitted(headline, SLAB, 112, _WORDS_WIDTH).draw(pen, (_WORDS_CENTRE, 266), palette.RED)
    paragraph(pen, name, SANS_BOLD, 56, (_WORDS_CENTRE, 400), (_WORDS_WIDTH, 170), palette.INK)
    Line.fitted(note, SLAB, 34, _WORDS_WIDTH).draw(pen, (_WORDS_CENTRE, 560), palette.INK)
    draw_card(sheet, _CARD, (serial, ""), phrases, marks, is_plain=branding.is_neutral)
    return palette.as_png(sheet)


def draw_invitation(
    headline: str, name: str, note: str, pool: Sequence[str], branding: Branding | None = None
) -> bytes:
    """A preview with a sample card, for a link to the site or to a group."""
    dealt = iter(pool)
    phrases = [None if mark is None else next(dealt) for mark in _SAMPLE_MARKS]
    marks = [mark or 0 for mark in _SAMPLE_MARKS]
    return draw_preview(headline, name, note, phrases, marks, "Cartón de muestra", branding)

"""The diploma: a pompous certificate, 1200×900. A phone shows it at a third of that, so no type is small."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bingo.press import inks, ornaments
from bingo.press.award import Award
from bingo.press.fonts import SANS, SANS_BOLD, SERIF_BOLD, SERIF_ITALIC, SLAB
from bingo.press.imprint import Imprint, as_spoken, load_imprint
from bingo.press.lettering import Line
from bingo.press.picture import qr_mask

__all__ = ["SIZE", "TEXT_WIDTH", "Award", "draw_diploma"]

SIZE = (1200, 900)
TEXT_WIDTH = 1030
_CENTRE = SIZE[0] // 2
_FOOT_WIDTH = 610  # Between the seal and the QR code.
_SMALL = 32


def draw_diploma(award: Award, imprint: Imprint | None = None) -> bytes:
    imprint = imprint or load_imprint()
    wording = imprint.wording
    sheet = _form_for(imprint, award.merits(wording), award.honorific, award.dated(wording)).copy()
    pen = ImageDraw.Draw(sheet)
    _write(pen, award.holder(wording), SERIF_BOLD, 78, 368)
    _write(pen, award.reference, SANS_BOLD, 34, 714, width=_FOOT_WIDTH)
    _write(pen, as_spoken(award.url), SANS, _SMALL, 754, width=_FOOT_WIDTH)
    code = qr_mask(award.url, 205)
    sheet.paste(inks.INK, (1024 - code.width // 2, 728 - code.height // 2), code)
    if award.sample:
        sheet.paste(inks.RED, (842, 104), ornaments.stamp("MUESTRA", 44, 270, tilt=-12))
    return inks.developed(sheet)


@lru_cache(maxsize=8)
def _form_for(imprint: Imprint, merits: str, honorific: str, dated: str) -> Image.Image:
    """Most of a day's diplomas say one of a few things."""
    sheet = _blank_form(imprint).copy()
    pen = ImageDraw.Draw(sheet)
    _write(pen, merits, SERIF_ITALIC, 36, 436)
    _write(pen, honorific, SLAB, 64, 553, colour=inks.RED)
    _write(pen, imprint.wording.citations[honorific], SERIF_ITALIC, 36, 606)
    _write(pen, dated, SANS, _SMALL, 672, width=_FOOT_WIDTH)
    return sheet


@lru_cache(maxsize=1)
def _blank_form(imprint: Imprint) -> Image.Image:
    wording = imprint.wording
    sheet = inks.blank(SIZE, inks.PAPER)
    sheet.paste(inks.INK, mask=ornaments.frame(SIZE))
    sheet.paste(inks.RED, (82, 632), ornaments.seal(194, f"{wording.seal.upper()} • "))
    pen = ImageDraw.Draw(sheet)
    _write(pen, imprint.name.upper(), SANS_BOLD, _SMALL, 110)
    _write(pen, wording.headline, SLAB, 108, 212, colour=inks.RED)
    _write(pen, wording.opening, SERIF_ITALIC, 36, 284)
    pen.line((250, 392, SIZE[0] - 250, 392), inks.INK)
    _write(pen, wording.conferral, SERIF_ITALIC, 36, 480)
    _write(pen, imprint.credit, SANS_BOLD, _SMALL, 812, colour=inks.RED, width=_FOOT_WIDTH)
    return sheet


def _write(
    pen: ImageDraw.ImageDraw,
    text: str,
    face: str,
    size: int,
    y: int,
    *,
    colour: int = inks.INK,
    width: int = TEXT_WIDTH,
) -> None:
    Line.fitted(text, face, size, width).draw(pen, (_CENTRE, y), colour)

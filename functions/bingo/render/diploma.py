"""The diploma: a pompous certificate, 1200×900. A phone shows it at a third of that, so no type is small."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bingo.render import ornaments, palette
from bingo.render.branding import Branding, as_spoken, load_branding
from bingo.render.diploma_text import DiplomaText
from bingo.render.fonts import SANS, SANS_BOLD, SERIF_BOLD, SERIF_ITALIC, SLAB, legible
from bingo.render.lettering import Line
from bingo.render.qr_mask import qr_mask

SIZE = (1200, 900)
TEXT_WIDTH = 1030
_CENTRE = SIZE[0] // 2
_FOOT_WIDTH = 610  # Between the seal and the QR code.
_SMALL = 32


def draw_diploma(diploma: DiplomaText, branding: Branding | None = None) -> bytes:
    branding = branding or load_branding()
    wording = branding.wording
    sheet = _form_for(branding, diploma.merits(wording), diploma.title, diploma.dated(wording)).copy()
    pen = ImageDraw.Draw(sheet)
    if branding.is_neutral:
        _write(pen, legible(diploma.event).upper(), SANS_BOLD, _SMALL, 110)
    _write(pen, diploma.holder(wording), SERIF_BOLD, 78, 368)
    _write(pen, diploma.reference, SANS_BOLD, 34, 714, width=_FOOT_WIDTH)
    _write(pen, as_spoken(diploma.url), SANS, _SMALL, 754, width=_FOOT_WIDTH)
    code = qr_mask(diploma.url, 205)
    sheet.paste(palette.INK, (1024 - code.width // 2, 728 - code.height // 2), code)
    if diploma.sample:
        sheet.paste(palette.RED, (842, 104), ornaments.stamp("MUESTRA", 44, 270, tilt=-12))
    return palette.as_png(sheet)


@lru_cache(maxsize=8)
def _form_for(branding: Branding, merits: str, title: str, dated: str) -> Image.Image:
    """All but the name and the card. Most of a day's diplomas share these words, so it is cached."""
    sheet = _blank_form(branding).copy()
    pen = ImageDraw.Draw(sheet)
    _write(pen, merits, SERIF_ITALIC, 36, 436)
    _write(pen, title, SLAB, 64, 553, colour=palette.RED)
    _write(pen, branding.wording.citations[title], SERIF_ITALIC, 36, 606)
    _write(pen, dated, SANS, _SMALL, 672, width=_FOOT_WIDTH)
    return sheet


@lru_cache(maxsize=2)
def _blank_form(branding: Branding) -> Image.Image:
    wording = branding.wording
    emblem = ornaments.STAR if branding.is_neutral else ornaments.BOLT
    sheet = palette.blank(SIZE, palette.PAPER)
    sheet.paste(palette.INK, mask=ornaments.frame(SIZE, emblem))
    sheet.paste(palette.RED, (82, 632), ornaments.seal(194, f"{wording.seal.upper()} • ", emblem))
    pen = ImageDraw.Draw(sheet)
    _write(pen, branding.name.upper(), SANS_BOLD, _SMALL, 110)
    _write(pen, wording.headline, SLAB, 108, 212, colour=palette.RED)
    _write(pen, wording.opening, SERIF_ITALIC, 36, 284)
    pen.line((250, 392, SIZE[0] - 250, 392), palette.INK)
    _write(pen, wording.conferral, SERIF_ITALIC, 36, 480)
    if branding.is_neutral:
        _write(pen, branding.credit, SANS, 24, 812, width=_FOOT_WIDTH)
    else:
        _write(pen, branding.credit, SANS_BOLD, _SMALL, 812, colour=palette.RED, width=_FOOT_WIDTH)
    return sheet


def _write(
    pen: ImageDraw.ImageDraw,
    text: str,
    face: str,
    size: int,
    y: int,
    *,
    colour: int = palette.INK,
    width: int = TEXT_WIDTH,
) -> None:
    Line.fitted(text, face, size, width).draw(pen, (_CENTRE, y), colour)

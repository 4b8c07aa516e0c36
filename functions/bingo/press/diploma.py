"""The diploma: a pompous certificate, 1200×900.

It is drawn in one channel that runs from green ink through bare paper to red ink, and coloured by a palette.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache

from PIL import Image, ImageColor, ImageDraw

from bingo.press import ornaments
from bingo.press.lettering import SANS, SANS_BOLD, SERIF_BOLD, SERIF_ITALIC, SLAB, Line
from bingo.press.picture import INK, PAPER, RED, as_png, qr_mask
from bingo.rules.card import CAUSED, CITATIONS, SUFFERED
from bingo.rules.ids import serial
from bingo.rules.spanish import counted, long_date

SIZE = (1200, 900)
TEXT_WIDTH = 980
_CENTRE = SIZE[0] // 2
_INK, _PAPER, _RED = 0, 128, 255
_NAMELESS = "Una persona que prefiere el anonimato"


@dataclass(frozen=True)
class Award:
    card_id: str
    nick: str | None
    honorific: str
    marks: Sequence[int]
    completed_at: datetime
    url: str
    event: str | None = None  # The title of the called game, for a printed card.


def draw_diploma(award: Award) -> bytes:
    sheet = _form_for(_merits(award), award.honorific).copy()
    pen = ImageDraw.Draw(sheet)
    _write(pen, award.nick or _NAMELESS, SERIF_BOLD, 76 if award.nick else 52, 408)
    _write(pen, f"Dado junto a un poste, el {long_date(award.completed_at)}", SANS, 26, 724, width=580)
    _write(pen, f"Cartón n.º {serial(award.card_id)}", SANS_BOLD, 30, 764, width=580)
    _write(pen, award.url, SANS, 23, 802, width=580)
    code = qr_mask(award.url, 208)
    left, top = 1012 - code.width // 2, 696 - code.height // 2
    pen.rectangle((left - 2, top - 2, left + code.width + 1, top + code.height + 1), outline=_INK, width=2)
    sheet.paste(_INK, (left, top), code)
    sheet.putpalette(_palette())
    return as_png(sheet)


def _merits(award: Award) -> str:
    if award.event:
        return f"ha cantado bingo en «{award.event}»,"
    suffered, caused = award.marks.count(SUFFERED), award.marks.count(CAUSED)
    if not caused:
        return "ha sufrido seis desgracias en cargadores públicos sin causar ninguna,"
    if not suffered:
        return "ha causado seis desgracias en cargadores públicos sin sufrir ninguna,"
    misfortunes = counted(suffered, "desgracia", "desgracias")
    return f"ha sufrido {misfortunes} en cargadores públicos y ha causado {caused},"


@lru_cache(maxsize=12)
def _form_for(merits: str, honorific: str) -> Image.Image:
    """Lettering is most of a diploma's cost, and most diplomas say one of a few things."""
    sheet = _blank_form().copy()
    pen = ImageDraw.Draw(sheet)
    _write(pen, merits, SERIF_ITALIC, 29, 474)
    _write(pen, honorific, SLAB, 60, 592, colour=_RED, width=600)
    _write(pen, CITATIONS[honorific], SERIF_ITALIC, 26, 646, width=600)
    return sheet


@cache
def _blank_form() -> Image.Image:
    sheet = Image.new("L", SIZE, _PAPER)
    sheet.paste(_INK, mask=ornaments.frame(SIZE))
    sheet.paste(_RED, (88, 598), ornaments.seal(206, "SALIDA • NEGOCIADO DE PACIENCIA • "))
    pen = ImageDraw.Draw(sheet)
    _write(pen, "E L   B I N G O   D E L   C A R G A D O R", SANS_BOLD, 24, 112)
    _write(pen, "¡Bingo!", SLAB, 128, 232, colour=_RED)
    _write(pen, "La Dirección General de la Recarga Improbable hace saber que", SERIF_ITALIC, 29, 322)
    pen.line((250, 432, SIZE[0] - 250, 432), fill=_INK)
    _write(pen, "por lo que se le confiere, sin derecho a reembolso, el título de", SERIF_ITALIC, 29, 510)
    Line.fitted("Escanee y compruebe", SANS_BOLD, 19, 200).draw(pen, (1012, 822), _INK)
    return sheet


@cache
def _palette() -> bytes:
    def blend(start: str, end: str, steps: int) -> list[int]:
        channels = list(zip(ImageColor.getrgb(start), ImageColor.getrgb(end), strict=True))
        return [a + (b - a) * step // (steps - 1) for step in range(steps) for a, b in channels]

    return bytes(blend(INK, PAPER, _PAPER) + blend(PAPER, RED, _RED + 1 - _PAPER))


def _write(
    pen: ImageDraw.ImageDraw,
    text: str,
    face: str,
    size: int,
    y: int,
    *,
    colour: int = _INK,
    width: int = TEXT_WIDTH,
) -> None:
    Line.fitted(text, face, size, width).draw(pen, (_CENTRE, y), colour)

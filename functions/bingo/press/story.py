"""The upright picture, 1080×1920, for stories and the share sheet: the diploma's news over its cartón.

Apps put their own controls over the top and the bottom of a story, so those hold only decoration.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bingo.press import inks, ornaments
from bingo.press.award import Award
from bingo.press.carton import draw_carton
from bingo.press.fonts import SANS, SANS_BOLD, SERIF_BOLD, SLAB
from bingo.press.imprint import Imprint, as_spoken, load_imprint
from bingo.press.inks import COLOURS
from bingo.press.lettering import Line
from bingo.press.picture import qr_mask
from bingo.press.typesetting import Box
from bingo.rules.card import CAUSED, SUFFERED
from bingo.rules.spanish import counted

SIZE = (1080, 1920)
_CENTRE = SIZE[0] // 2
_SLIP = Box(48, 410, 984, 380)
_CARTON = Box(48, 812, 984, 690)
_CODE = Box(48, 1524, 246, 246)
_TEXT_WIDTH = 900
_RAYS = 14
_FINE = 2
# Each by its centre and its radius.
_BALLS = ((96, 96, 78), (800, 34, 46), (1030, 296, 56), (400, 1862, 44), (968, 1868, 80))
_SPARKS = ((990, 70, 120), (290, 30, 56), (44, 310, 58), (120, 1890, 96), (680, 1900, 62))


def draw_story(award: Award, phrases: Sequence[str | None], imprint: Imprint | None = None) -> bytes:
    imprint = imprint or load_imprint()
    wording = imprint.wording
    sheet = _poster(imprint, as_spoken(award.url).partition("/")[0]).copy()
    pen = ImageDraw.Draw(sheet)
    Line.fitted(award.holder(wording), SERIF_BOLD, 92, _TEXT_WIDTH).draw(pen, (_CENTRE, 524), inks.INK)
    Line.fitted(award.merits(wording), SANS, 35, _TEXT_WIDTH).draw(pen, (_CENTRE, 584), inks.INK)
    title = ornaments.stamp(award.honorific, 62, _TEXT_WIDTH, tilt=1.6)
    sheet.paste(inks.RED, (_CENTRE - title.width // 2, 704 - title.height // 2), title)
    if award.sample:
        sheet.paste(inks.INK, (776, 654), ornaments.stamp("MUESTRA", 36, 230, tilt=-12))
    draw_carton(sheet, _CARTON, (award.reference, _tally(award)), phrases, award.marks)
    code = qr_mask(award.url, int(_CODE.width))
    corner = (int(_CODE.x + (_CODE.width - code.width) / 2), int(_CODE.y + (_CODE.height - code.height) / 2))
    sheet.paste(inks.INK, corner, code)
    return inks.developed(sheet)


def _tally(award: Award) -> str:
    if award.event:
        return ""
    suffered, caused = award.marks.count(SUFFERED), award.marks.count(CAUSED)
    parts = [suffered and f"● {counted(suffered, 'sufrida', 'sufridas')}"]
    parts += [caused and f"✸ {counted(caused, 'causada', 'causadas')}"]
    return "   ".join(part for part in parts if part)


@lru_cache(maxsize=1)
def _poster(imprint: Imprint, host: str) -> Image.Image:
    """All that is the same for every winner."""
    wording = imprint.wording
    backdrop = _backdrop()
    pen = ImageDraw.Draw(backdrop)
    Line.fitted(imprint.name, SLAB, 50, 660).draw(pen, (_CENTRE, 178), COLOURS["paper"])
    headline = Line.fitted(wording.headline, SLAB, 184, 840)
    for depth in range(10, -1, -1):
        headline.draw(pen, (_CENTRE - 4 + depth, 344 + depth), COLOURS["red"] if depth else COLOURS["spark"])

    left = _CODE.x + _CODE.width + 34
    for words, face, size, down, colour in (
        (wording.challenge, SLAB, 58, 66, COLOURS["spark"]),
        ("Escanea para comprobarlo, y juega en", SANS, 38, 124, COLOURS["paper"]),
        (host, SANS_BOLD, 48, 182, COLOURS["paper"]),
        (imprint.credit, SANS, 34, 234, COLOURS["blot"]),
    ):
        line = Line.fitted(words, face, size, _SLIP.x + _SLIP.width - left)
        line.draw(pen, (left, _CODE.y + down), colour, "left")

    sheet = inks.as_shades(backdrop)
    pen = ImageDraw.Draw(sheet)
    for box in (_SLIP, _CODE):
        pen.rectangle(box.corners, inks.PAPER)
    for inset, weight in ((12, 3), (19, 1)):
        pen.rectangle(_SLIP.inset(inset, inset).corners, outline=inks.INK, width=weight)
    Line.fitted(wording.conferral, SANS, 35, _TEXT_WIDTH).draw(pen, (_CENTRE, 626), inks.INK)
    return sheet


def _backdrop() -> Image.Image:
    """The hall's green, with rays from behind the headline."""
    large = Image.new("RGB", (SIZE[0] * _FINE, SIZE[1] * _FINE), COLOURS["ink"])
    pen = ImageDraw.Draw(large)
    x, y, far = _CENTRE * _FINE, 290 * _FINE, 2 * large.height
    for ray in range(_RAYS):
        turns = (math.tau * (ray + side) / _RAYS for side in (-0.25, 0.25))
        pen.polygon(
            [(x, y), *((x + far * math.sin(turn), y - far * math.cos(turn)) for turn in turns)],
            COLOURS["ray"],
        )
    for x, y, radius in _SPARKS:
        pen.polygon(ornaments.spark(_disc(x, y, radius), rays=10, depth=0.42, fullness=2), COLOURS["spark"])
    for x, y, radius in _BALLS:
        pen.ellipse(_disc(x, y, radius).corners, COLOURS["rim"])
        pen.ellipse(_disc(x - radius / 10, y - radius / 10, radius * 0.62).corners, COLOURS["cell"])
        pen.polygon(
            ornaments.bolt((x - radius / 10) * _FINE, (y - radius / 10) * _FINE, radius * 0.9 * _FINE),
            COLOURS["ink"],
        )
    return large.reduce(_FINE)


def _disc(x: float, y: float, radius: float) -> Box:
    return Box((x - radius) * _FINE, (y - radius) * _FINE, 2 * radius * _FINE, 2 * radius * _FINE)

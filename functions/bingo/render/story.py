"""The upright picture, 1080×1920, for stories and the share sheet: the winner's title above their card.

Apps put their own controls over the top and the bottom of a story, so those hold only decoration.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from bingo.cards.rules.card import CAUSED, SUFFERED
from bingo.common.spanish import counted
from bingo.render import ornaments, palette
from bingo.render.branding import Branding, as_spoken, load_branding
from bingo.render.card import draw_card
from bingo.render.diploma_text import DiplomaText
from bingo.render.fonts import SANS, SANS_BOLD, SERIF_BOLD, SLAB, legible
from bingo.render.lettering import Line
from bingo.render.palette import COLOURS
from bingo.render.qr_mask import qr_mask
from bingo.render.typesetting import Box

SIZE = (1080, 1920)
_CENTRE = SIZE[0] // 2
_NAME_PANEL = Box(48, 410, 984, 380)
_CARD = Box(48, 812, 984, 690)
_QR = Box(48, 1524, 246, 246)
_TEXT_WIDTH = 900
_RAYS = 14
_OVERSAMPLE = 2  # Pillow's shapes have hard edges, so they are drawn this much larger and reduced.
# Each by its centre and its radius.
_BALLS = ((96, 96, 78), (800, 34, 46), (1030, 296, 56), (400, 1862, 44), (968, 1868, 80))
_SPARKS = ((990, 70, 120), (290, 30, 56), (44, 310, 58), (120, 1890, 96), (680, 1900, 62))


def draw_story(
    diploma: DiplomaText, phrases: Sequence[str | None], branding: Branding | None = None
) -> bytes:
    branding = branding or load_branding()
    wording = branding.wording
    sheet = _poster(branding, as_spoken(diploma.url).partition("/")[0]).copy()
    pen = ImageDraw.Draw(sheet)
    if branding.is_neutral and (event := legible(diploma.event)):
        _draw_plate(pen, event)
    Line.fitted(diploma.holder(wording), SERIF_BOLD, 92, _TEXT_WIDTH).draw(pen, (_CENTRE, 524), palette.INK)
    Line.fitted(diploma.merits(wording), SANS, 35, _TEXT_WIDTH).draw(pen, (_CENTRE, 584), palette.INK)
    title = ornaments.stamp(diploma.title, 62, _TEXT_WIDTH, tilt=1.6)
    sheet.paste(palette.RED, (_CENTRE - title.width // 2, 704 - title.height // 2), title)
    if diploma.sample:
        sheet.paste(palette.INK, (776, 654), ornaments.stamp("MUESTRA", 36, 230, tilt=-12))
    draw_card(
        sheet,
        _CARD,
        (diploma.reference, _tally(diploma)),
        phrases,
        diploma.marks,
        is_plain=branding.is_neutral,
    )
    code = qr_mask(diploma.url, int(_QR.width))
    corner = (int(_QR.x + (_QR.width - code.width) / 2), int(_QR.y + (_QR.height - code.height) / 2))
    sheet.paste(palette.INK, corner, code)
    return palette.as_png(sheet)


def _draw_plate(pen: ImageDraw.ImageDraw, title: str) -> None:
    """A game's title, on paper: the palette has no blend from its letters to the rays behind."""
    line = Line.fitted(title, SLAB, 50, 660)
    pen.rectangle((_CENTRE - line.width / 2 - 24, 108, _CENTRE + line.width / 2 + 24, 184), palette.PAPER)
    line.draw(pen, (_CENTRE, 146 + line.size * 0.36), palette.INK)


def _tally(diploma: DiplomaText) -> str:
    if diploma.event:
        return ""
    suffered, caused = diploma.marks.count(SUFFERED), diploma.marks.count(CAUSED)
    parts = [suffered and f"● {counted(suffered, 'sufrida', 'sufridas')}"]
    parts += [caused and f"✸ {counted(caused, 'causada', 'causadas')}"]
    return "   ".join(part for part in parts if part)


@lru_cache(maxsize=2)
def _poster(branding: Branding, host: str) -> Image.Image:
    """All that is the same for every winner."""
    wording = branding.wording
    backdrop = _backdrop(ornaments.STAR if branding.is_neutral else ornaments.BOLT)
    pen = ImageDraw.Draw(backdrop)
    Line.fitted(branding.name, SLAB, 50, 660).draw(pen, (_CENTRE, 178), COLOURS["paper"])
    headline = Line.fitted(wording.headline, SLAB, 184, 840)
    for depth in range(10, -1, -1):
        headline.draw(pen, (_CENTRE - 4 + depth, 344 + depth), COLOURS["red"] if depth else COLOURS["spark"])

    invitation = (
        "Escanea para comprobarlo en" if branding.is_neutral else "Escanea para comprobarlo, y juega en"
    )
    left = _QR.x + _QR.width + 34
    for words, face, size, down, colour in (
        (wording.challenge, SLAB, 58, 66, COLOURS["spark"]),
        (invitation, SANS, 38, 124, COLOURS["paper"]),
        (host, SANS_BOLD, 48, 182, COLOURS["paper"]),
        (branding.credit, SANS, 34, 234, COLOURS["blot"]),
    ):
        line = Line.fitted(words, face, size, _NAME_PANEL.x + _NAME_PANEL.width - left)
        line.draw(pen, (left, _QR.y + down), colour, "left")

    sheet = palette.as_shades(backdrop)
    pen = ImageDraw.Draw(sheet)
    for box in (_NAME_PANEL, _QR):
        pen.rectangle(box.corners, palette.PAPER)
    for inset, weight in ((12, 3), (19, 1)):
        pen.rectangle(_NAME_PANEL.inset(inset, inset).corners, outline=palette.INK, width=weight)
    Line.fitted(wording.conferral, SANS, 35, _TEXT_WIDTH).draw(pen, (_CENTRE, 626), palette.INK)
    return sheet


def _backdrop(emblem: ornaments.Emblem) -> Image.Image:
    """A dark green background, with rays from behind the headline."""
    large = Image.new("RGB", (SIZE[0] * _OVERSAMPLE, SIZE[1] * _OVERSAMPLE), COLOURS["ink"])
    pen = ImageDraw.Draw(large)
    x, y, far = _CENTRE * _OVERSAMPLE, 290 * _OVERSAMPLE, 2 * large.height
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
            ornaments.placed(
                emblem,
                (x - radius / 10) * _OVERSAMPLE,
                (y - radius / 10) * _OVERSAMPLE,
                radius * 0.9 * _OVERSAMPLE,
            ),
            COLOURS["ink"],
        )
    return large.reduce(_OVERSAMPLE)


def _disc(x: float, y: float, radius: float) -> Box:
    return Box(
        (x - radius) * _OVERSAMPLE,
        (y - radius) * _OVERSAMPLE,
        2 * radius * _OVERSAMPLE,
        2 * radius * _OVERSAMPLE,
    )

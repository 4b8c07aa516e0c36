"""The barometer's picture, 1200×630: a dial, beside the month's worst troubles."""

import math
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bingo.common.spanish import month_and_year
from bingo.render import ornaments, palette
from bingo.render.branding import Branding, as_spoken
from bingo.render.fonts import SANS, SANS_BOLD, SLAB, runs
from bingo.render.lettering import Line, paragraph
from bingo.render.previews import SIZE
from bingo.render.typesetting import Box, Point, fitted

ROWS = 3  # More would be unreadable in a chat's thumbnail.

_PAPER, _INK, _RED, _TINT, _SPARK = (
    palette.COLOURS[each] for each in ("paper", "ink", "red", "tint", "spark")
)
_PANEL = Box(0, 0, 384, SIZE[1])
_MIDDLE, _PANEL_TEXT = _PANEL.width / 2, _PANEL.width - 48
_LEFT, _RIGHT = 416, 1168
_FIRST_ROW, _ROW_HEIGHT, _FIGURE_WIDTH = 92, 160, 186
_DIAL, _OVERSAMPLE = 296, 3  # Pillow's shapes have hard edges, so the dial is drawn larger and reduced.
_SWEEP = 240  # Degrees, from no square marked to all of them.
_ZONES = ((_TINT, "Revuelto"), (_SPARK, "Borrasca"), (_RED, "Temporal"))


class Row(NamedTuple):
    text: str
    dealt: int
    suffered: int
    caused: int


@lru_cache(maxsize=4)
def draw_barometer(
    rows: tuple[Row, ...], cards: int, at: datetime, site_url: str, branding: Branding
) -> bytes:
    """`rows` is the whole ranking. The needle shows the share of all its squares that are marked."""
    pressure = sum(row.suffered + row.caused for row in rows) / sum(row.dealt for row in rows)
    source = f"Según {cards:_} cartones".replace("_", "." if cards >= 10_000 else "")
    sheet, pen = _sheet("Lo que más pasa al ir a cargar", site_url, branding)
    _panel(sheet, pressure, month_and_year(at).capitalize(), source)
    for place, row in enumerate(rows[:ROWS]):
        percent = (200 * (row.suffered + row.caused) + row.dealt) // (2 * row.dealt)  # A half rounds up.
        _row(pen, place, f"{percent} %", row.text, row.suffered / row.dealt, row.caused / row.dealt)
    x = _LEFT
    for colour, word in ((_RED, "Sufrida"), (_SPARK, "Causada")):
        pen.rectangle((x, 582, x + 22, 604), colour, _INK, 2)
        Line.fitted(word, SANS_BOLD, 26, 90).draw(pen, (x + 30, 602), _INK, "left")
        x += 128
    note = "Sobre los cartones que llevan esa casilla"
    Line.fitted(note, SANS, 26, _RIGHT - x).draw(pen, (_RIGHT, 602), _INK, "right")
    return palette.as_png(palette.as_shades(sheet))


@lru_cache(maxsize=1)
def draw_without_figures(phrases: tuple[str, ...], site_url: str, branding: Branding) -> bytes:
    sheet, pen = _sheet("¿Qué pasa más al ir a cargar?", site_url, branding)
    _panel(sheet, None, "Sin lectura", "Faltan cartones")
    for place, phrase in enumerate(phrases):
        _row(pen, place, "¿?", phrase, 0, 0)
    note = "Marca lo que te pase. La estadística hará el resto."
    Line.fitted(note, SANS, 26, _RIGHT - _LEFT).draw(pen, (_RIGHT, 602), _INK, "right")
    return palette.as_png(palette.as_shades(sheet))


def _sheet(heading: str, site_url: str, branding: Branding) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    sheet = Image.new("RGB", SIZE, _PAPER)
    pen = ImageDraw.Draw(sheet)
    pen.rectangle(_PANEL.corners, _INK)
    paragraph(pen, branding.name, SLAB, 27, (_MIDDLE, 46), (_PANEL_TEXT, 56), _PAPER)
    Line.fitted("Barómetro", SLAB, 60, _PANEL_TEXT).draw(pen, (_MIDDLE, 126), _SPARK)
    Line.fitted(as_spoken(site_url), SANS_BOLD, 28, _PANEL_TEXT).draw(pen, (_MIDDLE, 602), _SPARK)
    Line.fitted(heading, SLAB, 44, _RIGHT - _LEFT).draw(pen, (_LEFT, 62), _INK, "left")
    for y, weight in ((80, 3), (86, 1)):
        pen.line((_LEFT, y, _RIGHT, y), _INK, weight)
    return sheet, pen


def _panel(sheet: Image.Image, pressure: float | None, title: str, note: str) -> None:
    sheet.paste(_dial(pressure), (round(_MIDDLE - _DIAL / 2), 154))
    pen = ImageDraw.Draw(sheet)
    Line.fitted(title, SLAB, 36, _PANEL_TEXT).draw(pen, (_MIDDLE, 504), _PAPER)
    Line.fitted(note, SANS, 30, _PANEL_TEXT).draw(pen, (_MIDDLE, 544), _PAPER)


def _row(
    pen: ImageDraw.ImageDraw, place: int, figure: str, text: str, suffered: float, caused: float
) -> None:
    top, left = _FIRST_ROW + place * _ROW_HEIGHT, _LEFT + _FIGURE_WIDTH + 20
    Line.fitted(figure, SLAB, 84, _FIGURE_WIDTH).draw(pen, (_LEFT + _FIGURE_WIDTH / 2, top + 90), _RED)
    block = fitted(text, SANS_BOLD, Box(left, top + 12, _RIGHT - left, 98), 46, 30, align=0)
    for line in block.rows:
        Line(runs(line.text, SANS_BOLD), int(block.size)).draw(pen, (line.x, line.y), _INK, "left")
    bar = Box(_LEFT, top + 118, _RIGHT - _LEFT, 30)
    for share, colour in ((1, _TINT), (suffered + caused, _SPARK), (suffered, _RED)):
        if share:
            pen.rectangle(bar._replace(width=bar.width * share).corners, colour, _INK, 2)


def _dial(pressure: float | None) -> Image.Image:
    """With no `pressure` it has no needle."""
    radius = _DIAL * _OVERSAMPLE / 2
    dial = Image.new("RGB", (_DIAL * _OVERSAMPLE,) * 2, _INK)
    pen = ImageDraw.Draw(dial)

    def angle(reading: float) -> float:
        return 270 + _SWEEP * (reading - 0.5)

    def at(reading: float, reach: float) -> Point:
        turn = math.radians(angle(reading))
        return radius * (1 + reach * math.cos(turn)), radius * (1 + reach * math.sin(turn))

    for reach, colour in ((0.99, _SPARK), (0.94, _INK), (0.92, _PAPER)):
        pen.circle((radius, radius), radius * reach, colour)
    band = Box(0, 0, *dial.size).inset(radius * 0.14, radius * 0.14).corners
    for third, (colour, _) in enumerate(_ZONES):
        pen.arc(band, angle(third / 3), angle((third + 1) / 3), colour, round(radius * 0.15))
    for tick in range(25):
        is_long = tick % 4 == 0
        pen.line((at(tick / 24, 0.66 if is_long else 0.78), at(tick / 24, 0.86)), _INK, 9 if is_long else 5)
    pen.polygon(ornaments.placed(ornaments.BOLT, radius, radius * 1.75, radius * 0.2), _INK)
    if pressure is not None:
        _, forecast = _ZONES[min(int(pressure * 3), 2)]
        Line.fitted(forecast, SLAB, round(radius * 0.22), radius).draw(pen, (radius, radius * 1.57), _RED)
        across = 90 / _SWEEP
        needle = ((0, 0.8), (across, 0.055), (2 * across, 0.2), (-across, 0.055))
        pen.polygon([at(pressure + turn, reach) for turn, reach in needle], _INK)
    for reach, colour in ((0.1, _INK), (0.04, _SPARK)):
        pen.circle((radius, radius), radius * reach, colour)
    return dial.reduce(_OVERSAMPLE)

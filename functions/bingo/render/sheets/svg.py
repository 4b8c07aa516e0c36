"""Cards as inline SVG, for the browser's print dialog. printed.css gives the classes their fonts."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from html import escape
from itertools import islice
from typing import NamedTuple

from bingo.render.fonts import SANS, SANS_BOLD, SLAB
from bingo.render.sheets import qr
from bingo.render.sheets.design import BLANK, Design, PrintedCard, numbers_on
from bingo.render.typesetting import Box, Drawing, Point, Row, Stroke, Text

_BUDGET = 4_400_000  # Lambda replies with 6 MB at most, after base64 or JSON's escapes.
_PLACING = len('<g transform="translate(123.4 123.4)"></g>')
_FRAME = 255  # The frame's key among the parts. It is higher than any square's number.
_CLASSES = {SANS: "", SANS_BOLD: ' class="b"', SLAB: ' class="s"'}


class Markup(NamedTuple):
    definitions: str
    pages: list[list[str]]  # The cards on each.


def draw_svg(design: Design, cards: Sequence[PrintedCard]) -> Markup:
    """Each card spells out its own text, which can then be searched and read aloud.

    If that is too large to send, the cards share one copy of the blanks. If it still is, they share the frame
    too, and at last every cell.
    """
    parts = {number: _draw(design.cell(number)) for number in numbers_on(cards)} | {
        _FRAME: _draw(design.frame)
    }
    own = [
        _draw(design.identity(card)) + (_qr(qr.encode(card.url), design.qr) if design.qr else "")
        for card in cards
    ]
    places = [[(_FRAME, (0.0, 0.0)), *design.places(card.layout)] for card in cards]
    opening = f'<svg viewBox="0 0 {design.width:.1f} {design.height:.1f}">'

    uses = Counter(index for on_card in places for index, _ in on_card)
    fixed = sum(map(len, own)) + uses.total() * _PLACING
    shared: Collection[int]
    for shared in ((), (BLANK,), (BLANK, _FRAME), parts):
        copies = (
            _escaped_size(part) * (1 if index in shared else uses[index]) for index, part in parts.items()
        )
        if fixed + sum(copies) < _BUDGET:
            break
    definitions = "".join(f'<g id="p{index}">{part}</g>' for index, part in parts.items() if index in shared)
    drawn = (
        f"{opening}{''.join(_placed(parts, on_card, shared))}{marks}</svg>"
        for on_card, marks in zip(places, own, strict=True)
    )
    return Markup(definitions, [list(islice(drawn, len(page))) for page in design.pages(cards)])


def _escaped_size(markup: str) -> int:
    return len(markup.encode("ascii", "backslashreplace"))


def _placed(
    parts: Mapping[int, str], places: Sequence[tuple[int, Point]], shared: Collection[int]
) -> Iterator[str]:
    for index, (x, y) in places:
        if index in shared:
            yield f'<use href="#p{index}" x="{_short(x)}" y="{_short(y)}"/>'
        else:
            yield f'<g transform="translate({_short(x)} {_short(y)})">{parts[index]}</g>'


def _qr(code: qr.Code, box: Box) -> str:
    """Each bar is a stroke one module thick, placed from the end of the one before."""
    scale = box.width / code.side
    bars, pen_x, pen_y = [], 0, 0
    for x, y, length in code.runs():
        bars.append(_bar(x - pen_x, y - pen_y, length))
        pen_x, pen_y = x + length, y
    place = f"translate({box.x:.1f} {box.y + scale / 2:.1f})scale({scale:.3f})"
    return f'<path transform="{place}" d="{"".join(bars)}"/>'


@cache
def _bar(across: int, down: int, length: int) -> str:
    return f"m{across} {down}h{length}"


def _draw(drawing: Drawing) -> str:
    return "".join(_stroke(each) if isinstance(each, Stroke) else _text(each) for each in drawing)


def _stroke(stroke: Stroke) -> str:
    points = " ".join(f"{_short(x)} {_short(y)}" for x, y in stroke.points)
    return f'<path stroke-width="{_short(stroke.weight)}" d="M{points}{"z" if stroke.closed else ""}"/>'


def _text(text: Text) -> str:
    return f'<g{_CLASSES[text.face]} font-size="{text.size:.2f}">{"".join(map(_row, text.rows))}</g>'


def _row(row: Row) -> str:
    # Past Latin-1 the browser may use a font of its own, so the measured width is forced on it.
    held = f' textLength="{row.width:.1f}" lengthAdjust="spacingAndGlyphs"' if max(row.text) > "ÿ" else ""
    words = escape(row.text, quote=False) + ("" if row.cuts_word else " ")
    return f'<text x="{_short(row.x)}" y="{_short(row.y)}"{held}>{words}</text>'


@lru_cache(maxsize=4096)
def _short(measure: float) -> str:
    return f"{round(measure, 1):g}"

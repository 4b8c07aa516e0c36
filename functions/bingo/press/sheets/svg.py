"""Cards as inline SVG, for the browser's print dialog. css/printed.css gives the classes their fonts."""

from collections.abc import Sequence
from functools import cache
from html import escape
from typing import NamedTuple

from bingo.press.lettering import SANS, SANS_BOLD, SLAB
from bingo.press.sheets import qr
from bingo.press.sheets.design import Design, PrintedCard
from bingo.press.sheets.shapes import Box, Drawing, Row, Stroke, Text

# Lambda replies with 6 MB at most, and base64 or JSON's escapes may come out of that.
_BUDGET = 4_000_000
_CLASSES = {SANS: "", SANS_BOLD: ' class="b"', SLAB: ' class="s"'}


class Markup(NamedTuple):
    definitions: str
    cards: list[str]


def draw_svg(design: Design, cards: Sequence[PrintedCard]) -> Markup:
    """Each card spells out its own text, which can then be searched, unless that is too much to send."""
    parts = [_draw(part) for part in (*design.cells, design.frame)]
    references = [f'<use href="#p{index}"/>' for index in range(len(parts))]
    codes = [_qr(qr.encode(card.url), design.qr) if design.qr else "" for card in cards]

    def drawn(frame: str, blank: str, squares: Sequence[str]) -> list[str]:
        cells = [blank, *squares]
        return [_card(design, card, frame + code, cells) for card, code in zip(cards, codes, strict=True)]

    definitions = "".join(f'<g id="p{index}">{part}</g>' for index, part in enumerate(parts))
    for frame, blank, squares in (
        (parts[-1], parts[0], parts[1:-1]),
        (references[-1], references[0], parts[1:-1]),
    ):
        spelt_out = drawn(frame, blank, squares)
        if sum(len(card.encode("ascii", "backslashreplace")) for card in spelt_out) < _BUDGET:
            return Markup(definitions, spelt_out)
    return Markup(definitions, drawn(references[-1], references[0], references[1:-1]))


def _card(design: Design, card: PrintedCard, frame: str, cells: Sequence[str]) -> str:
    grid = "".join(
        f'<g transform="translate({x:.1f} {y:.1f})">{cells[number]}</g>'
        for number, (x, y) in design.places(card.layout)
    )
    label = _text(design.label(card.label))
    return f'<svg viewBox="0 0 {design.width:.1f} {design.height:.1f}">{frame}{label}{grid}</svg>'


def _qr(code: qr.Code, box: Box) -> str:
    scale = box.width / code.side
    place = f"translate({box.x:.1f} {box.y + scale / 2:.1f})scale({scale:.3f})"
    return f'<path transform="{place}" d="{"".join(map(_bar, code.runs()))}"/>'


@cache
def _bar(run: tuple[int, int, int]) -> str:
    return "M{} {}h{}".format(*run)


def _draw(drawing: Drawing) -> str:
    return "".join(_stroke(each) if isinstance(each, Stroke) else _text(each) for each in drawing)


def _stroke(stroke: Stroke) -> str:
    points = " ".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in stroke.points)
    return f'<path stroke-width="{stroke.weight:.1f}" d="M{points}{"z" if stroke.closed else ""}"/>'


def _text(text: Text) -> str:
    return f'<g{_CLASSES[text.face]} font-size="{text.size:.2f}">{"".join(map(_row, text.rows))}</g>'


def _row(row: Row) -> str:
    # Past Latin-1 the browser may use a font of its own, which must keep to the room that was measured.
    held = f' textLength="{row.width:.1f}" lengthAdjust="spacingAndGlyphs"' if max(row.text) > "ÿ" else ""
    words = escape(row.text, quote=False) + ("" if row.cuts_word else " ")
    return f'<text x="{row.x:.1f}" y="{row.y:.1f}"{held}>{words}</text>'

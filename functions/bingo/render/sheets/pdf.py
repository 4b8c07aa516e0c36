"""Sheets as a vector PDF. What cards have in common is stored once, as a form, and stamped on each.

That is the frame, each phrase, and the half of a QR code that doesn't depend on the card's label.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from operator import getitem

from bingo.render.fonts import runs
from bingo.render.sheets import qr
from bingo.render.sheets.design import Design, PrintedCard, numbers_on
from bingo.render.sheets.pdf_file import Fonts, PdfFile
from bingo.render.typesetting import Box, Drawing, Point, Stroke, Text


def draw_pdf(title: str, design: Design, cards: Sequence[PrintedCard]) -> bytes:
    file, fonts = PdfFile(), Fonts()
    tree, font_names = file.reserve(), file.reserve()
    (width, height), slots = design.options.page_size, design.slots()

    box = design.qr
    codes = {card.serial: qr.encode(card.url) for card in cards} if box else {}
    shared = qr.shared_by(codes.values())

    def form(content: str) -> str:
        bounds = f"/BBox[-2 -2 {design.width + 2:.0f} {design.height + 2:.0f}]"
        entries = f"/Type/XObject/Subtype/Form{bounds}/Resources<</Font {font_names}>>"
        return file.add_stream(content.encode(), entries)

    def page(on_it: Sequence[PrintedCard]) -> str:
        content = [f"1 0 0 -1 0 {height} cm"]  # A design's y runs down the page.
        for (x, y), card in zip(slots, on_it, strict=False):
            content += (f"q 1 0 0 1 {x:.2f} {y:.2f} cm/Frame Do", _draw(design.identity(card), fonts))
            content += map(_stamp, design.places(card.layout))
            if box:
                side, modules = codes[card.serial]
                content.append(f"/Q{side} Do {_qr(qr.Code(side, modules ^ shared[side]), box)}")
            content.append("Q")
        stream = file.add_stream("\n".join(content).encode())
        return file.add(f"<</Type/Page/Parent {tree}/Contents {stream}>>")

    forms = [f"/Frame {form(_draw(design.frame, fonts))}"]
    forms += [f"/C{number} {form(_draw(design.cell(number), fonts))}" for number in numbers_on(cards)]
    if box:
        forms += [f"/Q{side} {form(_qr(qr.Code(side, modules), box))}" for side, modules in shared.items()]
    pages = [page(on_it) for on_it in design.pages(cards)]
    file.fill(font_names, fonts.embed(file))
    file.fill(
        tree,
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(pages)}]/MediaBox[0 0 {width} {height}]"
        f"/Resources<</Font {font_names}/XObject<<{''.join(forms)}>>>>>>",
    )
    return file.finish(tree, title)


@lru_cache(maxsize=8192)
def _stamp(place: tuple[int, Point]) -> str:
    number, (x, y) = place
    return f"q 1 0 0 1 {x:.2f} {y:.2f} cm/C{number} Do Q"


def _qr(code: qr.Code, box: Box) -> str:
    """One path, so that no viewer leaves seams between its bars."""
    scale = f"{box.width / code.side:.4f}"
    bars = "".join(map(getitem, _bars_by_octet(code.side), code.octets()))
    return f"{scale} 0 0 {scale} {box.x:.2f} {box.y:.2f} cm {bars}f" if bars else ""


class _Bars(dict[int, str]):
    """The bars of eight modules at one place in a code, by their value. Each is found when first used."""

    def __init__(self, side: int, first: int) -> None:
        self._side, self._first = side, first

    def __missing__(self, octet: int) -> str:
        runs = qr.runs_in(f"{octet:08b}", self._side, self._first)
        self[octet] = bars = "".join(f"{x} {y} {length} 1 re " for x, y, length in runs)
        return bars


@cache
def _bars_by_octet(side: int) -> Iterable[_Bars]:
    return [_Bars(side, first) for first in range(0, side * (side + 1), 8)]


def _draw(drawing: Drawing, fonts: Fonts) -> str:
    return "\n".join(_stroke(each) if isinstance(each, Stroke) else _text(each, fonts) for each in drawing)


def _stroke(stroke: Stroke) -> str:
    first, *rest = (f"{x:.2f} {y:.2f}" for x, y in stroke.points)
    return f"{stroke.weight:.2f} w {first} m {' l '.join(rest)} l {'s' if stroke.closed else 'S'}"


def _text(text: Text, fonts: Fonts) -> str:
    operators = ["BT"]
    for row in text.rows:
        operators.append(f"1 0 0 -1 {row.x:.2f} {row.y:.2f} Tm")
        for face, shown in runs(row.text, text.face):
            operators += (
                f"/F{font} {text.size:.2f} Tf<{codes}>Tj" for font, codes in fonts.encoded(face, shown)
            )
    return " ".join([*operators, "ET"])

"""Sheets as a vector PDF. The frame and each phrase are forms, stored once and stamped on every card."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, groupby, repeat

from bingo.press.fonts import runs
from bingo.press.sheets import qr
from bingo.press.sheets.design import Design, PrintedCard, numbers_on
from bingo.press.sheets.pdf_file import Fonts, PdfFile
from bingo.press.typesetting import Box, Drawing, Point, Stroke, Text


def draw_pdf(title: str, design: Design, cards: Sequence[PrintedCard]) -> bytes:
    file, fonts = PdfFile(), Fonts()
    tree, font_names = file.reserve(), file.reserve()
    (width, height), slots = design.options.page_size, design.slots()

    def form(drawing: Drawing) -> str:
        bounds = f"/BBox[-2 -2 {design.width + 2:.0f} {design.height + 2:.0f}]"
        entries = f"/Type/XObject/Subtype/Form{bounds}/Resources<</Font {font_names}>>"
        return file.add_stream(_draw(drawing, fonts).encode(), entries)

    def page(on_it: Sequence[PrintedCard]) -> str:
        content = [f"1 0 0 -1 0 {height} cm"]  # A design's y runs down the page.
        for (x, y), card in zip(slots, on_it, strict=False):
            content += [f"q 1 0 0 1 {x:.2f} {y:.2f} cm", *_card(design, card, fonts), "Q"]
        stream = file.add_stream("\n".join(content).encode())
        return file.add(f"<</Type/Page/Parent {tree}/Contents {stream}>>")

    forms = [f"/Frame {form(design.frame)}"]
    forms += [f"/C{number} {form(design.cell(number))}" for number in numbers_on(cards)]
    pages = [page(cards[start : start + len(slots)]) for start in range(0, len(cards), len(slots))]
    file.fill(font_names, fonts.embed(file))
    file.fill(
        tree,
        f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(pages)}]/MediaBox[0 0 {width} {height}]"
        f"/Resources<</Font {font_names}/XObject<<{''.join(forms)}>>>>>>",
    )
    return file.finish(tree, title)


def _card(design: Design, card: PrintedCard, fonts: Fonts) -> Iterator[str]:
    yield "/Frame Do"
    yield _text(design.label(card.label), fonts)
    yield from map(_stamp, design.places(card.layout))
    if design.qr:
        yield _qr(qr.encode(card.url), design.qr)


@lru_cache(maxsize=8192)
def _stamp(place: tuple[int, Point]) -> str:
    number, (x, y) = place
    return f"q 1 0 0 1 {x:.2f} {y:.2f} cm/C{number} Do Q"


def _qr(code: qr.Code, box: Box) -> str:
    """One path, so that no viewer leaves seams between its bars."""
    scale = f"{box.width / code.side:.4f}"
    bars = "".join(map(_bars, repeat(code.side), count(), code.octets()))
    return f"{scale} 0 0 {scale} {box.x:.2f} {box.y:.2f} cm {bars}f"


@lru_cache(maxsize=32_768)
def _bars(side: int, index: int, octet: int) -> str:
    """Finding runs is slow, and eight modules in one place have few patterns."""
    return "".join(f"{x} {y} {length} 1 re " for x, y, length in qr.runs_in(f"{octet:08b}", side, 8 * index))


def _draw(drawing: Drawing, fonts: Fonts) -> str:
    return "\n".join(_stroke(each) if isinstance(each, Stroke) else _text(each, fonts) for each in drawing)


def _stroke(stroke: Stroke) -> str:
    first, *rest = (f"{x:.2f} {y:.2f}" for x, y in stroke.points)
    return f"{stroke.weight:.2f} w {first} m {' l '.join(rest)} l {'s' if stroke.closed else 'S'}"


def _text(text: Text, fonts: Fonts) -> str:
    operators = ["BT"]
    for row in text.rows:
        operators.append(f"1 0 0 -1 {row.x:.2f} {row.y:.2f} Tm")
        codes = (fonts.code(face, each) for face, shown in runs(row.text, text.face) for each in shown)
        for font, run in groupby(codes, lambda each: each[0]):
            operators.append(f"/F{font} {text.size:.2f} Tf<{''.join(code for _, code in run)}>Tj")
    return " ".join([*operators, "ET"])

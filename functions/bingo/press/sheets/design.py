"""Where everything goes on a printed card: black hairlines and type, with no fills to drink ink."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from bingo.press.fonts import SANS, SANS_BOLD, SLAB, width_of
from bingo.press.typesetting import (
    Box,
    Drawing,
    Point,
    Stroke,
    Text,
    fitted,
    is_readable,
    one_line,
    phrase,
    whole,
)
from bingo.rules.dealing import Layout
from bingo.rules.pasted.marks import is_number
from bingo.rules.printout import GRIDS, Options
from bingo.rules.shapes import CLASSIC, Shape

MARGIN = 17.0  # What office printers can't reach.
SMALLEST_TYPE = 7.0
BLANK = 0

_SMALLEST_CARD = 280 * 268  # About its area at six a page. Every measure below is for that card, and scales.
_BLANK_SHARES = (1, 0.7, 0.45, 0.22)  # A blank's width against a situation's: long phrases take from it.
_FULL_GROWTH = 0.75  # A card with every cell in use spends less of a large sheet on its frame.
_BOLT = ((0.2, -1), (-0.6, 0.18), (-0.06, 0.18), (-0.2, 1), (0.6, -0.18), (0.06, -0.18))


class PrintedCard(NamedTuple):
    label: str
    layout: Layout
    url: str


class Design:
    """One print-out's card. Its `frame` and each `cell` are alike on every card, so they are drawn once."""

    def __init__(self, title: str, texts: Sequence[str], options: Options, shape: Shape = CLASSIC) -> None:
        self.options, self._texts, self._shape = options, texts, shape
        self._sparse = shape.situations + len(shape.free) < shape.cells
        (page_width, page_height), (columns, tiers) = options.page_size, options.grid
        self.width, self.height = (page_width - 2 * MARGIN) / columns, (page_height - 2 * MARGIN) / tiers
        scale = max(1, sqrt(self.width * self.height / _SMALLEST_CARD))
        self._unit = unit = scale if self._sparse else scale**_FULL_GROWTH
        inner = Box(8 * unit, 8 * unit, self.width - 16 * unit, self.height - 16 * unit)

        side = (50 if options.qr else 28) * unit
        self.qr = Box(inner.x + inner.width - side, inner.y, side, side) if options.qr else None
        heading = self._heading(title, inner._replace(height=side))
        footer, footer_height = self._footer(inner)
        top = inner.y + side + 7 * unit
        self._grid = inner._replace(y=top, height=inner.y + inner.height - footer_height - top)
        self.frame: Drawing = [*self._cut_marks(), *heading, self._grid.outline(1.1 * unit), footer]

        self._row_height = self._grid.height / shape.rows
        # Beside a phrase that is a number, the square's own would only confuse.
        numbered = not all(map(is_number, texts))
        self._number_size = numbered * (10 if self._sparse else 7) * unit
        self._cell_width, self._blank_width = self._widths()

    @cached_property
    def cells(self) -> list[Drawing]:
        return [self.cell(number) for number in range(len(self._texts) + 1)]

    @cached_property
    def is_readable(self) -> bool:
        """Whether every phrase of the list is whole at the smallest type."""
        box = self._phrase_box(self._cell_width)
        return all(is_readable(text, SANS, box, SMALLEST_TYPE) for text in self._texts)

    def cell(self, number: int) -> Drawing:
        return self._blank() if number == BLANK else self._square(number, self._texts[number - 1])

    def slots(self) -> list[Point]:
        """The corner of each card on a page."""
        columns, tiers = self.options.grid
        return [
            (MARGIN + x * self.width, MARGIN + y * self.height) for y in range(tiers) for x in range(columns)
        ]

    def places(self, layout: Layout) -> Iterator[tuple[int, Point]]:
        """Each of a card's cells, as its number and its corner."""
        for index, row in enumerate(self._shape.in_rows(layout)):
            x, y = self._grid.x, self._grid.y + index * self._row_height
            for number in row:
                yield number, (x, y)
                x += self._blank_width if number == BLANK else self._cell_width

    def label(self, label: str) -> Text:
        return one_line(label, SANS_BOLD, self._label_box, 16 * self._unit, 0 if self.qr else 1)

    def _heading(self, title: str, box: Box) -> Drawing:
        unit, check = self._unit, self.options.check
        left = box._replace(width=box.width - (58 if self.qr else 112) * unit, height=15 * unit)
        if self.qr:
            line = left._replace(y=box.y + 33 * unit, height=18 * unit)
            taken = min(width_of(check, SANS) * 8, 80) * unit
            word = one_line(check, SANS, line._replace(y=line.y + 2.4 * unit, width=taken), 8 * unit)
            taken += 4 * unit if check else 0
            self._label_box = line._replace(x=line.x + taken, width=line.width - taken)
        else:
            right = Box(box.x + box.width - 106 * unit, box.y + unit, 106 * unit, 9 * unit)
            word = one_line(check, SANS, right, 8 * unit, 1)
            self._label_box = right._replace(y=box.y + 11 * unit, height=18 * unit)
        below = left._replace(y=box.y + 15.5 * unit, height=16 * unit)
        return [
            one_line(self.options.caption, SLAB, left, 14 * unit),
            fitted(title, SANS_BOLD, below, 11 * unit, SMALLEST_TYPE * unit, 0),
            word,
        ]

    def _footer(self, inner: Box) -> tuple[Text, float]:
        size = 6.5 * self._unit
        length = width_of(self.options.footer, SANS) * size
        lines = min(3, 1 + length // (inner.width * 0.92)) if self.options.footer else 0
        height = lines * size * 1.1
        box = inner._replace(y=inner.y + inner.height - height, height=height)
        return fitted(self.options.footer, SANS, box, size, size * 0.8), height and height + 3 * self._unit

    def _cut_marks(self) -> Iterator[Stroke]:
        if self.options.per_page > 1:
            for x, across in ((0, 6), (self.width, -6)):
                for y, down in ((0, 6), (self.height, -6)):
                    yield Stroke([(x + across, y), (x, y), (x, y + down)], 0.4)

    def _widths(self) -> tuple[float, float]:
        """A situation's and a blank's."""
        even = self._grid.width / self._shape.columns
        if not self._sparse:
            return even, even
        least = SMALLEST_TYPE * self._unit
        for share in _BLANK_SHARES:
            width = 2 * even / (1 + share)
            if all(whole(text, SANS, self._phrase_box(width), least, least) for text in self._texts):
                break
        return width, 2 * even - width

    def _phrase_box(self, cell_width: float) -> Box:
        side, foot = (2.5 * self._unit, 2 * self._unit) if self._sparse else (cell_width / 30, self._unit)
        top = max(foot, 1.25 * self._number_size)
        return Box(side, top, cell_width - 2 * side, self._row_height - top - foot)

    def _square(self, number: int, text: str) -> Drawing:
        unit, width, size = self._unit, self._cell_width, self._number_size
        # On a large card, air reads better than more size.
        largest = (10 if self._sparse else 44 / self._shape.columns) * unit**0.8
        return [
            Box(0, 0, width, self._row_height).outline(0.4 * unit),
            one_line(str(number) if size else "", SLAB, Box(0, 0.3 * size, width, 0.9 * size), size, 0.5),
            phrase(text, SANS, self._phrase_box(width), largest, SMALLEST_TYPE),
        ]

    def _blank(self) -> Drawing:
        unit, width, height = self._unit, self._blank_width, self._row_height
        centre, reach = height * (0.38 if self.options.free else 0.5), height * 0.17
        words = Box(1.5 * unit, height * 0.58, width - 3 * unit, height * 0.32)
        return [
            Box(0, 0, width, height).outline(0.4 * unit),
            Stroke([(width / 2 + x * reach, centre + y * reach) for x, y in _BOLT], 0.3 * unit, True),
            fitted(self.options.free, SANS, words, 6 * unit, 4.5 * unit),
        ]


def most_per_page(texts: Sequence[str], options: Options, shape: Shape) -> int:
    """Up to how many cards of this list a page stay readable. One always prints, however small."""
    for most, more in pairwise(GRIDS):
        if not Design("", texts, replace(options, per_page=more), shape).is_readable:
            return most
    return max(GRIDS)


def numbers_on(cards: Sequence[PrintedCard]) -> list[int]:
    """The only cells that need laying out: a sample shows few of a long list."""
    return sorted(set(b"".join(card.layout for card in cards)))

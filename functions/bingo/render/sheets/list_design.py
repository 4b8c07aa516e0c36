"""Where everything goes on a card whose squares come from a list."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import sqrt

from bingo.common.shapes import Layout
from bingo.common.text import is_number
from bingo.render.fonts import SANS, SANS_BOLD, SLAB, width_of
from bingo.render.sheets.design import BLANK, Design, PrintedCard
from bingo.render.sheets.options import Options
from bingo.render.typesetting import (
    Box,
    Drawing,
    Point,
    Stroke,
    Text,
    fitted,
    fitted_uncut,
    is_readable,
    one_line,
    phrase,
)

SMALLEST_TYPE = 7.0

_SMALLEST_CARD = 280 * 268  # About its area at six a page. Every measure below is for that card, and scales.
_BLANK_SHARES = (1, 0.7, 0.45, 0.22)  # Widths of a blank, against a situation's. The first that fits wins.
_FULL_GROWTH = 0.75  # On a card with every cell in use, the frame grows more slowly than the card.
_IS_FILLED = bytes([0, *[1] * 255])  # For `bytes.translate`.
_BOLT = ((0.2, -1), (-0.6, 0.18), (-0.06, 0.18), (-0.2, 1), (0.6, -0.18), (0.06, -0.18))


class ListDesign(Design):
    def __init__(self, title: str, texts: Sequence[str], options: Options) -> None:
        super().__init__(options)
        self._texts, shape = texts, self.shape
        self._has_many_blanks = shape.situations + len(shape.free) < shape.cells
        scale = max(1, sqrt(self.width * self.height / _SMALLEST_CARD))
        self._unit = unit = scale if self._has_many_blanks else scale**_FULL_GROWTH
        inner = Box(8 * unit, 8 * unit, self.width - 16 * unit, self.height - 16 * unit)

        side = (50 if options.qr else 28) * unit
        self.qr = Box(inner.x + inner.width - side, inner.y, side, side) if options.qr else None
        heading = self._heading(title, inner._replace(height=side))
        footer, footer_height = self._footer(inner)
        top = inner.y + side + 7 * unit
        self._grid = inner._replace(y=top, height=inner.y + inner.height - footer_height - top)
        credit = self._credit(inner._replace(y=inner.y + inner.height + unit, height=5 * unit))
        self.frame = [*self._cut_marks(), *heading, self._grid.outline(1.1 * unit), footer, credit]

        self._row_height = self._grid.height / shape.rows
        # In a list of bare numbers, printing each square's position too would only confuse.
        numbered = not all(map(is_number, texts))
        self._number_size = numbered * (10 if self._has_many_blanks else 7) * unit
        self._cell_width, self._blank_width = self._widths()
        self._corners: dict[bytes, list[Point]] = {}  # By which cells are filled.

    @cached_property
    def is_readable(self) -> bool:
        """Whether every phrase of the list is whole at the smallest type."""
        box = self._phrase_box(self._cell_width)
        return all(is_readable(text, SANS, box, SMALLEST_TYPE) for text in self._texts)

    def cell(self, number: int) -> Drawing:
        return self._blank() if number == BLANK else self._square(number, self._texts[number - 1])

    def places(self, layout: Layout) -> Iterator[tuple[int, Point]]:
        if (pattern := layout.translate(_IS_FILLED)) not in self._corners:
            self._corners[pattern] = list(self._corners_of(pattern))
        return zip(layout, self._corners[pattern], strict=True)

    def _corners_of(self, pattern: bytes) -> Iterator[Point]:
        for index, row in enumerate(self.shape.in_rows(pattern)):
            x, y = self._grid.x, self._grid.y + index * self._row_height
            for is_filled in row:
                yield x, y
                x += self._cell_width if is_filled else self._blank_width

    def identity(self, card: PrintedCard) -> Sequence[Text]:
        return [one_line(card.label, SANS_BOLD, self._label_box, 16 * self._unit, 0 if self.qr else 1)]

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
        if not self.options.caption:
            return [
                fitted(title, SLAB, left._replace(height=31.5 * unit), 14 * unit, SMALLEST_TYPE * unit, 0),
                word,
            ]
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

    def _widths(self) -> tuple[float, float]:
        """The width of a situation's cell and of a blank. Blanks narrow until the longest phrase fits."""
        even = self._grid.width / self.shape.columns
        if not self._has_many_blanks:
            return even, even
        least = SMALLEST_TYPE * self._unit
        for share in _BLANK_SHARES:
            width = 2 * even / (1 + share)
            if all(fitted_uncut(text, SANS, self._phrase_box(width), least, least) for text in self._texts):
                break
        return width, 2 * even - width

    def _phrase_box(self, cell_width: float) -> Box:
        side, foot = (
            (2.5 * self._unit, 2 * self._unit) if self._has_many_blanks else (cell_width / 30, self._unit)
        )
        top = max(foot, 1.25 * self._number_size)
        return Box(side, top, cell_width - 2 * side, self._row_height - top - foot)

    def _square(self, number: int, text: str) -> Drawing:
        unit, width, size = self._unit, self._cell_width, self._number_size
        # On a large card the type grows less than the cell, since space around it reads better.
        largest = (10 if self._has_many_blanks else 44 / self.shape.columns) * unit**0.8
        return [
            Box(0, 0, width, self._row_height).outline(0.4 * unit),
            one_line(str(number) if size else "", SLAB, Box(0, 0.3 * size, width, 0.9 * size), size, 0.5),
            phrase(text, SANS, self._phrase_box(width), largest, SMALLEST_TYPE),
        ]

    def _blank(self) -> Drawing:
        unit, width, height = self._unit, self._blank_width, self._row_height
        outline = Box(0, 0, width, height).outline(0.4 * unit)
        if self.options.is_own:
            words = Box(0, 0, width, height).inset(1.5 * unit, 1.5 * unit)
            return [outline, fitted(self.options.free, SANS, words, 8 * unit, 4.5 * unit)]
        centre, reach = height * (0.38 if self.options.free else 0.5), height * 0.17
        words = Box(1.5 * unit, height * 0.58, width - 3 * unit, height * 0.32)
        return [
            outline,
            Stroke([(width / 2 + x * reach, centre + y * reach) for x, y in _BOLT], 0.3 * unit, True),
            fitted(self.options.free, SANS, words, 6 * unit, 4.5 * unit),
        ]

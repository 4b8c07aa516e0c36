"""Where everything goes on a 90-ball card, which is wide and low, as in a hall."""

from collections.abc import Iterator, Sequence

from bingo.common.shapes import Layout
from bingo.render.fonts import SANS, SANS_BOLD, SLAB, width_of
from bingo.render.sheets.design import BLANK, Design, PrintedCard
from bingo.render.sheets.options import Options
from bingo.render.typesetting import Box, Drawing, Point, Stroke, Text, fitted, one_line

_QR = 50  # Its side, in points. A smaller one may not scan.
_STUB = 76  # The width of the strip of paper, beside a low card's numbers, that holds its serial.
_TALLEST_CELL = 1.45  # Against its width.


class StripDesign(Design):
    def __init__(self, title: str, options: Options) -> None:
        super().__init__(options)
        self._unit = 1.4 if options.per_page == 1 else 1.0
        inner = Box(0, 0, self.width, self.height).inset(8, 7)
        words = self._with_stub(title, inner) if self.height < self.width / 3 else self._headed(title, inner)
        self._cell = Box(0, 0, self._grid.width / self.shape.columns, self._grid.height / self.shape.rows)
        self._corners = [
            (self._grid.x + column * self._cell.width, self._grid.y + row * self._cell.height)
            for row in range(self.shape.rows)
            for column in range(self.shape.columns)
        ]
        self.frame = [*self._cut_marks(), *words, *self._rules()]

    def cell(self, number: int) -> Drawing:
        """Every number has the size of the widest, so that 7 and 80 come out alike."""
        size = min(self._cell.height, 0.82 * self._cell.width / width_of("80", SANS_BOLD))
        digits = self._cell._replace(y=0.045 * size)  # They stand on the baseline, so they would sit high.
        return [one_line(str(number), SANS_BOLD, digits, size, 0.5)] if number != BLANK else []

    def places(self, layout: Layout) -> Iterator[tuple[int, Point]]:
        return (place for place in zip(layout, self._corners, strict=True) if place[0] != BLANK)

    def identity(self, card: PrintedCard) -> Sequence[Text]:
        serial, strip, label = self._identity
        return [
            one_line(f"N.º {card.serial}", SLAB, serial, serial.height, self._align),
            one_line(f"Tira {self.strip_of(card)}", SANS, strip, strip.height, self._align),
            one_line(card.label, SANS_BOLD, label, label.height, self._align),
        ]

    def _with_stub(self, title: str, inner: Box) -> Drawing:
        """Six to a page leave no room for a QR code above the numbers, so it goes beside them."""
        stub = inner._replace(x=inner.x + inner.width - _STUB, width=_STUB)
        body = inner._replace(width=inner.width - _STUB - 6)
        self.qr = Box(stub.x + (_STUB - _QR) / 2, stub.y + 33, _QR, _QR) if self.options.qr else None
        self._align = 0.5
        self._identity = (_band(stub, 0, 16), _band(stub, 18, 7), _band(stub, 97, 11))
        self._grid = _band(body, 15, body.height - 24)
        caption = one_line(self.options.caption, SANS_BOLD, _band(body, 2, 9), 9, 1)
        room = body.width - sum(row.width + 10 for row in caption.rows)
        return [
            one_line(title, SLAB, _band(body, 0, 11)._replace(width=room), 11),
            caption,
            one_line(self.options.check, SANS, _band(stub, 89.5, 6.5), 6.5, 0.5),
            *self._foot(_band(body, body.height - 6.5, 6.5)),
        ]

    def _headed(self, title: str, inner: Box) -> Drawing:
        unit, side = self._unit, _QR * self._unit
        tallest = _TALLEST_CELL * inner.width / self.shape.columns * self.shape.rows
        head, foot = side + 8 * unit, 18 * unit
        card = inner.inset(0, max(4, (inner.height - tallest - head - foot) / 2))
        self._grid = _band(card, head, card.height - head - foot)
        self.qr = Box(card.x + card.width - side, card.y, side, side) if self.options.qr else None
        right = self.qr.x - 10 * unit if self.qr else card.x + card.width
        own = card._replace(x=right - 112 * unit, width=112 * unit)
        word = _band(own, 40.5 * unit, 8 * unit)._replace(width=40 * unit)
        check = one_line(self.options.check, SANS, word, word.height)
        taken = sum(row.width + 4 * unit for row in check.rows)
        label = Box(own.x + taken, own.y + 36 * unit, own.width - taken, 14 * unit)
        self._align, self._identity = 0, (_band(own, 0, 22 * unit), _band(own, 24 * unit, 9 * unit), label)
        left = card._replace(width=own.x - card.x - 10 * unit)
        caption = 13 * unit if self.options.caption else 0
        return [
            one_line(self.options.caption, SANS_BOLD, _band(left, 0, caption), 11 * unit),
            fitted(title, SLAB, _band(left, caption, side - caption), 24 * unit, 10 * unit, 0),
            check,
            *self._foot(_band(card, card.height - 13 * unit, 8 * unit)),
        ]

    def _foot(self, line: Box) -> Drawing:
        credit = self._credit(line._replace(height=0.85 * line.height))
        room = line.width - sum(row.width + 10 for row in credit.rows)
        return [one_line(self.options.footer, SANS, line._replace(width=room), line.height), credit]

    def _rules(self) -> Iterator[Stroke]:
        """The rows have heavier rules than the columns, since only a row is a line."""
        left, top, right, bottom = self._grid.corners
        for x, _ in self._corners[1 : self.shape.columns]:
            yield Stroke([(x, top), (x, bottom)], 0.5 * self._unit)
        for _, y in self._corners[self.shape.columns :: self.shape.columns]:
            yield Stroke([(left, y), (right, y)], 1.1 * self._unit)
        yield self._grid.outline(1.8 * self._unit)


def _band(box: Box, down: float, height: float) -> Box:
    """A stripe right across the box, that far from its top."""
    return box._replace(y=box.y + down, height=height)

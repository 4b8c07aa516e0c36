"""What every kind of printed card has in common. All are thin black lines and type, to save ink."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bingo.common.shapes import Layout
from bingo.render.fonts import SANS
from bingo.render.sheets.options import Options
from bingo.render.typesetting import Box, Drawing, Point, Stroke, Text, one_line

MARGIN = 17.0  # What office printers can't reach.
BLANK = 0


class PrintedCard(NamedTuple):
    serial: int
    label: str
    layout: Layout
    url: str


class Design(ABC):
    """One print-out's card. Its `frame` and each `cell` are alike on every card, so they are drawn once."""

    frame: Drawing
    qr: Box | None

    def __init__(self, options: Options) -> None:
        self.options, self.shape = options, options.shape
        (page_width, page_height), (columns, tiers) = options.page_size, options.grid
        self.width, self.height = (page_width - 2 * MARGIN) / columns, (page_height - 2 * MARGIN) / tiers

    @abstractmethod
    def cell(self, number: int) -> Drawing: ...

    @abstractmethod
    def places(self, layout: Layout) -> Iterator[tuple[int, Point]]:
        """Each cell to draw, as its number and its corner."""

    @abstractmethod
    def identity(self, card: PrintedCard) -> Sequence[Text]:
        """The words that tell this card from the others."""

    def slots(self) -> list[Point]:
        """The corner of each card on a page."""
        columns, tiers = self.options.grid
        return [
            (MARGIN + x * self.width, MARGIN + y * self.height) for y in range(tiers) for x in range(columns)
        ]

    def pages(self, cards: Sequence[PrintedCard]) -> list[Sequence[PrintedCard]]:
        """Where cards come in strips, each strip starts a page."""
        strip, most = self.shape.strip, self.options.per_page
        runs = [list(run) for _, run in groupby(cards, lambda card: strip > 1 and self.strip_of(card))]
        return [run[start : start + most] for run in runs for start in range(0, len(run), most)]

    def strip_of(self, card: PrintedCard) -> int:
        return (card.serial - 1) // self.shape.strip + 1

    def _cut_marks(self) -> Iterator[Stroke]:
        if self.options.per_page > 1:
            for x, across in ((0, 6), (self.width, -6)):
                for y, down in ((0, 6), (self.height, -6)):
                    yield Stroke([(x + across, y), (x, y), (x, y + down)], 0.4)

    def _credit(self, box: Box) -> Text:
        return one_line(self.options.credit, SANS, box, box.height, 1)


def numbers_on(cards: Sequence[PrintedCard]) -> list[int]:
    """The squares that are on these cards. Only they need laying out, and a sample has few of them."""
    return sorted(set(b"".join(card.layout for card in cards)))

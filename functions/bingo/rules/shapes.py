"""The shapes that a card can have. theme/static/js/rules/shapes.js is the browser's twin.

A set of cells is a bitmask, whose bit n is the nth cell, row by row.
"""

from collections.abc import Iterable, Sequence, Sized
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")
ShapeName = Literal["3x4"]


class Shape(NamedTuple):
    name: ShapeName
    rows: int
    columns: int
    situations: int  # On one card. Its other cells are blank.
    shortest_list: int
    lines: tuple[int, ...]  # Each a set of cells.
    free: tuple[int, ...] = ()  # The cells that are blank on every card.

    @property
    def cells(self) -> int:
        return self.rows * self.columns

    @property
    def whole(self) -> int:
        """The set of all its cells."""
        return (1 << self.cells) - 1

    def in_rows(self, cells: Sequence[T]) -> list[Sequence[T]]:
        if len(cells) != self.cells:
            raise ValueError(f"A {self.name} card has {self.cells} cells, not {len(cells)}")
        return [cells[start : start + self.columns] for start in range(0, self.cells, self.columns)]


def mask_of(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


def members_of(mask: int) -> list[int]:
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


def _rows(rows: int, columns: int) -> tuple[int, ...]:
    return tuple(mask_of(range(row * columns, (row + 1) * columns)) for row in range(rows))


CLASSIC = Shape("3x4", rows=3, columns=4, situations=6, shortest_list=12, lines=_rows(3, 4))
SHAPES: dict[ShapeName, Shape] = {shape.name: shape for shape in (CLASSIC,)}
_BY_CELLS = {shape.cells: shape for shape in SHAPES.values()}


def shape_of(cells: Sized) -> Shape:
    """No two shapes have as many cells, so a layout or a list of marks tells its own."""
    return _BY_CELLS[len(cells)]

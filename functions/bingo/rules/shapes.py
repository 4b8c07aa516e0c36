"""The shapes that a card can have. theme/static/js/rules/shapes.js is the browser's twin.

A set of cells is a bitmask, whose bit n is the nth cell, row by row.
"""

from collections.abc import Iterable, Sequence, Sized
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")
ShapeName = Literal["3x4", "4x4", "5x5"]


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


def _every_way(side: int) -> tuple[int, ...]:
    """A square's rows, columns and two diagonals."""
    cells = range(side * side)
    others = [
        *(cells[column::side] for column in range(side)),
        cells[:: side + 1],
        cells[side - 1 : -1 : side - 1],
    ]
    return (*_rows(side, side), *map(mask_of, others))


CLASSIC = Shape("3x4", rows=3, columns=4, situations=6, shortest_list=12, lines=_rows(3, 4))
SHAPES: dict[ShapeName, Shape] = {
    "3x4": CLASSIC,
    "4x4": Shape("4x4", rows=4, columns=4, situations=16, shortest_list=20, lines=_every_way(4)),
    "5x5": Shape("5x5", rows=5, columns=5, situations=24, shortest_list=30, lines=_every_way(5), free=(12,)),
}
_BY_CELLS = {shape.cells: shape for shape in SHAPES.values()}


def shape_of(cells: Sized) -> Shape:
    """No two shapes have as many cells, so a layout or a list of marks tells its own."""
    return _BY_CELLS[len(cells)]

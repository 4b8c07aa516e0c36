"""The shapes that a card can have, from definitions.json.

A set of cells is a bitmask, whose bit n is the nth cell, row by row.
"""

from collections.abc import Iterable, Sequence, Sized
from typing import Literal, NamedTuple, TypeVar

import msgspec

from bingo.definitions import DEFINITIONS, Dealing, ShapeDefinition

T = TypeVar("T")
Layout = bytes  # A dealt card, one byte a cell and row by row: its call number, or 0 for a blank.
ShapeName = Literal["3x4", "4x4", "5x5", "3x9"]


class Shape(NamedTuple):
    name: ShapeName
    rows: int
    columns: int
    situations: int  # On one card. Its other cells are blank.
    shortest_list: int
    lines: tuple[int, ...]  # Each a set of cells.
    free: tuple[int, ...]  # The cells that are blank on every card.
    dealing: Dealing
    strip: int  # How many cards are dealt at once.
    figures: bool  # Whether a round may play for a figure.
    per_page: tuple[int, ...]
    usual_per_page: int

    @property
    def takes_list(self) -> bool:
        return self.dealing == "cards"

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


def _built(name: ShapeName, defined: ShapeDefinition) -> Shape:
    rows, columns = defined.rows, defined.columns
    cells = range(rows * columns)
    ways = {
        "rows": [cells[row * columns : (row + 1) * columns] for row in range(rows)],
        "columns": [cells[column::columns] for column in range(columns)],
        "diagonals": [cells[:: columns + 1], cells[columns - 1 : -1 : columns - 1]],
    }
    lines = tuple(mask_of(line) for direction in defined.lines for line in ways[direction])
    return Shape(name, **msgspec.structs.asdict(defined))._replace(lines=lines)


# Converting refuses a shape that `ShapeName` doesn't list.
_DEFINED = msgspec.convert(DEFINITIONS.shapes, dict[ShapeName, ShapeDefinition])
SHAPES = {name: _built(name, defined) for name, defined in _DEFINED.items()}
CLASSIC, NINETY = SHAPES["3x4"], SHAPES["3x9"]
LIST_SHAPES = {name: shape for name, shape in SHAPES.items() if shape.takes_list}
_BY_CELLS = {shape.cells: shape for shape in SHAPES.values()}


def shape_of(cells: Sized) -> Shape:
    """No two shapes have as many cells, so a layout or a list of marks tells its own."""
    return _BY_CELLS[len(cells)]

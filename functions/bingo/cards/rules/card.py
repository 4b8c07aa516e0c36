"""A solo card's layout, its marks and the title that they earn. The browser has the same rules."""

from collections.abc import Sequence
from random import Random
from typing import Literal, TypeVar

from bingo.common.shapes import CLASSIC
from bingo.errors import Refusal

T = TypeVar("T")
Mark = Literal[0, 1, 2]

CLEAN, SUFFERED, CAUSED = 0, 1, 2
ROWS, COLUMNS, CELLS, SITUATIONS = CLASSIC.rows, CLASSIC.columns, CLASSIC.cells, CLASSIC.situations
PER_ROW = SITUATIONS // ROWS

RESIGNED, RASCAL, SHAMELESS = "Resignado Sufridor", "Granujilla", "Sinvergüenza"
PAPER_WINNER = "Voz Cantante"
FEMININE_TITLES = {RESIGNED: "Resignada Sufridora"}  # The others are the same in both genders.

CITATIONS = {
    RESIGNED: "Se le agradece su conducta ejemplar, que no ha servido de nada.",
    RASCAL: "Ha sufrido mucho, pero algo ha puesto de su parte.",
    SHAMELESS: "La cola del cargador no olvidará su contribución.",
    PAPER_WINNER: "Lo cantó en voz alta, ante testigos, y encima era verdad.",
}


def rows(cells: Sequence[T]) -> list[Sequence[T]]:
    return [cells[start : start + COLUMNS] for start in range(0, CELLS, COLUMNS)]


def deal(pool: Sequence[T], chance: Random) -> list[T | None]:
    """Six different situations, two a row, leaving no column empty."""
    while True:
        columns = [chance.sample(range(COLUMNS), PER_ROW) for _ in range(ROWS)]
        if len({column for row in columns for column in row}) == COLUMNS:
            break
    drawn = iter(chance.sample(pool, SITUATIONS))
    return [next(drawn) if column in row else None for row in columns for column in range(COLUMNS)]


def check_layout(cells: Sequence[str | None]) -> None:
    if len(cells) != CELLS:
        raise Refusal("invalid", f"Un cartón tiene {CELLS} casillas, no {len(cells)}.")
    if any(row.count(None) != COLUMNS - PER_ROW for row in rows(cells)):
        raise Refusal("invalid", "Cada fila lleva dos situaciones y dos casillas en blanco.")
    if len(set(cells) - {None}) != SITUATIONS:
        raise Refusal("invalid", "Las seis situaciones de un cartón tienen que ser distintas.")


def check_marks(cells: Sequence[object], marks: Sequence[int]) -> None:
    if len(marks) != len(cells):
        raise Refusal("invalid", f"Hacen falta {len(cells)} marcas, una por casilla, y hay {len(marks)}.")
    for index, (cell, mark) in enumerate(zip(cells, marks, strict=True)):
        if cell is None and mark != CLEAN:
            raise Refusal("invalid", f"La casilla {index} está en blanco y no se puede marcar.")


def marked(marks: Sequence[int]) -> int:
    return sum(mark != CLEAN for mark in marks)


def lines(marks: Sequence[int]) -> int:
    return sum(marked(row) == PER_ROW for row in rows(marks))


def is_bingo(marks: Sequence[int]) -> bool:
    return marked(marks) == SITUATIONS


def honorific(marks: Sequence[int]) -> str:
    caused = marks.count(CAUSED)
    if caused == 0:
        return RESIGNED
    return RASCAL if caused <= 2 else SHAMELESS

"""Which of a table's columns make the phrases, and the other ways to take it."""

import csv
import io
from collections.abc import Iterable, Sequence
from re import Pattern
from typing import NamedTuple

from bingo.common.shapes import CLASSIC
from bingo.common.text import is_number
from bingo.definitions import LIMITS
from bingo.lists import headings
from bingo.lists.reading import Line, most, quoted
from bingo.lists.table import Table

MAX_COLUMNS = 30  # That the organiser picks among.
_MAX_OFFERS, _SAMPLE_ROWS = 5, 3


class Column(NamedTuple):
    number: int  # Its place in the organiser's table, from 1.
    heading: str | None
    first_cells: list[str]
    chosen: bool


class Offer(NamedTuple):
    """Another way to take a list: what to call it, and the text that it would be."""

    label: str
    pasted: str
    column: int | None = None  # Its number, if it is one column alone.


def sensible(table: Table) -> list[int]:
    """A song's title and artist, or the column headed as the phrases. A table of two is taken whole."""
    if song := _song(table):
        return song
    if len(table.header) > 2 and (named := _headed(table, headings.PHRASES)):
        return named
    if len(columns := table.columns) <= 2:
        return columns
    varied = [column for column in columns[:MAX_COLUMNS] if _is_varied(table, column)] or columns
    longest = max(len(line.text) for line in joined(table, varied))
    return varied if longest <= LIMITS.situation_length else _headed(table, headings.TITLES) or varied[:1]


def joined(table: Table, chosen: Sequence[int]) -> list[Line]:
    joiner, wanted = " - " if _song(table) else " ", set(chosen)
    rows = ((row.number, [row.cells[at] for at in sorted(row.cells) if at in wanted]) for row in table.rows)
    return [Line(number, joiner.join(cells)) for number, cells in rows if cells]


def wide_rows(table: Table, chosen: Sequence[int]) -> set[int]:
    """The lines that have several of those columns. A number before a text is only its numbering."""
    wanted = set(chosen)
    kinds = {row.number: [is_number(row.cells[at]) for at in row.cells if at in wanted] for row in table.rows}
    return {number for number, each in kinds.items() if len(each) > 1 and each != [True, False]}


def described(table: Table, chosen: Sequence[int]) -> list[Column]:
    """Nothing, if there is no choice to make."""
    top, columns = table.rows[:_SAMPLE_ROWS], table.columns[:MAX_COLUMNS]
    return [
        Column(
            column + 1,
            _shown(table.header.get(column, "")) or None,
            [_shown(row.cells.get(column, "")) for row in top],
            column in chosen,
        )
        for column in (columns if len(columns) > 1 else ())
    ]


def name_of(table: Table, column: int) -> str:
    heading = table.header.get(column)
    return quoted(heading) if heading else f"de {quoted(table.cells_of(column)[0])}"


def offers(table: Table, chosen: Sequence[int]) -> list[Offer]:
    """Every cell as a phrase, if that makes a list, and each column alone, unless it is a small grid."""
    if not wide_rows(table, table.columns):
        return []
    cells = [cell for row in table.rows for cell in row.cells.values()]
    columns = table.columns[:MAX_COLUMNS]
    varied = [column for column in columns if _is_varied(table, column)]
    found = []
    if len(set(cells)) >= CLASSIC.shortest_list and not _song(table):
        found.append(Offer(f"Usar las {len(cells)} celdas por separado", as_text(cells)))
        if len(table.rows) < CLASSIC.shortest_list and varied == columns and not table.header:
            return found
    return found + [
        Offer(f"Usar solo la columna {name_of(table, column)}", as_text(table.cells_of(column)), column + 1)
        for column in [each for each in varied if [each] != chosen][: _MAX_OFFERS - len(found)]
    ]


def as_text(phrases: Sequence[str]) -> str:
    """One to a line. Where their commas could pass for columns, a tab ends each, as it ends a cell."""
    end = "\t" if most(sum(any(sign in text for sign in ",;|") for text in phrases), len(phrases)) else ""
    return "\n".join(" ".join(text.split()) + end for text in phrases)


def as_tabbed(rows: Iterable[Sequence[str]]) -> str:
    """As a spreadsheet copies its cells. Each row ends with a tab, so even one column is read as a table."""
    text = io.StringIO()
    tabbed = ([*(" ".join(cell.split()) for cell in row), ""] if row else () for row in rows)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(tabbed)
    return text.getvalue()


def _song(table: Table) -> list[int]:
    title, artist = _headed(table, headings.TITLES), _headed(table, headings.ARTISTS)
    return sorted(title + artist) if title and artist else []


def _headed(table: Table, words: Pattern[str]) -> list[int]:
    """The first column with such a heading, if there is one."""
    return [at for at in table.columns if words.fullmatch(table.header.get(at, ""))][:1]


def _is_varied(table: Table, column: int) -> bool:
    different = len(set(table.cells_of(column)))
    return different >= CLASSIC.shortest_list or most(different, len(table.rows))


def _shown(cell: str) -> str:
    """A JSON file may hold half a character, which no reply can."""
    return " ".join(cell[: LIMITS.situation_length].encode(errors="replace").decode().split())

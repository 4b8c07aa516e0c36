"""The table that every list becomes, and the one place that drops its header, totals and unwanted columns."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from bingo.lists import headings
from bingo.lists.reading import Line, Reading, most, some

MAX_CELLS = 6000
_HEADER_DEPTH = 5  # How many rows may be a header and the titles above it.
_LONGEST_VALUE = 500

MEDIA_FILE = re.compile(
    r"\.(?:mp[34]|m4[apv]|flac|wav|wma|ogg|opus|aac|aiff?|jpe?g|png|gif|webp|svg)\"?$", re.I
)
_TOTAL = re.compile(r"(?:(?:sub)?total(?:es| general)?|suma|grand total)(?P<figure>:? \d+)?:?", re.I)
_MONTH = r"(?:ene|jan|feb|mar|abr|apr|may|jun|jul|ago|aug|sep|oct|nov|dic|dec)[a-z]*+\.?"
# An amount, a date, a time, a telephone or a tick box.
_FIGURE = re.compile(
    r"[-+−#(€$£ ]*+\d(?:[\d\s.,:/'’()+−-]++|[TE](?=[\d+-]))*+(?:[%€$£ºª°Z]|[ap]\.? ?m\.?|eur|utc)?"
    rf"|(?:\d\d?[ -](?:de )?{_MONTH}|{_MONTH} \d\d?,)(?:[ -](?:de )?\d{{2,4}})?"
    r"|true|false|verdadero|falso|#?n/[ad]",
    re.I,
)
# A link, a path, a mail address, or an id such as «ESAAA2500000».
_REFERENCE = re.compile(
    r"(?:[a-z]++://|www\.|spotify:|[a-z]:\\|\\\\|[.~]*+/[^/ ]++/).*|[\w.+-]++@[\w-]++\.\S++"
    r"|(?=(?:[a-z_-]*+\d){3})[a-z\d_-]{8,}+|[a-z]{1,4}[_-]?\d++",
    re.I,
)


class Row(NamedTuple):
    number: int  # Its line.
    last: int  # A quoted cell may go on for several lines.
    width: int
    cells: dict[int, str]  # By column, without the empty ones.

    @property
    def as_line(self) -> Line:
        return Line(self.number, " ".join(self.cells.values()))


class Table(NamedTuple):
    rows: list[Row]
    header: Mapping[int, str] = {}
    above: Sequence[Row] = ()  # The header's row, and titles over it.
    unwanted: Set[int] = frozenset()  # The columns that hold no text.
    is_literal: bool = False  # A program wrote it, so a bullet or a number is part of its phrase.
    otherwise: "Table | None" = None  # The same lines, split at a sign that may part columns.

    @classmethod
    def of(cls, lines: Iterable[Line], *, is_literal: bool = False) -> "Table":
        return cls([Row(number, number, 1, {0: text}) for number, text in lines], is_literal=is_literal)

    @property
    def columns(self) -> list[int]:
        return sorted({column for row in self.rows for column in row.cells})

    def cells_of(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows if column in row.cells]

    @property
    def is_old_card(self) -> bool:
        return _spells_bingo(self.header)


def laid_out(rows: list[Row], known_headers: Collection[int] = ()) -> Table:
    """Tells the header from the body. `known_headers` are the lines that a format marks as headers."""
    unwanted, first_value = _unwanted_columns(rows)
    top = rows[:_HEADER_DEPTH]

    def is_header(row: Row) -> bool:
        texts = list(row.cells.values())
        if (row is top[0] or row.width > 1) and any(map(headings.PHRASES.fullmatch, texts)):
            return True
        if len(texts) == 1:
            return row is top[0] and headings.heads_a_list(texts[0])
        has_word_for_a_value = row.number < first_value and bool(unwanted & row.cells.keys())
        has_headings = most(sum(map(headings.is_heading, texts)), len(texts)) or _spells_bingo(row.cells)
        return has_word_for_a_value or has_headings

    # A title has fewer cells than the header, and a row with a word for a number comes after it.
    headers = [row for row in top if row.number in known_headers or is_header(row)]
    header = max(headers, key=lambda row: len(row.cells), default=None)
    last = header.number if header else 0
    above: list[Row] = []
    body: list[Row] = []
    for row in rows:  # A long table may repeat its header.
        is_above = row.number <= last or row.number in known_headers or (header and row.cells == header.cells)
        (above if is_above else body).append(row)
    return Table(body, header.cells if header else {}, above, unwanted)


def only_text(table: Table, reading: Reading) -> Table:
    """The table without its totals or its columns of numbers, links, paths and ids. It notes what goes."""
    rows = table.rows
    if sum(len(row.cells) for row in (*table.above, *rows)) > MAX_CELLS:
        reading.excess = f"La tabla pasa de {MAX_CELLS} celdas. Copia solo la columna de las frases."
        rows = rows[: min(len(rows) - 1, MAX_CELLS * len(rows) // sum(len(row.cells) for row in rows))]
    unwanted = set(_unwanted_columns(rows)[0] if table.is_literal else table.unwanted)
    named = {column for column, name in table.header.items() if headings.IDS.fullmatch(name)}
    if set(table.columns) - unwanted - named:
        unwanted |= named
    values = [cell for row in rows for column, cell in row.cells.items() if column in unwanted]
    rows = [row._replace(cells={at: row.cells[at] for at in row.cells if at not in unwanted}) for row in rows]
    rows = [row for row in rows if row.cells]
    if table.is_literal:
        return table._replace(rows=rows)

    totals = [
        row.as_line
        for row in rows
        if (total := _TOTAL.fullmatch(row.as_line.text))
        if unwanted or (row is rows[-1] and (total["figure"] or row.width > 1))
    ]
    reading.drop([row.as_line for row in table.above], "la cabecera", "la cabecera")
    reading.drop(totals, "un total", "totales")
    if values != [str(number) for number in range(1, len(values) + 1)]:
        kinds = "números" if all(map(_FIGURE.fullmatch, values[:50])) else "números, enlaces o códigos"
        reading.notes.append(f"Se descartan las columnas de {kinds} ({some(values)}).")
    reading.notes += [
        f"Las líneas {row.number} a {row.last} van entre comillas y cuentan como una."
        for row in rows
        if row.last > row.number
    ]
    dropped = {line.number for line in totals}
    return table._replace(rows=[row for row in rows if row.number not in dropped])


def _unwanted_columns(rows: list[Row]) -> tuple[set[int], int]:
    """With the line of their first value. There are none unless some other column has text."""
    columns: defaultdict[int, list[Line]] = defaultdict(list)
    for row in rows:
        for column, cell in row.cells.items():
            columns[column].append(Line(row.number, cell))
    if len(columns) < 2:
        return set(), 0
    # Where every column looks like codes, as in a list of roads, only the figures go.
    for is_value in (_is_figure_or_reference, _FIGURE.fullmatch):
        first_value = {}
        for column, cells in columns.items():
            kinds = [bool(is_value(cell.text[:_LONGEST_VALUE])) for cell in cells]
            if sum(kinds) >= len(kinds) / 2:
                below_header = kinds[min(kinds.index(True), _HEADER_DEPTH) :]
                if most(sum(below_header), len(below_header)):
                    first_value[column] = cells[kinds.index(True)].number
        if len(first_value) < len(columns):
            return set(first_value), min(first_value.values(), default=0)
    return set(), 0


def _is_figure_or_reference(cell: str) -> object:
    return _FIGURE.fullmatch(cell) or _REFERENCE.fullmatch(cell) or MEDIA_FILE.search(cell)


def _spells_bingo(cells: Mapping[int, str]) -> bool:
    return len(cells) == len("BINGO") and "".join(cells.values()).upper() == "BINGO"

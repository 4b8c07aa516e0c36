"""Lines that hold cells: a spreadsheet's rows, a CSV file, a Markdown table, or one long line of phrases."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bingo.errors import Refusal
from bingo.rules.pasted.marks import MARK_AND_TAB, is_number
from bingo.rules.pasted.reading import Line, Reading, most, some
from bingo.rules.shapes import CLASSIC

MAX_CELLS = 6000
_MANY_PHRASES = 5  # Fewer on one line are one phrase with commas.
_TALLEST_CELL = 10  # In lines. It bounds what a quote that never closes can cost.
_SAMPLE = 50  # Lines enough to tell whether all their commas are decimal ones.
_HEADER_DEPTH = 5  # How many rows may be a header and the titles above it.

_DECLARED = re.compile(r'"?sep=([,;|\t])"?[,;|\t]*', re.I)
_RULE = re.compile(r"(?=.*[|+])(?=.*(?:--|==|:-|-:))[-=:|+ ]++")
_PHRASES = re.compile(r"(?:frase|texto?|casilla|phrase|situation|square)s?|situaci[oó]n(?:es)?", re.I)
_TOTAL = re.compile(r"(?:sub)?total(?:es| general)?:?|suma:?", re.I)
_MONTH = r"(?:ene|jan|feb|mar|abr|apr|may|jun|jul|ago|aug|sep|oct|nov|dic|dec)[a-z]*+\.?"
# A cell that is no phrase: an amount, a date, a time, a telephone or a tick box.
_FIGURE = re.compile(
    r"[-+−#(€$ ]*+\d(?:[\d\s.,:/'()+-]++|[TE](?=[\d+-]))*+[%€$ºª°Z]?"
    rf"|\d\d?[ -](?:de )?{_MONTH}(?:[ -](?:de )?\d{{2,4}})?|true|false|verdadero|falso|n/[ad]",
    re.I,
)

# Commas that belong to a phrase stand in as a character that no paste holds by now, while csv reads.
_KEPT_COMMA = "\0"
# One with a space after it, unless a row's number comes before or a cell with a number comes next.
_PROSE_COMMA = re.compile(r',(?<!^\d,)(?<!^\d\d,)(?<!^\d{3},)(?= ++(?![\d.]++ *+(?:,|$))[^",])')
# One between digits, unless it is one of a run: «1,2,3».
_DECIMAL_COMMA = re.compile(r",(?<=\d,)(?<!,\d,)(?<!,\d\d,)(?<!,\d{3},)(?=\d++(?!,\d))")
_TIGHT_COMMA = re.compile(r",(?! )")


class _Row(NamedTuple):
    number: int
    last: int  # A quoted cell may go on for several lines.
    width: int
    cells: dict[int, str]  # By column, without the empty ones.


class _Table(NamedTuple):
    above: list[_Row]  # The header, and titles over it.
    body: list[_Row]
    figures: set[int]  # The columns of numbers.


def names_the_phrases(heading: str) -> bool:
    return bool(_PHRASES.fullmatch(heading))


def read_cells(reading: Reading) -> None:
    """Make a phrase of each row. A plain list is a table of one column, quoted as a spreadsheet would."""
    lines = reading.lines
    if lines and (declared := _DECLARED.fullmatch(lines[0].text)):
        return _take(reading, _table(_rows(lines[1:], declared[1])))
    if len(lines) in (1, 2) and _split_line(reading):
        return None
    if any(_RULE.fullmatch(line.text) for line in lines) and any("|" in line.text for line in lines):
        return _take(reading, _ruled_table(lines))
    lines = [Line(line.number, MARK_AND_TAB.sub(r"\1 ", line.text)) for line in lines]
    for delimiter in "\t|;,":
        if most(sum(delimiter in line.text for line in lines), len(lines)):
            table = _table(_rows(lines, delimiter))
            if _is_meant(table, lines, delimiter):
                return _take(reading, table)
            _note_possible_columns(reading, table, delimiter)
    return _take(reading, _table(_rows(lines, "\t")))


def _split_line(reading: Reading) -> bool:
    """One long line of phrases, perhaps under a title."""
    *title, line = reading.lines
    for delimiter in "\t|;,":
        if delimiter in line.text and not any(delimiter in each.text for each in title):
            text = _DECIMAL_COMMA.sub(_KEPT_COMMA, line.text) if ", " in line.text else line.text
            phrases = [cell for row in _parse([Line(1, text)], delimiter) for cell in row.cells.values()]
            if len(phrases) >= _MANY_PHRASES:
                reading.drop(title, "un título", "títulos")
                reading.lines = [Line(*numbered) for numbered in enumerate(phrases, 1)]
                reading.notes.append(f"Todo venía en una línea, que se parte en {len(phrases)} frases.")
                reading.unit = "frase"
                return True
    return False


def _rows(lines: list[Line], delimiter: str) -> list[_Row]:
    """Where commas with no space part the cells, one with a space is prose. Otherwise «0,89» is."""
    if delimiter == ",":
        tight = [line.text for line in lines if _TIGHT_COMMA.search(line.text)]
        without_decimals = _DECIMAL_COMMA.sub("", "\n".join(tight[:_SAMPLE]))
        machine_made = most(len(tight), len(lines)) and _TIGHT_COMMA.search(without_decimals)
        kept = _PROSE_COMMA if machine_made else _DECIMAL_COMMA
        lines = [Line(line.number, kept.sub(_KEPT_COMMA, line.text)) for line in lines]
    return [row for row in _parse(lines, delimiter) if row.cells]


def _parse(lines: list[Line], delimiter: str) -> Iterator[_Row]:
    """Quotes that no spreadsheet would have written are the phrase's own."""
    padding = re.compile(f'" ++(?=[{delimiter}])')
    texts = [padding.sub('"', line.text) + "\n" for line in lines]
    at, room = 0, MAX_CELLS
    while at < len(lines):
        reader = csv.reader(
            texts[at : at + _TALLEST_CELL], delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            found, height = next(reader), reader.line_num
        except csv.Error:
            found, height = lines[at].text.split(delimiter), 1
        cells = {
            column: text.replace(_KEPT_COMMA, ",")
            for column, cell in enumerate(found)
            if (text := cell.strip())
        }
        if (room := room - len(cells)) < 0:
            raise Refusal(
                "invalid", f"La tabla pasa de {MAX_CELLS} celdas. Copia solo la columna de las frases."
            )
        yield _Row(lines[at].number, lines[at + height - 1].number, len(found), cells)
        at += height


def _ruled_table(lines: list[Line]) -> _Table:
    """Markdown's, whose header is the row over its rule, or one drawn with signs."""
    rules = {line.number for line in lines if _RULE.fullmatch(line.text)}
    headers = {
        line.number
        for line, below in pairwise(lines)
        if below.number in rules and below.number == line.number + 1 and line.number - 1 not in rules
        if "+" not in below.text
    }
    rows = _rows([line for line in lines if line.number not in rules], "|")
    table = _table([row for row in rows if row.number not in headers])
    return table._replace(above=sorted(table.above + [row for row in rows if row.number in headers]))


def _table(rows: list[_Row]) -> _Table:
    """Tell the columns of numbers from those of text, and the header from the body."""
    figures, first_figure = _figure_columns(rows)
    top = rows[:_HEADER_DEPTH]
    headers = [
        row
        for row in top
        if ((row is top[0] or row.width > 1) and any(map(names_the_phrases, row.cells.values())))
        or (row.number < first_figure and len(row.cells) > 1 and figures & row.cells.keys())
    ]
    # A title has fewer cells than the header, and a row with a word for a number comes after it.
    start = top.index(max(headers, key=lambda row: len(row.cells))) + 1 if headers else 0
    return _Table(rows[:start], rows[start:], figures)


def _figure_columns(rows: list[_Row]) -> tuple[set[int], int]:
    """With the line of their first figure. There are none unless some other column has text."""
    kinds: defaultdict[int, list[bool]] = defaultdict(list)
    first: dict[int, int] = {}
    for row in rows:
        for column, cell in row.cells.items():
            kinds[column].append(is_figure := bool(_FIGURE.fullmatch(cell)))
            if is_figure:
                first.setdefault(column, row.number)
    figures = set()
    for column in first:
        below_header = kinds[column][min(kinds[column].index(True), _HEADER_DEPTH) :]
        if most(sum(below_header), len(below_header)) and sum(below_header) >= len(kinds[column]) / 2:
            figures.add(column)
    if len(figures) == len(kinds):
        return set(), 0
    return figures, min((first[column] for column in figures), default=0)


def _is_meant(table: _Table, lines: list[Line], delimiter: str) -> bool:
    """Phrases have commas and semicolons of their own, so those need something more that tables have."""
    if delimiter == "\t" or (delimiter == "|" and len(lines) > 1):
        return True
    rows = table.body
    width, agreeing = Counter(row.width for row in rows).most_common(1)[0] if rows else (0, 0)
    if width < 2 or not most(agreeing, len(rows)):
        return False
    return bool(
        table.above
        or most(sum(bool(table.figures & row.cells.keys()) for row in rows), len(rows))
        or most(sum(len(row.cells) < row.width for row in rows), len(rows))
        or most(sum(f'"{delimiter}"' in line.text for line in lines), len(lines))
        or (delimiter == ";" and not most(sum("; " in line.text for line in lines), len(lines)))
    )


def _note_possible_columns(reading: Reading, table: _Table, delimiter: str) -> None:
    """Lines with no space after their commas, or too few to be a list, may be a grid after all."""
    lines = reading.lines
    wide = [row for row in table.body if len(row.cells) > 1]
    tight = most(len(wide), len(lines)) and not any(f"{delimiter} " in line.text for line in lines)
    if tight:
        reading.notes.append(f"El signo «{delimiter}» podría separar columnas, pero se deja en las frases.")
    if tight or len(lines) < CLASSIC.shortest_list:
        reading.cells = [row.cells for row in table.body]


def _take(reading: Reading, table: _Table) -> None:
    above, body, figures = table
    texts = {row.number: {at: cell for at, cell in row.cells.items() if at not in figures} for row in body}
    reading.lines = [_joined(number, cells) for number, cells in texts.items() if cells]
    reading.drop([_joined(row.number, row.cells) for row in above], "la cabecera", "la cabecera")
    if figures:
        totals = [line for line in reading.lines if _TOTAL.fullmatch(line.text)]
        reading.drop(totals, "un total", "totales")
    dropped = [cell for row in body for column, cell in row.cells.items() if column in figures]
    if dropped != [str(number) for number in range(1, len(dropped) + 1)]:
        reading.notes.append(f"Se descartan las columnas de números ({some(dropped)}).")
    for row in body:
        if row.last > row.number:
            reading.notes.append(
                f"Las líneas {row.number} a {row.last} van entre comillas y cuentan como una."
            )
    if wide := [_joined(number, cells) for number, cells in texts.items() if _is_wide(cells)]:
        joined = "varias columnas, que se juntan en una frase"
        reading.note(wide, f"tiene {joined}", f"tienen {joined}")
        reading.cells = list(texts.values())


def _is_wide(cells: dict[int, str]) -> bool:
    """A number before a text is only its numbering."""
    return len(cells) > 1 and [is_number(cell) for cell in cells.values()] != [True, False]


def _joined(number: int, cells: dict[int, str]) -> Line:
    return Line(number, " ".join(cells.values()))

"""Splits lines into cells: a spreadsheet's rows, a CSV file, a Markdown table, or a long line of phrases."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from bingo.common.shapes import CLASSIC
from bingo.lists.marks import MARK_AND_TAB
from bingo.lists.reading import Line, Reading, most
from bingo.lists.table import MAX_CELLS, Row, Table, laid_out

_MANY_PHRASES = 5  # Fewer on one line are one phrase with commas.
_TALLEST_CELL = 10  # In lines. It bounds what a quote that never closes can cost.
_SAMPLE = 50  # Lines enough to tell whether all their commas are decimal ones.


_DECLARED = re.compile(r'"?sep=([,;|\t])"?[,;|\t]*', re.I)
_PADDED = re.compile(r"(?<=[,;|])\t++(?=\S)")  # Tabs that only line up what another sign parts.
_RULE = re.compile(r"(?=.*[|+])(?=.*(?:--|==|:-|-:))[-=:|+ ]++")

# Commas that belong to a phrase stand in as a character that no paste holds by now, while csv reads.
_KEPT_COMMA = "\0"
# One with a space after it, unless a row's number comes before or a cell with a number comes next.
_PROSE_COMMA = re.compile(r',(?<!^\d,)(?<!^\d\d,)(?<!^\d{3},)(?= ++(?![\d.]++ *+(?:,|$))[^",])')
# One between digits, unless it is one of a run: «1,2,3».
_DECIMAL_COMMA = re.compile(r",(?<=\d,)(?<!,\d,)(?<!,\d\d,)(?<!,\d{3},)(?=\d++(?!,\d))")
_TIGHT_COMMA = re.compile(r",(?! )")


def split(reading: Reading) -> Table:
    """A plain list is a table of one column, quoted as a spreadsheet would."""
    lines = reading.lines
    if lines and (declared := _DECLARED.fullmatch(lines[0].text)):
        return laid_out(_rows(lines[1:], declared[1]))
    if len(lines) in (1, 2) and _split_line(reading):
        return Table.of(reading.lines)
    if any(_RULE.fullmatch(line.text) for line in lines) and any("|" in line.text for line in lines):
        return _ruled_table(lines)
    lines = [Line(line.number, MARK_AND_TAB.sub(r"\1 ", line.text)) for line in lines]
    if most(sum(bool(_PADDED.search(line.text)) for line in lines), len(lines)):
        lines = [Line(line.number, _PADDED.sub("", line.text)) for line in lines]
    doubted = None
    for delimiter in "\t|;,":
        if most(sum(delimiter in line.text for line in lines), len(lines)):
            table = laid_out(_rows(lines, delimiter))
            if _is_meant(table, lines, delimiter):
                return table
            doubted = table if _may_be_meant(reading, table, delimiter) else doubted
    return laid_out(_rows(lines, "\t"))._replace(otherwise=doubted)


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


def _rows(lines: list[Line], delimiter: str) -> list[Row]:
    """Where commas with no space part the cells, one with a space is prose. Otherwise «0,89» is."""
    if delimiter == ",":
        tight = [line.text for line in lines if _TIGHT_COMMA.search(line.text)]
        without_decimals = _DECIMAL_COMMA.sub("", "\n".join(tight[:_SAMPLE]))
        machine_made = most(len(tight), len(lines)) and _TIGHT_COMMA.search(without_decimals)
        kept = _PROSE_COMMA if machine_made else _DECIMAL_COMMA
        lines = [Line(line.number, kept.sub(_KEPT_COMMA, line.text)) for line in lines]
    return [row for row in _parse(lines, delimiter) if row.cells]


def _parse(lines: list[Line], delimiter: str) -> Iterator[Row]:
    """Quotes that no spreadsheet would have written are the phrase's own. It stops just past the limit."""
    padding = re.compile(f'" ++(?=[{delimiter}])')
    texts = [padding.sub('"', line.text) + "\n" for line in lines]
    at, room = 0, MAX_CELLS
    while at < len(lines) and room >= 0:
        reader = csv.reader(
            texts[at : at + _TALLEST_CELL], delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            found, height = next(reader), reader.line_num
        except csv.Error:
            found, height = lines[at].text.split(delimiter), 1
        filled = ((column, text) for column, cell in enumerate(found) if (text := cell.strip()))
        cells = {column: text.replace(_KEPT_COMMA, ",") for column, text in islice(filled, room + 1)}
        yield Row(lines[at].number, lines[at + height - 1].number, len(found), cells)
        at, room = at + height, room - len(cells)


def _ruled_table(lines: list[Line]) -> Table:
    """Markdown's, whose header is the row over its rule, or one drawn with signs."""
    rules = {line.number for line in lines if _RULE.fullmatch(line.text)}
    headers = {
        line.number
        for line, below in pairwise(lines)
        if below.number in rules and below.number == line.number + 1 and line.number - 1 not in rules
        if "+" not in below.text
    }
    rows = _rows([line for line in lines if line.number not in rules], "|")
    return laid_out(rows, headers)


def _is_meant(table: Table, lines: list[Line], delimiter: str) -> bool:
    """Phrases have commas and semicolons of their own, so those need something more that tables have."""
    if delimiter == "\t" or (delimiter == "|" and len(lines) > 1):
        return True
    rows = table.rows
    width, agreeing = Counter(row.width for row in rows).most_common(1)[0] if rows else (0, 0)
    if width < 2 or not most(agreeing, len(rows)):
        return False
    return bool(
        table.above
        or most(sum(bool(table.unwanted & row.cells.keys()) for row in rows), len(rows))
        or most(sum(len(row.cells) < row.width for row in rows), len(rows))
        or most(sum(f'"{delimiter}"' in line.text for line in lines), len(lines))
        or (delimiter == ";" and not most(sum("; " in line.text for line in lines), len(lines)))
    )


def _may_be_meant(reading: Reading, table: Table, delimiter: str) -> bool:
    """Lines with no space after their commas, or too few to be a list, may have columns after all."""
    lines = reading.lines
    wide = sum(len(row.cells) > 1 for row in table.rows)
    tight = most(wide, len(lines)) and not any(f"{delimiter} " in line.text for line in lines)
    if tight:
        reading.notes.append(f"El signo «{delimiter}» podría separar columnas, pero se deja en las frases.")
    return tight or len(lines) < CLASSIC.shortest_list

"""A list of situations as people keep one: in a chat, a document, a spreadsheet or a file.

Each step makes a few passes over the lines, so the cost is linear. Normalising is not, and comes last, on
phrases that have been measured.
"""

import io
import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from bingo.common.shapes import CLASSIC, Shape
from bingo.common.text import is_blank, is_number, typed_text, without_controls
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.lists import cells, chats, columns, doubts, marks, sources
from bingo.lists.columns import Column, Offer
from bingo.lists.reading import Line, Reading, quoted
from bingo.lists.table import Table, only_text

# A chat may give each phrase a line for its sender, and has notices.
MAX_PASTED_LINES = 3 * LIMITS.list_situations
_MAX_REPEATED_LINES = 20_000
_MAX_CHARACTERS = 400_000  # In the lines that are read.
_TOO_MANY_LINES = (
    f"La lista admite {LIMITS.list_situations} frases como mucho y pasa de {MAX_PASTED_LINES} líneas."
)
_TOO_MUCH_TEXT = "La lista tiene demasiado texto. Copia solo las frases."
_MAX_NOTES = 20
_LINE_END = re.compile(r"\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]")

Given = str | Sequence[str]  # A text to read, or phrases to take as they are.


class Pasted(NamedTuple):
    situations: list[str]
    notes: list[str]  # Spanish sentences on what was merged, dropped or left in doubt.


class Preview(NamedTuple):
    situations: list[str]
    notes: list[str]
    problem: str | None  # Why a game would refuse it.
    offers: Sequence[Offer] = ()
    columns: Sequence[Column] = ()  # To pick among, if the list is a table.

    def accepted(self) -> Pasted:
        if self.problem:
            raise Refusal("invalid", self.problem)
        return Pasted(self.situations, self.notes)


def preview(given: Given, shape: Shape, picked: Sequence[int] | None = None) -> Preview:
    """As much as can be read, for a form to show. It refuses nothing.

    `picked` is the numbers of the columns to use, if the text is a table.
    """
    try:
        reading, table = tabulate(given)
    except Refusal as refusal:
        return Preview([], [], refusal.message)
    chosen = columns.sensible(table)
    if picked is not None and len(table.columns) > 1:
        chosen = [column for column in table.columns if column + 1 in picked]
    try:
        situations, notes = _phrases(reading, table, chosen)
        problem = reading.excess or count_problem(len(situations), shape)
    except Refusal as refusal:
        situations, notes, problem = [], [], reading.excess or refusal.message

    if len(situations) > (most := LIMITS.list_situations):
        offers = [Offer(f"Usar las {most} primeras", columns.as_text(situations[:most]))]
    else:
        offers = [] if reading.excess else columns.offers(table.otherwise or table, chosen)
        if problem and offers and chosen:
            problem += " Viene en columnas, y cada fila cuenta como una frase."
    if reading.excess:
        situations, notes = [], []
    return Preview(situations, notes, problem, offers, columns.described(table, chosen))


def count_problem(count: int, shape: Shape) -> str | None:
    if count < shape.shortest_list:
        cards = "" if shape == CLASSIC else f" para cartones de {shape.rows}×{shape.columns}"
        needed = f"al menos {shape.shortest_list} frases distintas{cards}"
        return f"Hacen falta {needed}, una por línea, y hay {count}."
    if count > LIMITS.list_situations:
        return f"La lista admite {LIMITS.list_situations} frases como mucho y tiene {count}."
    return None


def tabulate(given: Given) -> tuple[Reading, Table]:
    """The list as a table of text, with the notes on what was dropped."""
    reading = Reading([], unit="frase")
    if not isinstance(given, str):
        table = Table.of(map(Line._make, enumerate(given[: MAX_PASTED_LINES + 1], 1)), is_literal=True)
    elif found := sources.json_table(text := without_controls(_LINE_END.sub("\n", given))):
        table = found
    else:
        sources.refuse_other_syntax(text)
        reading = _lines_of(text)
        table = _table_in(reading)
    table = only_text(table, reading)
    if len(table.rows) > MAX_PASTED_LINES:
        reading.excess, table = _TOO_MANY_LINES, table._replace(rows=table.rows[:MAX_PASTED_LINES])
    if table.is_old_card:
        reading.unit = "casilla"
        squares = (cell for row in table.rows for cell in row.cells.values())
        table = Table.of(map(Line._make, enumerate(squares, 1)))
    return reading, table


def _lines_of(text: str) -> Reading:
    """Blank lines, a table's empty rows and repeats count toward no limit."""
    numbered = enumerate(io.StringIO(text), 1)
    filled = (Line(number, line.strip(" \n")) for number, line in numbered if line.strip(' \t\n,;|"'))
    reading = Reading(list(islice(filled, _MAX_REPEATED_LINES)))
    if len(lines := reading.lines) > MAX_PASTED_LINES:
        first: dict[str, int] = {}
        reading.repeats = [(at, first[text], text) for at, text in lines if first.setdefault(text, at) != at]
        reading.lines = [Line(number, text) for text, number in islice(first.items(), MAX_PASTED_LINES)]
        if len(first) > MAX_PASTED_LINES or next(filled, None):
            reading.excess = _TOO_MANY_LINES
    room = _MAX_CHARACTERS
    reading.lines = [line for line in reading.lines if (room := room - len(line.text)) >= 0]
    reading.excess = reading.excess or (_TOO_MUCH_TEXT if room < 0 else None)
    return reading


def _table_in(reading: Reading) -> Table:
    if sources.read_playlist(reading):
        return Table.of(reading.lines)
    sources.drop_headings(reading)
    chats.read_chat(reading)
    return cells.split(reading)


def _phrases(reading: Reading, table: Table, chosen: list[int]) -> Pasted:
    if table.rows and not chosen:
        raise Refusal("invalid", "Elige al menos una de las columnas con texto.")
    reading.lines = columns.joined(table, chosen)
    if chosen != table.columns:
        names = " y ".join(columns.name_of(table, column) for column in chosen[: columns.MAX_COLUMNS])
        reading.notes.append(
            f"Solo se {'usa la columna' if len(chosen) == 1 else 'usan las columnas'} {names}."
        )
    elif wide := columns.wide_rows(table, chosen):
        several = "varias columnas, que se juntan en una frase"
        lines = [line for line in reading.lines if line.number in wide]
        reading.note(lines, f"tiene {several}", f"tienen {several}")
    if not table.is_literal:
        marks.strip_all(reading)
    first_seen: dict[str, Line] = {}
    for number, typed in reading.lines:
        if not is_blank(typed):
            text = typed_text(typed, f"La {reading.unit} {number}", most=LIMITS.situation_length)
            line = Line(number, text)
            if (first := first_seen.setdefault(line.text.casefold(), line)) is not line:
                reading.repeats.append((number, *first))
    reading.lines = list(first_seen.values())
    doubts.note_doubts(reading)
    texts = [line.text for line in reading.lines]
    if all(map(is_number, texts)) and texts != sorted(texts, key=int):
        texts.sort(key=int)
        reading.notes.append("La lista solo tiene números, que se ponen en orden.")
    return Pasted(texts, _notes(reading))


def _notes(reading: Reading) -> list[str]:
    notes = reading.notes + [
        f"La {reading.unit} {number} repite la {first} ({quoted(text)}) y cuenta una vez."
        for number, first, text in reading.repeats[:_MAX_NOTES]
    ]
    if (count := len(reading.notes) + len(reading.repeats)) > _MAX_NOTES:
        notes[_MAX_NOTES - 1 :] = [f"Y hay {count - _MAX_NOTES + 1} avisos más como estos."]
    return notes

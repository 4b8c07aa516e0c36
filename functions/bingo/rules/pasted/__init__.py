"""A list of situations as people keep one: in a chat, a document, a spreadsheet or a file.

Each reader knows one kind of thing and makes a few passes over the lines, so the cost is linear. Normalising
is not, and comes last, on phrases that have been measured.
"""

from collections import defaultdict
from typing import NamedTuple

from bingo.errors import Refusal
from bingo.rules.pasted import doubts, marks, sources, tables
from bingo.rules.pasted.reading import Line, Reading, quoted
from bingo.rules.shapes import CLASSIC, Shape
from bingo.rules.text import is_blank, typed_text, without_controls

MIN_LINES, MAX_LINES, MAX_TEXT = CLASSIC.shortest_list, 200, 120
MAX_PASTED_LINES = 3 * MAX_LINES  # A chat may give each phrase a line for its sender, and has notices.
_TOO_MANY_LINES = f"La lista admite {MAX_LINES} situaciones como mucho y pasa de {MAX_PASTED_LINES} líneas."
_MAX_NOTES, _MAX_OFFERS = 20, 5

_READERS = (
    sources.drop_headings,
    sources.read_chat,
    tables.read_cells,
    marks.drop_ornaments,
    marks.strip_emphasis,
    marks.strip_bullets,
    marks.drop_row_numbers,
    marks.drop_title,
    marks.strip_numbering,
    marks.strip_task_boxes,
)


class Pasted(NamedTuple):
    situations: list[str]
    notes: list[str]  # Spanish sentences on what was merged, dropped or left in doubt.


class Offer(NamedTuple):
    """Another way to take a paste: what to call it, and the paste that it would be."""

    label: str
    pasted: str


class Preview(NamedTuple):
    situations: list[str]
    notes: list[str]
    problem: str | None  # Why a game would refuse it.
    offers: list[Offer]

    def accepted(self) -> Pasted:
        if self.problem:
            raise Refusal("invalid", self.problem)
        return Pasted(self.situations, self.notes)


def read_list(pasted: str, shape: Shape = CLASSIC) -> Pasted:
    """A list that a game of this shape can take."""
    return preview(pasted, shape).accepted()


def read_lines(pasted: str) -> Pasted:
    """The list, however few its situations."""
    if (reading := _read(pasted)).is_cut:
        raise Refusal("invalid", _TOO_MANY_LINES)
    return _finish(reading)


def preview(pasted: str, shape: Shape = CLASSIC) -> Preview:
    """As much as can be read, for a form to show. It refuses nothing."""
    reading = Reading([])
    try:
        reading = _read(pasted)
        situations, notes = _finish(reading)
        problem = count_problem(len(situations), shape)
    except Refusal as refusal:
        situations, notes, problem = [], [], refusal.message
    offers = _offers(situations, reading.cells)
    if reading.is_cut:
        return Preview([], [], _TOO_MANY_LINES, offers)
    if problem and offers and len(situations) <= MAX_LINES:
        problem += " Viene en columnas, y cada fila cuenta como una situación."
    return Preview(situations, notes, problem, offers)


def count_problem(count: int, shape: Shape) -> str | None:
    if count < shape.shortest_list:
        cards = "" if shape == CLASSIC else f" para cartones de {shape.rows}×{shape.columns}"
        needed = f"al menos {shape.shortest_list} situaciones distintas{cards}"
        return f"Hacen falta {needed}, una por línea, y hay {count}."
    if count > MAX_LINES:
        return f"La lista admite {MAX_LINES} situaciones como mucho y tiene {count}."
    return None


def _read(pasted: str) -> Reading:
    text = without_controls("\n".join(pasted.splitlines()))
    if (items := sources.json_items(text)) is not None:
        return _start(items, "frase")
    reading = _start(text.split("\n"), "línea")
    for reader in _READERS:
        reader(reading)
    return reading


def _start(texts: list[str], unit: str) -> Reading:
    """Blank lines, a table's empty rows and repeats count toward no limit."""
    filled = [(number, text) for number, text in enumerate(texts, 1) if text.strip(' \t,;|"')]
    reading = Reading([], unit=unit)
    if len(filled) > MAX_PASTED_LINES:
        first: dict[str, int] = {}
        reading.repeats = [(at, first[text], text) for at, text in filled if first.setdefault(text, at) != at]
        filled = [(number, text) for text, number in first.items()]
    reading.lines = [Line(number, text.strip(" ")) for number, text in filled[:MAX_PASTED_LINES]]
    reading.is_cut = len(filled) > MAX_PASTED_LINES
    return reading


def _finish(reading: Reading) -> Pasted:
    first_seen: dict[str, Line] = {}
    for number, typed in reading.lines:
        if not is_blank(typed):
            line = Line(number, typed_text(typed, f"La {reading.unit} {number}", most=MAX_TEXT))
            if (first := first_seen.setdefault(line.text.casefold(), line)) is not line:
                reading.repeats.append((number, *first))
    reading.lines = list(first_seen.values())
    doubts.note_doubts(reading)
    texts = [line.text for line in reading.lines]
    if all(map(marks.is_number, texts)) and texts != sorted(texts, key=int):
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


def _offers(situations: list[str], rows: list[dict[int, str]]) -> list[Offer]:
    """The start of a list that is too long. Or else every cell, or one column's, if that makes a list."""
    if len(situations) > MAX_LINES:
        return [Offer(f"Usar las {MAX_LINES} primeras", "\n".join(situations[:MAX_LINES]))]
    cells, columns = [], defaultdict(list)
    for row in rows:
        for column, cell in row.items():
            cells.append(text := cell.replace("\n", " "))
            columns[column].append(text)
    ways = [cells, *columns.values()]
    lists = [texts for texts in ways if len(set(texts)) >= MIN_LINES][:_MAX_OFFERS]
    every_cell = f"Usar las {len(cells)} celdas por separado"
    return [
        Offer(
            every_cell if texts is cells else f"Usar solo la columna de {quoted(texts[0])}", "\n".join(texts)
        )
        for texts in lists
    ]

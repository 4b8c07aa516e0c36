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
MAX_PASTED_LINES = 5000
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
    """The list, however many its situations."""
    return _finish(_read(pasted))


def preview(pasted: str, shape: Shape = CLASSIC) -> Preview:
    """As much as can be read, for a form to show. It refuses nothing."""
    reading, found = Reading([]), Pasted([], [])
    try:
        reading = _read(pasted)
        found = _finish(reading)
        problem = count_problem(len(found.situations), shape)
    except Refusal as refusal:
        problem = refusal.message
    if len(found.situations) > MAX_LINES:
        first = found.situations[:MAX_LINES]
        return Preview(*found, problem, [Offer(f"Usar las {MAX_LINES} primeras", "\n".join(first))])
    if (offers := _cell_offers(reading.cells)) and problem:
        problem += " Viene en columnas, y cada fila cuenta como una situación."
    return Preview(*found, problem, offers)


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
        return Reading(_numbered(items), unit="frase")
    reading = Reading(_numbered(text.split("\n")))
    for reader in _READERS:
        reader(reading)
    return reading


def _numbered(texts: list[str]) -> list[Line]:
    """Without the blank lines, nor a table's empty rows."""
    filled = [number for number, text in enumerate(texts, 1) if text.strip(' \t,;|"')]
    if len(filled) > MAX_PASTED_LINES:
        message = f"Lo pegado pasa de {MAX_PASTED_LINES} líneas, y la lista admite {MAX_LINES} situaciones."
        raise Refusal("invalid", message)
    return [Line(number, texts[number - 1].strip(" ")) for number in filled]


def _finish(reading: Reading) -> Pasted:
    first_seen: dict[str, Line] = {}
    repeats = []
    for number, typed in reading.lines:
        if is_blank(typed):
            continue
        line = Line(number, typed_text(typed, f"La {reading.unit} {number}", most=MAX_TEXT))
        if (first := first_seen.setdefault(line.text.casefold(), line)) is not line:
            repeats.append(
                f"La {reading.unit} {number} repite la {first.number} («{first.text}») y cuenta una vez."
            )
    reading.lines = list(first_seen.values())
    doubts.note_doubts(reading)
    texts, notes = [line.text for line in reading.lines], reading.notes
    if all(map(marks.is_number, texts)) and texts != (ordered := sorted(texts, key=int)):
        texts = ordered
        notes.append("La lista solo tiene números, que se ponen en orden.")
    notes += repeats
    if len(notes) > _MAX_NOTES:
        notes[_MAX_NOTES - 1 :] = [f"Y hay {len(notes) - _MAX_NOTES + 1} avisos más como estos."]
    return Pasted(texts, notes)


def _cell_offers(rows: list[dict[int, str]]) -> list[Offer]:
    """Every cell, or one column's, wherever that would make a list."""
    cells = [(column, " ".join(cell.split())) for row in rows for column, cell in row.items()]
    columns = defaultdict(list)
    for column, text in cells:
        columns[column].append(text)
    ways = [(f"Usar cada celda como una situación ({len(cells)})", [text for _, text in cells])]
    ways += [(f"Usar solo la columna de {quoted(texts[0])}", texts) for texts in columns.values()]
    return [Offer(label, "\n".join(texts)) for label, texts in ways if len(set(texts)) >= MIN_LINES][
        :_MAX_OFFERS
    ]

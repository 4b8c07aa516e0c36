"""A list of situations as people paste one: from a chat, a word processor or a spreadsheet's column."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from bingo.errors import Refusal
from bingo.rules.text import clean, is_blank, measured

MIN_LINES, MAX_LINES, MAX_TEXT = 12, 200, 120
_MAX_NOTES = 20

# A spreadsheet quotes a cell that holds quotes or line ends. The bound keeps the search linear.
_ROW = re.compile(r'[\ufeff\t ]*+"(?P<quoted>(?:[^"]|""){0,500}+)"[\t ]*\n|(?P<plain>.*)\n')
_BULLETS = "*+>·•‣⁃∙−■□▪▫▶▸►◆◇○●◦☐☑✓✔✅➢➤→\uf0a7\uf0b7"  # The last two are a word processor's own.
_NUMBERING = re.compile(r"\(?[0-9]{1,3}(?:\.?[º°]\.| ?[.):\u2010-\u2015-]{1,2})(?: |(?=[^\W\d_]|[¿¡«]))")
_ORNAMENT = re.compile(r"```\w*|[-_=*\u2010-\u2015 ]{2,}")  # A chat's code fence, or a ruled line.
_NUMBER_COLUMN = re.compile(r"^\s*([0-9]{1,3})\t+(?=\S)")


class Pasted(NamedTuple):
    situations: list[str]
    notes: list[str]  # Spanish sentences on what was merged or dropped.


class _Line(NamedTuple):
    number: int
    text: str


def read_list(pasted: str) -> Pasted:
    """A list that a game can take."""
    found = read_lines(pasted)
    count = len(found.situations)
    if count < MIN_LINES:
        message = f"Hacen falta al menos {MIN_LINES} situaciones distintas, una por línea, y hay {count}."
        raise Refusal("invalid", message)
    if count > MAX_LINES:
        raise Refusal("invalid", f"La lista admite {MAX_LINES} situaciones como mucho y tiene {count}.")
    return found


def read_lines(pasted: str) -> Pasted:
    notes: list[str] = []
    lines = list(_lines(pasted, notes))
    unnumbered = [line for line in lines if not _NUMBERING.match(line.text)]
    if not unnumbered:
        lines = [_Line(number, _NUMBERING.sub("", text, count=1)) for number, text in lines]
    elif len(unnumbered) < len(lines) / 2:
        cause = f"La línea {unnumbered[0].number} no va numerada, así que las demás conservan su número."
        notes.insert(0, f"{cause} Si es un título, bórrala; si no, numérala.")
    first_seen: dict[str, _Line] = {}
    for line in lines:
        measured(line.text, f"La línea {line.number}", least=1, most=MAX_TEXT)
        first = first_seen.setdefault(line.text.casefold(), line)
        if first is not line:
            notes.append(
                f"La línea {line.number} repite la {first.number} («{first.text}») y cuenta una vez."
            )
    if len(notes) > _MAX_NOTES:
        notes[_MAX_NOTES - 1 :] = [f"Y hay {len(notes) - _MAX_NOTES + 1} avisos más como estos."]
    return Pasted([line.text for line in first_seen.values()], notes)


def _lines(pasted: str, notes: list[str]) -> Iterator[_Line]:
    """Each line that says something, numbered as the person who pasted it would count."""
    following = 1
    for row in _ROW.finditer("\n".join(pasted.splitlines()) + "\n"):
        number, following = following, following + row[0].count("\n")
        cell = row["plain"] if row["quoted"] is None else row["quoted"].replace('""', '"')
        whole = clean(_NUMBER_COLUMN.sub(r"\1. ", cell))
        text = _without_bullet(whole)
        if _ORNAMENT.fullmatch(whole):
            text = ""
        if is_blank(text):
            if text != whole:
                notes.append(f"La línea {number} solo tiene un adorno y se descarta.")
            continue
        if following > number + 1:
            notes.append(f"Las líneas {number} a {following - 1} van entre comillas y cuentan como una.")
        elif re.search(r"[^\W\d_].*\t.*\w", cell[: 4 * MAX_TEXT]):
            notes.append(f"La línea {number} tiene varias columnas, que se juntan en una frase.")
        yield _Line(number, text)


def _without_bullet(text: str) -> str:
    first, _, rest = text.partition(" ")
    mark = first.removesuffix("\ufe0f")
    return rest if len(mark) == 1 and (mark in _BULLETS or unicodedata.category(mark) == "Pd") else text

"""What could be read two ways. It stays in the list, and the organiser is told."""

import re

from bingo.common.text import is_number
from bingo.lists.reading import Reading

_CONTACT = re.compile(r"(?<!\d)(?:\+\d(?: ?\d){8}|[6-9](?: ?\d){8}(?!\d))|\w@[\w-]++\.\w")
# A character that was lost, UTF-8 taken for Windows-1252, or an accent of DOS or an old Mac taken for it.
_GARBLED = re.compile(r"\ufffd|[ÃÂ][\xa1-\xbf]|[a-z][‚¢£¤‡Ž][a-z]|[a-z]¡[a-z]|[a-z]Ž")


def note_doubts(reading: Reading) -> None:
    lines = reading.lines
    garbled = "letras ilegibles. Si vienen de un archivo, guárdalo como UTF-8 o copia y pega su texto"
    reading.note(
        [line for line in lines if _GARBLED.search(line.text)], f"tiene {garbled}", f"tienen {garbled}"
    )

    contact = "llevar un teléfono o un correo, que saldría en los cartones"
    reading.note(
        [line for line in lines if _CONTACT.search(line.text)], f"parece {contact}", f"parecen {contact}"
    )

    headings = [line for line in lines if line.text.endswith(":")]
    set_apart = len(lines) > 3 and lines[1].number - lines[0].number > 1 == lines[2].number - lines[1].number
    if set_apart and lines[0] not in headings[:1]:
        headings.insert(0, lines[0])
    headings = [line for line in headings if line.number not in reading.noted]
    reading.note(
        headings, "puede ser un título: si lo es, bórrala", "pueden ser títulos: si lo son, bórralas"
    )

    if len(numbers := [line for line in lines if is_number(line.text)]) < len(lines):
        reading.note(
            numbers, "solo tiene un número, que será una casilla", "solo tienen un número, y serán casillas"
        )

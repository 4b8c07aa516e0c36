"""A list's file: its bytes become text, which is read as a paste is."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from charset_normalizer import from_bytes

from bingo.common.shapes import Shape
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.lists import columns, reader
from bingo.lists.reader import Preview

_ROOM_IN_A_REQUEST = LIMITS.request_bytes - 2000  # Bytes for the text, beside a title and the rest.
_SAVE_AS = "Guárdalo como .xlsx, .csv o .txt, o copia las frases y pégalas."
# By their first bytes.
_OTHER_KINDS = {
    "un PDF": (b"%PDF",),
    "un .xls o un .doc antiguo, o un libro de Excel con contraseña": (b"\xd0\xcf\x11\xe0",),
    "un documento RTF": (b"{\\rtf",),
    "una imagen": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"),
    "un archivo de sonido": (b"ID3\2", b"ID3\3", b"ID3\4", b"fLaC", b"OggS"),
    "un archivo comprimido": (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a"),
}


class Opened(NamedTuple):
    text: str
    notes: list[str]  # On what the text leaves out of the file.


def open_file(data: bytes) -> Opened:
    if len(data) > LIMITS.list_file_bytes:
        raise Refusal("too_large", f"El archivo pasa de {LIMITS.list_file_bytes >> 20} MB, que es el máximo.")
    if not data:
        raise Refusal("invalid", "El archivo está vacío.")
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        from bingo.lists import workbooks  # openpyxl is slow to import.

        return Opened(*workbooks.read(data))
    for kind, starts in _OTHER_KINDS.items():
        if data.startswith(starts):
            raise Refusal("invalid", f"El archivo es {kind}, y no se puede leer. {_SAVE_AS}")
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise Refusal("invalid", f"El archivo no es texto en UTF-8, UTF-16 ni Windows-1252. {_SAVE_AS}")
    return Opened(text, [])


def editable(opened: Opened, found: Preview, shape: Shape) -> Opened:
    """A text that fits a request, to be edited: the whole file, or its columns of text, or its phrases."""
    if _fits(opened.text):
        return opened
    if not (found.situations or found.offers):
        return Opened("", opened.notes)
    reading, table = reader.tabulate(opened.text)
    rows = [table.header] * any(table.header.values()) + [row.cells for row in table.rows]
    kept = table.columns[: columns.MAX_COLUMNS]
    text = columns.as_tabbed([cells.get(column, "") for column in kept] for cells in rows)
    if _fits(text) and _gist(reader.preview(text, shape)) == _gist(found):
        left = f"solo hasta la fila {len(table.rows)}" if reading.excess else "solo su texto"
    else:
        text, left = columns.as_text(_gist(found)), f"solo una lista de {len(_gist(found))} frases"
    note = f"El archivo es muy grande para editarlo entero, así que se copia {left}."
    return Opened(text, [*opened.notes, note]) if _fits(text) else Opened("", opened.notes)


def _gist(found: Preview) -> Sequence[str]:
    """The phrases that a game would get. A list that was cut has them only in its offer."""
    first = found.situations or [
        line.strip() for each in found.offers[:1] for line in each.pasted.split("\n")
    ]
    return first[: LIMITS.list_situations]


def _fits(text: str) -> bool:
    return len(text) <= _ROOM_IN_A_REQUEST and len(msgspec.json.encode(text)) <= _ROOM_IN_A_REQUEST

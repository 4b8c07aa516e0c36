"""An Excel workbook's sheet, as the text that copying its cells would give."""

import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._read_only import ReadOnlyWorksheet

from bingo.common.shapes import CLASSIC
from bingo.errors import Refusal
from bingo.lists.columns import as_tabbed
from bingo.lists.reader import MAX_PASTED_LINES
from bingo.lists.reading import quoted

MAX_UNPACKED_BYTES = 2**20
# Time goes by elements more than by bytes, and one in the styles costs as much as several cells.
MAX_ELEMENTS, _SETTINGS_WEIGHT = 60_000, 10
_MAX_SPAN = 1_200_000  # Rows, cells and characters together. Empty ones take no room in the file.
# Excel writes none of these, and each makes a small file costly: entities, UTF-16 that would hide them from
# this pattern, and a number format past Excel's own limit.
_NOT_FROM_EXCEL = re.compile(rb"""<!DOCTYPE|\0|formatCode\s*=\s*(?:"[^"]{600}|'[^']{600})""")
_COPY = "Guarda la hoja como .csv, o copia las frases y pégalas."
_OTHER_KINDS = {
    "word/document.xml": "un documento de Word",
    "ppt/presentation.xml": "una presentación de PowerPoint",
    "content.xml": "un documento de LibreOffice (.ods u .odt)",
    "Index/Document.iwa": "un documento de Numbers o de Pages",
    "xl/workbook.bin": "un libro binario de Excel (.xlsb)",
}

warnings.filterwarnings("ignore", module="openpyxl")  # Of styles and extensions, which a list has no use for.


class _Archive(ZipFile):
    """Counts what is really unpacked, since the sizes that a zip declares may be false."""

    bytes_left, elements_left, span_left = MAX_UNPACKED_BYTES, MAX_ELEMENTS, _MAX_SPAN

    def __init__(self, data: bytes) -> None:
        super().__init__(BytesIO(data))
        self._unpacked: dict[str, bytes] = {}

    def open(self, name: Any, *_: object, **__: object) -> BytesIO:  # noqa: ANN401 - ZipFile's own signature.
        """openpyxl opens the strings and the sheets."""
        return BytesIO(self._part(name, weight=1))

    def read(self, name: Any, *_: object, **__: object) -> bytes:  # noqa: ANN401
        """And it reads everything else."""
        return self._part(name, weight=_SETTINGS_WEIGHT)

    def _part(self, name: str, *, weight: int) -> bytes:
        if name not in self._unpacked:
            if self.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("Only these unpack a little at a time")
            with super().open(name) as packed:
                part = self._unpacked[name] = packed.read(self.bytes_left + 1)
            self.bytes_left -= len(part)
            self.elements_left -= weight * (part.count(b"<") - part.count(b"</"))
            if min(self.bytes_left, self.elements_left) < 0:
                raise _too_large()
            if _NOT_FROM_EXCEL.search(part):
                raise ValueError("Not from Excel")
        return self._unpacked[name]


def read(data: bytes) -> tuple[str, list[str]]:
    """The first sheet that is long enough for a list, or else the longest, and a note if there are others."""
    try:
        return _read(data)
    except Refusal:
        raise
    except Exception:  # A damaged file makes zipfile and openpyxl raise errors of a dozen kinds.
        raise Refusal("invalid", f"El archivo parece un .xlsx o un .zip, pero está dañado. {_COPY}") from None


def _read(data: bytes) -> tuple[str, list[str]]:
    archive = _Archive(data)
    names = set(archive.namelist())
    kinds = [kind for name, kind in _OTHER_KINDS.items() if name in names]
    if kinds or "[Content_Types].xml" not in names:
        kind = kinds[0] if kinds else "un .zip"
        advice = "Guarda la lista como .xlsx, .csv o .txt, o copia las frases y pégalas."
        raise Refusal("invalid", f"El archivo es {kind}, y no se puede leer. {advice}")

    # These are the steps of `load_workbook` that cells need. It would also open every other sheet.
    book = ExcelReader(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    book.archive = archive
    book.read_manifest()
    book.read_strings()
    book.read_workbook()
    apply_stylesheet(archive, book.wb)
    sheets = {
        link.target: str(sheet.name)
        for sheet, link in book.parser.find_sheets()
        if sheet.state == "visible" and link.Type.endswith("/worksheet")
    }
    found: dict[str, str] = {}
    for path, title in sheets.items():
        found[title] = as_tabbed(_rows(ReadOnlyWorksheet(book.wb, title, path, book.shared_strings), archive))
        if _filled_rows(found[title]) >= CLASSIC.shortest_list:
            break
    title = max(found, key=lambda each: _filled_rows(found[each]))
    notes = [f"El libro tiene {len(sheets)} hojas, y solo se lee {quoted(title)}."] * (len(sheets) > 1)
    return found[title].rstrip("\n"), notes


def _rows(sheet: ReadOnlyWorksheet, archive: _Archive) -> Iterator[list[str]]:
    """Near the top, empty rows are kept, so that a note's line is the sheet's row."""
    sheet.reset_dimensions()  # Some programs declare them wrong, and rows past them would be lost.
    for number, values in enumerate(sheet.iter_rows(values_only=True)):  # type: ignore[misc]
        archive.span_left -= 1
        if cells := values and list(map(_as_shown, values)):
            archive.span_left -= len(cells) + sum(map(len, cells))
        if archive.span_left < 0:
            raise _too_large()
        if cells and any(cells):
            yield cells
        elif number < MAX_PASTED_LINES:
            yield []


def _as_shown(value: object) -> str:
    match value:
        case None:
            return ""
        case datetime() if value.time() != time():
            return f"{value:%d/%m/%Y %H:%M}"
        case date():
            return f"{value:%d/%m/%Y}"
        case time():
            return f"{value:%H:%M:%S}".removesuffix(":00")
        case float():
            return f"{value:.12g}".replace(".", ",")
    return str(value)


def _filled_rows(text: str) -> int:
    return text.count("\t\n")


def _too_large() -> Refusal:
    return Refusal("invalid", f"El libro de Excel es demasiado grande una vez abierto. {_COPY}")

"""The little of the PDF format that sheets need: numbered objects, streams and embedded subsets of fonts.

ReportLab's canvas gives each page resources of its own, which is most of a thousand-page file's time.
Here all pages share theirs, and ReportLab only reads and subsets the fonts.
"""

import threading
import zlib
from collections.abc import Iterator
from itertools import groupby

from bingo.render.fonts import as_typed, font_file

_SUBSET_SIZE = 255
_subsetting = threading.Lock()  # Threads share each font file, and so its read position.
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <00> <FF> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""


class PdfFile:
    def __init__(self) -> None:
        self._objects: list[bytes] = []

    def reserve(self) -> str:
        """A reference for an object that others must name before it can be written."""
        return self.add("null")

    def fill(self, reference: str, body: str) -> None:
        self._objects[int(reference.split()[0]) - 1] = body.encode()

    def add(self, body: str | bytes) -> str:
        self._objects.append(body.encode() if isinstance(body, str) else body)
        return f"{len(self._objects)} 0 R"

    def add_stream(self, content: bytes, entries: str = "") -> str:
        packed = zlib.compress(content, 2)
        head = f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>stream\n"
        return self.add(head.encode() + packed + b"\nendstream")

    def finish(self, pages: str, title: str) -> bytes:
        preferences = "/Lang(es-ES)/ViewerPreferences<</PrintScaling/None/DisplayDocTitle true>>"
        root = self.add(f"<</Type/Catalog/Pages {pages}{preferences}>>")
        info = self.add(f"<</Title<feff{_utf16(title)}>>>")
        file = bytearray(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
        offsets = ["0000000000 65535 f \n"]
        for number, body in enumerate(self._objects, 1):
            offsets.append(f"{len(file):010} 00000 n \n")
            file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
        trailer = (
            f"trailer\n<</Size {len(offsets)}/Root {root}/Info {info}>>\nstartxref\n{len(file)}\n%%EOF\n"
        )
        return bytes(file) + f"xref\n0 {len(offsets)}\n{''.join(offsets)}{trailer}".encode()


class Fonts:
    """Gives each character a one-byte code in a subset of its font, and embeds the subsets at the end."""

    def __init__(self) -> None:
        self._subsets: list[tuple[str, list[str]]] = []
        self._hex: list[dict[int, str]] = []  # For each subset, a table for `str.translate`.
        self._filling: dict[str, int] = {}
        self._codes: dict[tuple[str, str], tuple[int, str]] = {}

    def encoded(self, face: str, characters: str) -> Iterator[tuple[int, str]]:
        """The characters in runs that share a subset: its number, and their codes in hexadecimal."""
        # Most text is all in the face's latest subset, whose table turns each character into two digits.
        if face in self._filling:
            latest = self._filling[face]
            if len(codes := characters.translate(self._hex[latest])) == 2 * len(characters):
                yield latest, codes
                return
        for font, run in groupby((self._code(face, each) for each in characters), lambda each: each[0]):
            yield font, "".join(code for _, code in run)

    def _code(self, face: str, character: str) -> tuple[int, str]:
        """The number of the font that has the character, and its code there in hexadecimal."""
        if (face, character) not in self._codes:
            if face not in self._filling or len(self._subsets[self._filling[face]][1]) == _SUBSET_SIZE:
                self._filling[face] = len(self._subsets)
                self._subsets.append((face, []))
                self._hex.append({})
            characters = self._subsets[self._filling[face]][1]
            characters.append(character)
            font, code = self._filling[face], f"{len(characters):02x}"
            self._codes[face, character], self._hex[font][ord(character)] = (font, code), code
        return self._codes[face, character]

    def embed(self, file: PdfFile) -> str:
        """The resource dictionary that names them /F0, /F1…"""
        fonts = (f"/F{index} {_embed(file, index, *subset)}" for index, subset in enumerate(self._subsets))
        return f"<<{''.join(fonts)}>>"


def _embed(file: PdfFile, index: int, face: str, characters: list[str]) -> str:
    font = font_file(face)
    with _subsetting:
        program = font.makeSubset([0, *map(ord, characters)])
    name = "".join(chr(ord("A") + int(digit)) for digit in f"{index:06}") + f"+{face}"
    descriptor = file.add(
        f"<</Type/FontDescriptor/FontName/{name}/Flags 4/FontBBox[{' '.join(map(str, font.bbox))}]"
        f"/ItalicAngle 0/Ascent {font.ascent}/Descent {font.descent}/CapHeight {font.capHeight}"
        f"/StemV {font.stemV}/FontFile2 {file.add_stream(program, f'/Length1 {len(program)}')}>>"
    )
    widths = " ".join(f"{font.charWidths[ord(each)]:.1f}" for each in characters)
    meanings = (
        f"1 beginbfchar <{code:02x}> <{_utf16(as_typed(each))}> endbfchar"
        for code, each in enumerate(characters, 1)
    )
    to_unicode = file.add_stream(_TO_UNICODE.format("\n".join(meanings)).encode())
    return file.add(
        f"<</Type/Font/Subtype/TrueType/BaseFont/{name}/FirstChar 1/LastChar {len(characters)}"
        f"/Widths[{widths}]/FontDescriptor {descriptor}/ToUnicode {to_unicode}>>"
    )


def _utf16(text: str) -> str:
    return text.encode("utf-16-be").hex()

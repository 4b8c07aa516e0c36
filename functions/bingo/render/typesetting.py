"""Text fitted into boxes, and the strokes around it. Measured from the top left, in points or pixels."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from bingo.render.fonts import signs, width_of

LEADING = 1.08
_BASELINE = 0.8  # Below the top of a line, as a share of its size.
_STEP = 0.95
_AFTER_SLASH = re.compile("(?<=/)(?=[^/])")
_WORD = re.compile(r"\b[^\W\d_]{1,25}\b")  # A longer run of letters isn't a real word, so it may be cut.
_FIGURE = re.compile(r"[\W\d]+")
_FIGURE_SIGNS = 4

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def outline(self, weight: float) -> "Stroke":
        right, bottom = self.x + self.width, self.y + self.height
        return Stroke([(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)], weight, True)

    @property
    def corners(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.x + self.width, self.y + self.height

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)


class Stroke(NamedTuple):
    points: Sequence[Point]
    weight: float
    closed: bool = False


class Row(NamedTuple):
    """A line of text, from the left end of its baseline."""

    x: float
    y: float
    text: str
    width: float
    cuts_word: bool = False  # Its last word goes on in the next row.


class Text(NamedTuple):
    rows: Sequence[Row]
    face: str
    size: float


Drawing = Sequence[Stroke | Text]


def fitted_uncut(
    text: str, face: str, box: Box, largest: float, least: float, align: float = 0.5
) -> Text | None:
    """The text as large as it fits in the box with no word cut, or None if that is under `least`.

    `align` runs from 0, flush left, to 1, flush right.
    """
    widest = max(width_of(part, face) for part in _AFTER_SLASH.sub(" ", text).split(" "))
    size = largest
    while True:
        if widest * size <= box.width and (lines := _lines(text, face, box, size)) is not None:
            return _placed(lines, face, size, box, align)
        if size <= least:
            return None
        size = max(least, size * _STEP)


def fitted(text: str, face: str, box: Box, largest: float, least: float, align: float = 0.5) -> Text:
    """The text, made to fit. It shrinks down to `least`, then cuts words, and only then shrinks further."""
    if text_block := fitted_uncut(text, face, box, largest, least, align):
        return text_block
    size = least
    while (lines := _lines(text, face, box, size)) is None:
        size *= _STEP
    return _placed(lines, face, size, box, align)


def phrase(text: str, face: str, box: Box, largest: float, least: float) -> Text:
    """A square's text, centred in lines of similar length. A bare number, or an emoji or two, fills it."""
    if _FIGURE.fullmatch(text) and len(signs(text)) <= _FIGURE_SIGNS:
        # Every number takes the room of two digits, so that 7 and 70 come out alike.
        room = max(width_of(text, face), width_of("00", face))
        largest = max(largest, 0.8 * min(box.height, box.width / room))
    block = fitted(text, face, box, largest, least)
    while len(block.rows) > 1:
        box = box.inset((box.width - max(row.width for row in block.rows) * _STEP) / 2, 0)
        narrower = fitted_uncut(text, face, box, block.size, block.size)
        if narrower is None or len(narrower.rows) > len(block.rows):
            break
        block = narrower
    return block


def is_readable(text: str, face: str, box: Box, size: float) -> bool:
    """Whether it fits at this size, with no real word cut. A web address, for example, may be cut."""
    return _lines(text, face, box, size) is not None and all(
        width_of(word, face) * size <= box.width for word in _WORD.findall(text)
    )


def one_line(text: str, face: str, box: Box, largest: float, align: float = 0) -> Text:
    size = min(largest, box.width / (width_of(text, face) or 1))
    return _placed([(text, False)] if text else [], face, size, box, align)


def _lines(text: str, face: str, box: Box, size: float) -> list[tuple[str, bool]] | None:
    """Each line, and whether it ends inside a word. None if they are more than the box holds."""
    room, space = box.width / size, width_of(" ", face)
    lines: list[tuple[str, bool]] = []
    line, used = "", 0.0
    for piece, starts_word in _pieces(text, face, room):
        width = width_of(piece, face)
        if line and (used := used + starts_word * space + width) <= room:
            line += " " * starts_word + piece
            continue
        if line:
            lines.append((line, not starts_word))
        if width > room or (len(lines) + 1) * size * LEADING > box.height:
            return None
        line, used = piece, width
    return [*lines, (line, False)] if line else []


def _pieces(text: str, face: str, room: float) -> Iterator[tuple[str, bool]]:
    """The pieces that a line may end after, each with whether it starts a word.

    A piece is a word. A word that is too wide is split at its slashes, or else into single characters.
    """
    for word in filter(None, text.split(" ")):
        if width_of(word, face) <= room:
            yield word, True
            continue
        parts = ([part] if width_of(part, face) <= room else signs(part) for part in _AFTER_SLASH.split(word))
        for index, piece in enumerate(chain.from_iterable(parts)):
            yield piece, index == 0


def _placed(lines: Sequence[tuple[str, bool]], face: str, size: float, box: Box, align: float) -> Text:
    top = box.y + (box.height - size * (1 + (len(lines) - 1) * LEADING)) / 2
    rows = []
    for index, (line, cuts_word) in enumerate(lines):
        width = width_of(line, face) * size
        x, y = box.x + (box.width - width) * align, top + size * (_BASELINE + index * LEADING)
        rows.append(Row(x, y, line, width, cuts_word))
    return Text(rows, face, size)

"""All that a card is made of: strokes and text. In points, from the top left corner."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bingo.press.sheets.fonts import width_of

LEADING = 1.08
_BASELINE = 0.8  # Below the top of a line, as a share of its size.
_STEP = 0.95

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def outline(self, weight: float) -> "Stroke":
        right, bottom = self.x + self.width, self.y + self.height
        return Stroke([(self.x, self.y), (right, self.y), (right, bottom), (self.x, bottom)], weight, True)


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


def whole(text: str, face: str, box: Box, largest: float, least: float, align: float = 0.5) -> Text | None:
    """The text as large as it fits in the box with no word cut, or None if that is under `least`.

    `align` runs from 0, flush left, to 1, flush right.
    """
    words = [(word, width_of(word, face)) for word in text.split(" ") if word]
    size = largest
    while True:
        if all(width * size <= box.width for _, width in words):
            lines = _wrap(words, width_of(" ", face), box.width / size)
            if len(lines) * size * LEADING <= box.height:
                return _placed([(line, False) for line in lines], face, size, box, align)
        if size <= least:
            return None
        size = max(least, size * _STEP)


def fitted(text: str, face: str, box: Box, largest: float, least: float, align: float = 0.5) -> Text:
    """All of the text inside the box: past `least`, words are cut, and only then does the type shrink."""
    if text_block := whole(text, face, box, largest, least, align):
        return text_block
    size = least
    while len(lines := list(_cut(text, face, box.width / size))) * size * LEADING > box.height:
        size *= _STEP
    return _placed(lines, face, size, box, align)


def one_line(text: str, face: str, box: Box, largest: float, align: float = 0) -> Text:
    size = min(largest, box.width / (width_of(text, face) or 1))
    return _placed([(text, False)] if text else [], face, size, box, align)


def _wrap(words: Sequence[tuple[str, float]], space: float, room: float) -> list[str]:
    lines: list[str] = []
    used = 0.0
    for word, width in words:
        if lines and used + space + width <= room:
            lines[-1] += f" {word}"
            used += space + width
        else:
            lines.append(word)
            used = width
    return lines


def _cut(text: str, face: str, room: float) -> Iterator[tuple[str, bool]]:
    """Lines that end at a space where there is one, and else wherever the room ends."""
    while text:
        end, used = 1, width_of(text[0], face)
        while end < len(text) and (used := used + width_of(text[end], face)) <= room:
            end += 1
        if end < len(text) and (space := text.rfind(" ", end * 2 // 3, end + 1)) > 0:
            end = space
        yield text[:end], text[end : end + 1] not in ("", " ")
        text = text[end:].lstrip(" ")


def _placed(lines: Sequence[tuple[str, bool]], face: str, size: float, box: Box, align: float) -> Text:
    top = box.y + (box.height - size * (1 + (len(lines) - 1) * LEADING)) / 2
    rows = []
    for index, (line, cuts_word) in enumerate(lines):
        width = width_of(line, face) * size
        x, y = box.x + (box.width - width) * align, top + size * (_BASELINE + index * LEADING)
        rows.append(Row(x, y, line, width, cuts_word))
    return Text(rows, face, size)

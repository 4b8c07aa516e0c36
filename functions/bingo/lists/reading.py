"""A list's lines on their way to being phrases, and the notes that tell the organiser what was done."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

_QUOTED_LENGTH, _QUOTED_COUNT = 40, 3


class Line(NamedTuple):
    number: int  # As the person who pasted it would count.
    text: str


@dataclass
class Reading:
    lines: list[Line]
    notes: list[str] = field(default_factory=list)  # Spanish sentences on what was done, or left in doubt.
    unit: str = "línea"  # What a line's number counts.
    noted: set[int] = field(default_factory=set)  # The lines that a note speaks of.
    repeats: list[tuple[int, int, str]] = field(default_factory=list)  # A line, the one it repeats, its text.
    excess: str | None = None  # The limit that the list is past, as a sentence. Only its start was read.

    def rewrite(self, texts: Iterable[str]) -> None:
        self.lines = [Line(line.number, text) for line, text in zip(self.lines, texts, strict=True)]

    def drop(self, unwanted: Sequence[Line], one: str, many: str) -> None:
        """Take lines out and say so. `one` and `many` say what they are: «un título», «títulos»."""
        if not unwanted:
            return
        numbers = {line.number for line in unwanted}
        self.lines = [line for line in self.lines if line.number not in numbers]
        self.note(unwanted, f"parece {one} y se descarta", f"parecen {many} y se descartan")

    def note(self, lines: Sequence[Line], of_one: str, of_many: str) -> None:
        """One note, however many the lines."""
        self.noted.update(line.number for line in lines)
        if len(lines) == 1:
            self.notes.append(f"La {self.unit} {lines[0].number} ({quoted(lines[0].text)}) {of_one}.")
        elif lines:
            self.notes.append(f"{len(lines)} {self.unit}s ({some([line.text for line in lines])}) {of_many}.")


def quoted(text: str) -> str:
    short = " ".join(text[:_QUOTED_LENGTH].split())
    return f"«{short}…»" if len(text) > _QUOTED_LENGTH else f"«{short}»"


def some(texts: Sequence[str]) -> str:
    return ", ".join(map(quoted, texts[:_QUOTED_COUNT])) + ("…" if len(texts) > _QUOTED_COUNT else "")


def most(count: int, total: int) -> bool:
    return count > total / 2

"""What a list has around its phrases: rules, bullets, task boxes, emphasis, links, numbering and a title."""

import re
from collections.abc import Sequence
from operator import itemgetter

from bingo.common.text import is_blank, is_number
from bingo.lists.reading import Line, Reading, most

_MAX_EMPHASES = 6  # In one phrase.
_A_SERIES = 3  # Fewer numbers in a row may be chance.

_SYMBOLS = "·•‣⁃∙■□▪▫▶▸►◆◇○●◦☐☑☒✓✔✅➢➤→\uf0a7\uf0b7"  # The last two are a word processor's own.
_SIGNS = r"*+>−\u2010-\u2015\u2e3a\u2e3b\ufe58\ufe63\uff0d-"  # A phrase may start with one: «+ de 3 horas».
_BULLET = re.compile(rf"(?:(?P<symbol>[{_SYMBOLS}])|[{_SIGNS}])\ufe0f?(?P<space> ?)")
_TASK_BOX = re.compile(r"^\[[ xX✓✔]?\] ")
_ORNAMENT = re.compile(rf"```\w*|[_=~ {_SIGNS}]{{2,}}|[\[\]{{}}{_SYMBOLS}{_SIGNS}]\ufe0f?")
_EMPHASIS = re.compile(r"(?<![\w*~`])(\*{1,3}+|_{1,3}+|~~|`)(?! )(?P<words>[^*_~`]++)(?<! )\1(?![\w*~`])")
_LINK = re.compile(r"\[(?P<words>[^\[\]]++)\]\(https?://[^\s()\[]++\)")
_ADDRESS = re.compile(r" ?(?:[-–—:|,] ?)?[(<]?(?:https?://|spotify:[a-z]++:)\S++")

_AFTER_MARK = r"(?: |(?=[^\W\d_]|[¿¡«]))"
_NUMBER = re.compile(
    rf"[(#]?(?P<label>[0-9]{{1,3}})"
    rf"(?:(?P<mark>\.?º\.?|\.?°\.| ?[.):\u2010-\u2015-]{{1,2}}|\ufe0f?\u20e3){_AFTER_MARK}| )"
)
_LETTER = re.compile(r"\(?(?P<label>[a-zñ]{1,2}|[ivxlc]{1,9})(?:(?P<mark>\.?\))|\.-?) ", re.I)
_FIRST_LETTERS = (["a", "b", "c"], ["i", "ii", "iii"])

# A word processor puts a tab after a bullet or a number, and that makes no column.
MARK_AND_TAB = re.compile(
    rf"^\s*+([{_SYMBOLS}{_SIGNS}]|\(?(?:[0-9]{{1,3}}|[A-Za-zñ]{{1,2}})[.)]-?)\t++(?=\S)"
)


def strip_all(reading: Reading) -> None:
    drop_ornaments(reading)
    strip_emphasis(reading)
    strip_bullets(reading)
    drop_row_numbers(reading)
    drop_title(reading)
    strip_numbering(reading)
    reading.rewrite(_TASK_BOX.sub("", line.text) for line in reading.lines)
    strip_addresses(reading)


def drop_ornaments(reading: Reading) -> None:
    """Also leaves each line with single spaces, as the steps after it expect."""
    lines, reading.lines = reading.lines, []
    for number, typed in lines:
        if _ORNAMENT.fullmatch(text := " ".join(typed.split())):
            reading.notes.append(f"La {reading.unit} {number} solo tiene un adorno y se descarta.")
        elif not is_blank(text):
            reading.lines.append(Line(number, text))


def strip_emphasis(reading: Reading) -> None:
    words = itemgetter("words")
    for pattern in (_LINK, _EMPHASIS):
        reading.rewrite(pattern.sub(words, line.text, _MAX_EMPHASES) for line in reading.lines)


def strip_bullets(reading: Reading) -> None:
    """A symbol is always a bullet. A sign is one if most lines have one, and with no space, if all do."""
    found = [_BULLET.match(line.text) for line in reading.lines]
    bulleted = most(sum(map(bool, found)), len(found))
    tight = [each.string[each.end() :] for each in found if each and not each["space"]]
    # The first line may be a title, and «-2 grados» has a minus.
    all_tight = all(found[1:]) and most(sum(not text[:1].isdigit() for text in tight), len(tight))

    def without(line: Line, bullet: re.Match[str] | None) -> str:
        is_one = bullet and (bullet["symbol"] or (bulleted and (bullet["space"] or all_tight)))
        return line.text[bullet.end() :] if bullet and is_one else line.text

    reading.rewrite(map(without, reading.lines, found))
    if bulleted:
        plain = [line for line, each in zip(reading.lines, found, strict=True) if not each]
        reading.note(
            plain, "no lleva viñeta: si es un título, bórrala", "no llevan viñeta: si son títulos, bórralas"
        )


def drop_row_numbers(reading: Reading) -> None:
    """A table copied from a page or a PDF comes with each row's number on a line of its own."""
    numbers = [line for line in reading.lines if is_number(line.text.rstrip(".)"))]
    alternate = len(numbers) >= _A_SERIES and len(reading.lines) >= 2 * len(numbers)
    if alternate and _counts_up([line.text.rstrip(".)") for line in numbers]):
        reading.drop(numbers, "numeración", "la numeración")


def drop_title(reading: Reading) -> None:
    """An unnumbered first line, above numbered ones or above bare numbers."""
    lines = reading.lines
    top = lines[: 1 + _A_SERIES]
    if len(top) <= _A_SERIES or _is_numbered(top[0]) or is_number(top[0].text) or _numbering(top):
        return
    if _numbering(top[1:]) or all(is_number(line.text) for line in lines[1:]):
        reading.drop(top[:1], "un título", "títulos")


def strip_numbering(reading: Reading) -> None:
    """Numbering goes when every line has it."""
    if found := _numbering(reading.lines):
        reading.rewrite(each.string[each.end() :] for each in found)
        if found[0].re is _NUMBER and not _counts_up([each["label"] for each in found]):
            reading.notes.append("La numeración no va seguida desde el 1, así que se numeran de nuevo.")
    elif len(plain := [line for line in reading.lines if not _is_numbered(line)]) < len(reading.lines) / 2:
        advice = "así que las demás conservan su número. Si es un título, bórrala; si no, numérala"
        reading.notes.append(f"La {reading.unit} {plain[0].number} no va numerada, {advice}.")
        reading.noted.add(plain[0].number)


def strip_addresses(reading: Reading) -> None:
    if linked := [line for line in reading.lines if "://" in line.text or "spotify:" in line.text]:
        reading.note(linked, "lleva un enlace, que se quita", "llevan enlaces, que se quitan")
        reading.rewrite(_ADDRESS.sub("", line.text) for line in reading.lines)


def _is_numbered(line: Line) -> bool:
    return bool((found := _NUMBER.match(line.text)) and found["mark"])


def _numbering(lines: list[Line]) -> list[re.Match[str]] | None:
    """Each line's number or letter. With no mark after them, they must run in order: «22 kW» is none."""
    for pattern in (_NUMBER, _LETTER):
        found = [each for line in lines if (each := pattern.match(line.text))]
        if found and len(found) == len(lines):
            labels = [each["label"].lower() for each in found]
            in_order = (_counts_up(labels) and len(labels) > 1) or labels[:3] in _FIRST_LETTERS
            if in_order or all(each["mark"] for each in found):
                return found
    return None


def _counts_up(labels: Sequence[str]) -> bool:
    return all(label.lstrip("0") == str(number) for number, label in enumerate(labels, 1))

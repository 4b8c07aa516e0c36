"""Lists that were kept in something else: a JSON file, a Markdown document, a chat."""

import json
import re
from itertools import pairwise

from bingo.rules.pasted.reading import Line, Reading, most
from bingo.rules.pasted.tables import names_the_phrases

# A chat's code fence, a comment, and a comma after the last item.
_AROUND_JSON = re.compile(r"^[ \t]*+(?:```|//).*+|,(?=\s*+\][\s`}]*+\Z)", re.M)
_COMMENT = re.compile(r" *+(?:#{1,6}(?: |$)|// |<!--.*-->$)")
_UNDERLINE = re.compile(r" *+(?:={3,}+|-{3,}+)")

_DATE = r"\d{1,4}(?:[/.-]\d{1,2}(?:[/.-]\d{2,4})?| (?:de )?[^\W\d]{3,10}\.?(?: (?:de )?\d{4})?)"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:\s?[ap]\.?\s?m\.?)?"
_DAY_AND_TIME = rf"(?:{_DATE}|hoy|ayer|today|yesterday)(?:,| a las?| at)? {_TIME}"
_STAMP = rf"\[(?:{_DAY_AND_TIME}|{_TIME}(?:, {_DATE})?)\]"
_PHONE = r"\+\d[\d\s().-]{7,20}"
_SENDER = r"(?:<[^<>]{1,40}>|[^:\t|]{1,60}:)(?: |$)"
# «24/12/26, 20:00 - Ana: Sidra» and «[20:00] Ana: Sidra». With no sender, it is the chat's own notice.
_MESSAGE = re.compile(rf"(?:{_STAMP}|{_DAY_AND_TIME} [-–—]|(?={_PHONE}:)) ?(?P<sender>{_SENDER})?", re.I)
# «20:00 Ana: Sidra», which could also be one phrase.
_TIMED_MESSAGE = re.compile(rf"(?:{_DAY_AND_TIME}|{_TIME})(?: [-–—])? (?P<sender>{_SENDER})", re.I)
# «Ana, [24/12/26 20:00]» and «Ana — hoy a las 20:00», with the message on the lines below.
_BYLINE = re.compile(rf"[^,—]{{1,60}}+(?:, {_STAMP}|— (?:{_DAY_AND_TIME}|{_TIME})):?$", re.I)
_NO_MESSAGE = re.compile(
    r"<?(?:multimedia|media|imagen|image|audio|v[ií]deo|sticker|gif|documento) omit\w+>?$"
    r"|se eliminó este mensaje|eliminaste este mensaje|this message was deleted"
    r"|los mensajes y las llamadas están cifrados|messages and calls are end-to-end encrypted",
    re.I,
)
# The mark of an edit, and the phone number by which a chat's export mentions someone.
_UNSAID = re.compile(r"<(?:se editó este mensaje\.?|this message was edited)>$|@\+?\d{7,15}\b", re.I)


def json_items(pasted: str) -> list[str] | None:
    """The phrases of a JSON array, or of an object's one array. None if it is neither."""
    try:
        found = json.loads(_AROUND_JSON.sub("", pasted), strict=False, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        return None
    if isinstance(found, dict) and len(arrays := [v for v in found.values() if isinstance(v, list)]) == 1:
        [found] = arrays
    if not isinstance(found, list):
        return None
    cells = (cell for item in found for cell in (item if isinstance(item, list) else [item]))
    texts = (_phrase_in(cell) if isinstance(cell, dict) else cell for cell in cells)
    return [text for text in texts if isinstance(text, str)]


def _phrase_in(entry: dict[str, object]) -> str:
    texts = {name: value for name, value in entry.items() if isinstance(value, str)}
    return next((texts[name] for name in texts if names_the_phrases(name)), " ".join(texts.values()))


def drop_headings(reading: Reading) -> None:
    """Markdown's headings, and comments. A hashtag has no space after its sign, and stays."""
    headings = [line for line in reading.lines if _COMMENT.match(line.text)]
    for index, (line, below) in enumerate(pairwise(reading.lines)):
        # Dashes further down are more often a rule between two groups of phrases.
        underlined = below.number == line.number + 1 and _UNDERLINE.fullmatch(below.text)
        if underlined and (index == 0 or "=" in below.text) and not _COMMENT.match(line.text):
            headings.append(line)
    reading.drop(sorted(headings), "un título o un comentario", "títulos o comentarios")


def read_chat(reading: Reading) -> None:
    """Keep what was said, without who said it or when."""
    lines = reading.lines
    starts = [_MESSAGE.match(line.text) or _BYLINE.match(line.text) for line in lines]
    if not any(start and (start.re is _BYLINE or start["sender"]) for start in starts):
        starts = [_TIMED_MESSAGE.match(line.text) for line in lines]
        if not most(sum(map(bool, starts)), max(2, len(lines))):
            return
    reading.lines = []
    notices = []
    for line, start in zip(lines, starts, strict=True):
        said = _UNSAID.sub("", line.text[start.end() if start else 0 :]).strip()
        if _NO_MESSAGE.match(said) or (start and start.re is _MESSAGE and not start["sender"]):
            notices.append(Line(line.number, said))
        elif said:
            reading.lines.append(Line(line.number, said))
    reading.notes.append("Parece un chat: se quitan la hora, el remitente y los teléfonos mencionados.")
    reading.drop(notices, "un aviso del chat", "avisos del chat")

"""Messages that were copied or exported from a chat."""

import re

from bingo.lists.reading import Line, Reading, most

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

"""The site's pool of situations, and what makes one fit to play."""

import re
from collections.abc import Sequence

from msgspec import Struct

from bingo.common.shapes import CLASSIC
from bingo.common.text import clean

MAX_TEXT = 70
MIN_IN_PLAY = CLASSIC.shortest_list  # A called game may use the site's pool as its list.
_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")


class Situation(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    text: str
    causable: bool = False  # The player could also be the one who does it.
    retired: bool = False  # No longer dealt or listed, but a card that holds it still registers.


def in_play(pool: Sequence[Situation]) -> list[Situation]:
    return [situation for situation in pool if not situation.retired]


def first_fault(pool: Sequence[Situation]) -> str | None:
    """What is wrong with the pool, in English for whoever edits it; None if nothing is."""
    ids: dict[str, int] = {}
    texts: dict[str, int] = {}
    for number, situation in enumerate(pool, 1):
        entry = f"entry {number} ({situation.id!r})"
        text = clean(situation.text)
        if not _ID.fullmatch(situation.id):
            return f"{entry} needs an id of lower-case ASCII letters, digits and hyphens"
        if not text:
            return f"{entry} has no text"
        if control := _CONTROL.search(situation.text):
            return f"{entry} holds a control character, {control[0]!r}"
        if len(text) > MAX_TEXT:
            return f"{entry} is too long: {len(text)} characters, and a cell holds {MAX_TEXT}"
        if (first := ids.setdefault(situation.id, number)) != number:
            return f"{entry} repeats the id of entry {first}"
        if not situation.retired and (first := texts.setdefault(text.casefold(), number)) != number:
            return f"{entry} repeats the text of entry {first} ({pool[first - 1].id!r})"
    if (count := len(in_play(pool))) < MIN_IN_PLAY:
        return f"too few situations: {count} in play, and {MIN_IN_PLAY} are needed"
    return None

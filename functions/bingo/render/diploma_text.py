"""The facts of a bingo, and the sentences that its diploma and its upright picture make of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from bingo.cards.rules.card import CAUSED, SUFFERED
from bingo.common.ids import serial
from bingo.common.spanish import long_date
from bingo.common.text import is_blank
from bingo.render.fonts import legible
from bingo.site.wording import Wording, filled

_COUNTS = ("ninguna", "una", "dos", "tres", "cuatro", "cinco", "seis")
_PLACES = (
    "Primer",
    "Segundo",
    "Tercer",
    "Cuarto",
    "Quinto",
    "Sexto",
    "Séptimo",
    "Octavo",
    "Noveno",
    "Décimo",
)
_ALL_QUOTED = re.compile(r'[«"“]([^«»"“”]+)[»"”]')
_INNER_QUOTES = str.maketrans("«»", "“”")


@dataclass(frozen=True)
class DiplomaText:
    card_id: str
    nick: str | None
    title: str
    marks: Sequence[int]
    completed_at: datetime
    url: str
    event: str | None = None  # The title of the called game, for a card that won in one.
    card_number: int | None = None  # This and `place` are in that game.
    place: int | None = None
    sample: bool = False  # Shown to newcomers: it names no card and no day.

    def holder(self, wording: Wording) -> str:
        if not self.nick or is_blank(self.nick):
            return wording.anonymous
        return legible(self.nick) or wording.unprintable

    def merits(self, wording: Wording) -> str:
        if self.event:
            return filled(wording.merits.event, event=_quoted(self.event))
        suffered, caused = self.marks.count(SUFFERED), self.marks.count(CAUSED)
        if not caused:
            return wording.merits.suffered
        if not suffered:
            return wording.merits.caused
        misfortunes = f"{_COUNTS[suffered]} {'desgracia' if suffered == 1 else 'desgracias'}"
        return filled(wording.merits.both, suffered=misfortunes, caused=_COUNTS[caused])

    def dated(self, wording: Wording) -> str:
        return filled(
            wording.dated, date="día menos pensado" if self.sample else long_date(self.completed_at)
        )

    @property
    def reference(self) -> str:
        """The serial that /v looks up. A called game's card also has its number and its place there."""
        if self.sample:
            return "Cartón de muestra"
        if not (self.card_number and self.place):
            return f"Cartón n.º {serial(self.card_id)}"
        place = f"{_PLACES[self.place - 1]} puesto" if self.place <= len(_PLACES) else f"Puesto {self.place}"
        return f"Cartón {self.card_number} · {place} · N.º {serial(self.card_id)}"


def _quoted(title: str) -> str:
    if not (shown := legible(title)):
        return "una partida en vivo"
    bare = quoted[1] if (quoted := _ALL_QUOTED.fullmatch(shown)) else shown
    return f"«{bare.translate(_INNER_QUOTES)}»"

"""The pictures that newcomers see before they have earned any. They follow content/, and name nobody."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache

from bingo.cards.rules.card import SITUATIONS, honorific
from bingo.common.pool import Situation, in_play
from bingo.render.branding import Branding
from bingo.render.diploma import draw_diploma
from bingo.render.diploma_text import DiplomaText
from bingo.render.previews import draw_invitation, draw_preview
from bingo.render.story import draw_story

_MARKS = [1, 0, 1, 0, 0, 2, 0, 1, 1, 0, 0, 1]
_NUMBERS = [4, 0, 21, 0, 44, 0, 60, 73, 0, 0, 13, 0, 33, 0, 57, 66, 0, 84, 9, 0, 28, 0, 47, 0, 0, 75, 90]
_CAUSED_AT = 2  # Which of the sample's six situations is marked as caused.


def showcase(pool: Sequence[Situation]) -> tuple[str, ...]:
    """Six phrases for the sample card. The one that it marks as caused is one that a player can cause."""
    playing = in_play(pool)
    caused = next((each for each in playing if each.causable), playing[-1])
    suffered = [each.text for each in playing if each != caused]
    return (*suffered[:_CAUSED_AT], caused.text, *suffered[_CAUSED_AT : SITUATIONS - 1])


@lru_cache(maxsize=3)
def draw_sample(kind: str, site_url: str, phrases: tuple[str, ...], branding: Branding) -> bytes:
    """`kind` is diploma, story or preview."""
    wording = branding.wording
    if kind == "preview":
        pitch = "Seis desgracias de cargador y un mes de plazo"
        return draw_invitation(wording.headline, pitch, "Con diploma oficial", phrases, branding)
    never = datetime.min.replace(tzinfo=UTC)
    diploma = DiplomaText("", wording.sample, honorific(_MARKS), _MARKS, never, site_url, sample=True)
    if kind == "diploma":
        return draw_diploma(diploma, branding)
    dealt = iter(phrases)
    return draw_story(diploma, [next(dealt) if mark else None for mark in _MARKS], branding)


@lru_cache(maxsize=1)
def draw_game_invitation(branding: Branding) -> bytes:
    """For a link to a called game, whatever it is played with."""
    numbers, marks = [str(each) if each else None for each in _NUMBERS], [each % 2 for each in _NUMBERS]
    words = (branding.wording.headline, "Hay una partida en marcha", "Síguela bola a bola")
    return draw_preview(*words, numbers, marks, "Cartón de muestra", branding.neutral)

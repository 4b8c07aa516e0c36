"""The pictures that newcomers see before they have earned any. They follow content/, and name nobody."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache

from bingo.press.award import Award
from bingo.press.diploma import draw_diploma
from bingo.press.imprint import Imprint
from bingo.press.previews import draw_invitation
from bingo.press.story import draw_story
from bingo.rules.card import SITUATIONS, honorific
from bingo.rules.pool import Situation, in_play

_MARKS = [1, 0, 1, 0, 0, 2, 0, 1, 1, 0, 0, 1]
_CAUSED_AT = 2  # Among its six.


def showcase(pool: Sequence[Situation]) -> tuple[str, ...]:
    """Six phrases for a specimen card, with one that a player can cause where the specimen's spark falls."""
    playing = in_play(pool)
    caused = next((each for each in playing if each.causable), playing[-1])
    suffered = [each.text for each in playing if each != caused]
    return (*suffered[:_CAUSED_AT], caused.text, *suffered[_CAUSED_AT : SITUATIONS - 1])


@lru_cache(maxsize=3)
def draw_sample(kind: str, site_url: str, phrases: tuple[str, ...], imprint: Imprint) -> bytes:
    """`kind` is diploma, story or preview."""
    wording = imprint.wording
    if kind == "preview":
        pitch = "Seis desgracias de cargador y un mes de plazo"
        return draw_invitation(wording.headline, pitch, "Con diploma oficial", phrases, imprint)
    never = datetime.min.replace(tzinfo=UTC)
    award = Award("", wording.sample, honorific(_MARKS), _MARKS, never, site_url, sample=True)
    if kind == "diploma":
        return draw_diploma(award, imprint)
    dealt = iter(phrases)
    return draw_story(award, [next(dealt) if mark else None for mark in _MARKS], imprint)

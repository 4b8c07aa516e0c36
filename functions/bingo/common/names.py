"""People's and groups' names, and the words that the site's owner doesn't allow in them."""

import re
import unicodedata
from collections.abc import Iterable

from bingo.common.text import optional_text, typed_text, visible
from bingo.definitions import LIMITS
from bingo.errors import Refusal

# A run of letters, a run of digits, or one emoji.
_WORD = re.compile(r"[^\W\d_]+|\d+|[\u2600-\u27bf\U0001f300-\U0001faff]")


def words_of(text: str) -> tuple[str, ...]:
    """Without case or accents. The ñ is a letter of its own, so «cono» is not «coño»."""
    plain = unicodedata.normalize("NFKD", visible(text)).casefold().replace("n\u0303", "ñ")
    return tuple(_WORD.findall("".join(each for each in plain if unicodedata.category(each)[0] != "M")))


class BlockedWords:
    """Each entry is a word, or several that are blocked only when they come together."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.entries = frozenset(filter(None, map(words_of, entries)))
        self._lengths = {len(entry) for entry in self.entries}

    def found_in(self, name: str) -> bool:
        words = words_of(name)
        runs = (words[start : start + length] for length in self._lengths for start in range(len(words)))
        return not self.entries.isdisjoint(runs)


def read_name(
    blocked: BlockedWords, typed: str, what: str = "El nombre", *, most: int = LIMITS.name_length
) -> str:
    """A name that can't be blank. `what` opens the refusal's sentence: «El alias»."""
    return _allowed(blocked, typed_text(typed, what, most=most), what)


def read_nick(blocked: BlockedWords, typed: str) -> str | None:
    """A name that is optional: a blank one is None."""
    nick = optional_text(typed, "El nombre", most=LIMITS.name_length)
    return nick and _allowed(blocked, nick, "El nombre")


def _allowed(blocked: BlockedWords, name: str, what: str) -> str:
    if blocked.found_in(name):
        raise Refusal("invalid", f"{what} lleva una palabra que aquí no se admite. Prueba con otro.")
    return name

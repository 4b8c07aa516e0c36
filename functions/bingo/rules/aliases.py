"""Members' aliases, which may repeat but must differ on a board."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from bingo.rules.text import typed_text, visible


def read_alias(typed: str) -> str:
    return typed_text(typed, "El alias", most=32)


def _as_seen(name: str) -> str:
    """Equal for names that differ only in case, or in characters that show nothing."""
    return unicodedata.normalize("NFC", visible(name).casefold())


def told_apart(aliases: Sequence[str]) -> list[str]:
    """The first of each alias stays plain, and its repeats get a number: «Ana», «ana (2)»."""
    seen = [_as_seen(alias) for alias in aliases]
    typed = set(seen)  # Someone may have called themselves «Ana (2)».
    suffixes: defaultdict[str, Iterator[str]] = defaultdict(lambda: (f"({each})" for each in count(2)))
    first = {key: index for index, key in reversed(list(enumerate(seen)))}

    def numbered(alias: str, key: str) -> str:
        return next(f"{alias} {each}" for each in suffixes[key] if f"{key} {each}".strip() not in typed)

    return [
        alias if first[key] == index else numbered(alias, key)
        for index, (alias, key) in enumerate(zip(aliases, seen, strict=True))
    ]

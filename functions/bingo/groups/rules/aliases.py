"""Members' aliases, which may repeat but must differ on a board."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from bingo.common.names import BlockedWords, read_name
from bingo.common.text import as_seen


def read_alias(blocked: BlockedWords, typed: str) -> str:
    return read_name(blocked, typed, "El alias")


def repeat_numbers(aliases: Sequence[str]) -> list[int | None]:
    """The first of each alias stays plain, and its repeats get a number: «Ana», «ana (2)»."""
    seen = [as_seen(alias) for alias in aliases]
    typed = set(seen)  # Someone may have called themselves «Ana (2)».
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))
    first = {key: index for index, key in reversed(list(enumerate(seen)))}

    def unused(key: str) -> int:
        return next(each for each in numbers[key] if shown_as(key, each).strip() not in typed)

    return [None if first[key] == index else unused(key) for index, key in enumerate(seen)]


def shown_as(alias: str, number: int | None) -> str:
    return f"{alias} ({number})" if number else alias


def as_sought(text: str) -> str:
    """Without case or accents, for a search."""
    return "".join(
        each for each in unicodedata.normalize("NFD", as_seen(text)) if not unicodedata.combining(each)
    )

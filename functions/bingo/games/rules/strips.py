"""The 90-ball card, which is drawn as one of a strip of six that hold each number once.

Every strip that obeys the rules is as likely as any other. Printed cards rest on `draw_strip`, so its result
may never change.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from hashlib import shake_256
from itertools import combinations, product

from bingo.common.shapes import NINETY, Layout

COLUMNS = (range(1, 10), *(range(first, first + 10) for first in range(10, 80, 10)), range(80, 91))
_ROWS, _CARDS = range(NINETY.rows), range(NINETY.strip)
# A card's column holds one number or two. Fifteen in nine columns leave three columns with a single one.
_SINGLES = 2 * NINETY.columns - NINETY.situations
_OTHER_ROWS = [[row for row in _ROWS if row != blank] for blank in _ROWS]

Needs = tuple[int, ...]  # For each card, how many of the columns to come must give it a single number.


class _Chance:
    """One large number, divided again and again. A strip uses under 300 of its 512 bits."""

    def __init__(self, seed: bytes) -> None:
        self._left = int.from_bytes(shake_256(seed).digest(64), "big")

    def below(self, count: int) -> int:
        self._left, picked = divmod(self._left, count)
        return picked


@lru_cache(maxsize=256)
def draw_strip(seed: bytes) -> tuple[Layout, ...]:
    chance = _Chance(seed)
    hands: list[list[list[int]]] = [[] for _ in _CARDS]  # By card and column.
    for column, singles in zip(COLUMNS, _singles(chance), strict=True):
        left = list(column)
        for card, hand in enumerate(hands):
            picked = [left.pop(chance.below(len(left))) for _ in range(1 if card in singles else 2)]
            hand.append(sorted(picked))
    return tuple(_laid_out(hand, chance) for hand in hands)


def _singles(chance: _Chance) -> Iterator[tuple[int, ...]]:
    """For each column, the cards that get only one of its numbers. It picks among all the ways at once."""
    needs: Needs = (_SINGLES,) * len(_CARDS)
    rank = chance.below(_ways(0, needs))
    for column in range(len(COLUMNS)):
        for singles, after in _choices(column, needs):
            if rank < (ways := _ways(column + 1, after)):
                needs = after
                yield singles
                break
            rank -= ways


@cache
def _choices(column: int, needs: Needs) -> list[tuple[tuple[int, ...], Needs]]:
    """Each set of cards that may get a single number in this column, and what the cards need after it."""
    needy = [card for card in _CARDS if needs[card]]
    return [
        (singles, tuple(need - (card in singles) for card, need in enumerate(needs)))
        for singles in combinations(needy, 2 * len(_CARDS) - len(COLUMNS[column]))
    ]


@cache
def _ways(column: int, needs: Needs) -> int:
    """In how many ways the columns from this one on can meet these needs."""
    if column == len(COLUMNS):
        return int(not any(needs))
    if (ordered := tuple(sorted(needs))) != needs:  # The cards' order doesn't change the count.
        return _ways(column, ordered)
    return sum(_ways(column + 1, after) for _, after in _choices(column, needs))


@cache
def _placings() -> list[tuple[Sequence[int], Sequence[int]]]:
    """The 1,710 ways to put five numbers in each row: each single's row, and the row that each pair skips.

    A row that every pair used would have six, so one more pair must skip it than there are singles in it.
    """
    skips = defaultdict(list)
    for skipped in product(_ROWS, repeat=NINETY.columns - _SINGLES):
        skips[tuple(skipped.count(row) - 1 for row in _ROWS)].append(skipped)
    return [
        (singles, skipped)
        for singles in product(_ROWS, repeat=_SINGLES)
        for skipped in skips[tuple(map(singles.count, _ROWS))]
    ]


def _laid_out(hand: list[list[int]], chance: _Chance) -> Layout:
    singles, skipped = map(iter, _placings()[chance.below(len(_placings()))])
    layout = bytearray(NINETY.cells)
    for column, numbers in enumerate(hand):
        rows = [next(singles)] if len(numbers) == 1 else _OTHER_ROWS[next(skipped)]
        for row, number in zip(rows, numbers, strict=True):
            layout[row * NINETY.columns + column] = number
    return bytes(layout)

"""What a printed card wins, and in which place. theme/static/js/rules/prizes.js is the browser's twin."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter
from typing import Literal, NamedTuple

from bingo.errors import Refusal
from bingo.rules.dealing import Layout
from bingo.rules.shapes import Shape, members_of, shape_of

Prize = Literal["line", "twoLines", "bingo"]

ROWS_NEEDED: dict[Prize, int] = {"line": 1, "twoLines": 2, "bingo": 3}  # On a 3x4 card; and their order.
NAMES: dict[Prize, str] = {"line": "Línea", "twoLines": "Dos líneas", "bingo": "Bingo"}
DEFAULT: tuple[Prize, ...] = ("line", "bingo")
MAX_PRIZE_NAME, MAX_SPONSOR = 60, 120
_NOT_YET = 255  # Later than any call, since a list has 200 situations at most.


class Goal(NamedTuple):
    """A prize is any `needs` of these sets of cells."""

    needs: int
    sets: tuple[int, ...]


def goal(shape: Shape, prize: Prize) -> Goal:
    return Goal(1, (shape.whole,)) if prize == "bingo" else Goal(ROWS_NEEDED[prize], shape.lines)


def read_prizes(chosen: Sequence[Prize]) -> list[Prize]:
    """In the order in which they fall."""
    if not chosen:
        raise Refusal("invalid", "Elige al menos un premio.")
    if len(set(chosen)) < len(chosen):
        raise Refusal("invalid", "Hay un premio repetido.")
    return [prize for prize in ROWS_NEEDED if prize in chosen]


def check_calls(calls: Sequence[int], squares: int) -> None:
    seen = set()
    for position, number in enumerate(calls, 1):
        if not 1 <= number <= squares:
            raise Refusal("invalid", f"La {position}.ª bola no es de esta lista, que va del 1 al {squares}.")
        if number in seen:
            raise Refusal("invalid", f"El número {number} está cantado dos veces.")
        seen.add(number)


def positions(calls: Sequence[int]) -> bytes:
    """A table for `bytes.translate`, which turns a layout into the call on which each of its cells came."""
    table = bytearray([0, *[_NOT_YET] * 255])  # A blank waits for no call.
    for call, number in enumerate(calls, 1):
        table[number] = call
    return bytes(table)


def completing_call(layout: Layout, called: bytes, prize: Prize) -> int | None:
    """The call, counted from 1, that completed the prize. `called` is from `positions`."""
    needs, sets = goal(shape_of(layout), prize)
    came = layout.translate(called)
    call = sorted(max(_picker(cells)(came)) for cells in sets)[needs - 1]
    return None if call == _NOT_YET else call


@cache
def _picker(cells: int) -> Callable[[bytes], tuple[int, ...]]:
    return itemgetter(*members_of(cells))


def completed_on(layout: Layout, calls: Sequence[int], prizes: Sequence[Prize]) -> dict[Prize, int | None]:
    called = positions(calls)
    return {prize: completing_call(layout, called, prize) for prize in prizes}


def missing(layout: Layout, calls: Sequence[int]) -> list[int]:
    return sorted(set(layout) - {0, *calls})


def places(winning_calls: Sequence[int]) -> dict[int, int]:
    """The place that each winning call earns. Ties share one: 1, 1, 3."""
    earned: dict[int, int] = {}
    for place, call in enumerate(sorted(winning_calls), 1):
        earned.setdefault(call, place)
    return earned


def shared_start(before: Sequence[int], after: Sequence[int]) -> int:
    """How many calls stayed the same."""
    differences = (index for index, (a, b) in enumerate(zip(before, after, strict=False)) if a != b)
    return next(differences, min(len(before), len(after)))

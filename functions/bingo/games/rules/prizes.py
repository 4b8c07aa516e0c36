"""What a card wins, and in which place. tests/cases/verdicts.json holds the browser to the same rules."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Literal, NamedTuple

import msgspec

from bingo.common.shapes import Layout, Shape, mask_of, members_of, shape_of
from bingo.common.text import optional_text
from bingo.definitions import DEFINITIONS, PrizeDefinition
from bingo.errors import Refusal

Prize = Literal["line", "twoLines", "figure", "bingo"]
Figure = tuple[int, ...]  # The indexes of its cells, in order. It is empty in a round that has none.

# In the order in which they fall. Converting refuses a prize that `Prize` doesn't list.
PRIZES = msgspec.convert(DEFINITIONS.prizes, dict[Prize, PrizeDefinition])
NAMES = {prize: defined.name for prize, defined in PRIZES.items()}
DEFAULT = tuple(prize for prize, defined in PRIZES.items() if defined.by_default)
MAX_PRIZE_NAME, MAX_SPONSOR = 60, 120
_NOT_YET = 255  # Later than any call, since a list has 200 situations at most.


class Goal(NamedTuple):
    """A prize is any `needs` of these sets of cells."""

    needs: int
    sets: tuple[int, ...]


def goal(shape: Shape, prize: Prize, figure: Figure) -> Goal:
    if prize == "figure" and figure:
        return Goal(1, (mask_of(figure),))
    lines = PRIZES[prize].lines
    return Goal(1, (shape.whole,)) if lines is None else Goal(lines, shape.lines)


def read_prizes(chosen: Sequence[Prize]) -> list[Prize]:
    """In the order in which they fall."""
    if not chosen:
        raise Refusal("invalid", "Elige al menos un premio.")
    if len(set(chosen)) < len(chosen):
        raise Refusal("invalid", "Hay un premio repetido.")
    return [prize for prize in PRIZES if prize in chosen]


def read_figure(shape: Shape, chosen: Sequence[Prize], cells: Sequence[int]) -> Figure:
    """The figure of a round that plays for these prizes. It may take in a blank, as an X does on a 5×5."""
    if not cells and "figure" not in chosen:
        return ()
    if not shape.figures:
        raise Refusal("invalid", "Solo se juega a figura con cartones cuadrados, de 4×4 o de 5×5.")
    if not all(0 <= cell < shape.cells for cell in cells):
        raise Refusal("invalid", f"Las casillas de la figura van de la 0 a la {shape.cells - 1}.")
    if len(set(cells)) < len(cells):
        raise Refusal("invalid", "Hay una casilla repetida en la figura.")
    if len(set(cells) - set(shape.free)) < 2:
        raise Refusal(
            "invalid", "Elige al menos dos casillas para la figura, sin contar las que van en blanco."
        )
    return tuple(sorted(cells))


def read_prize_name(prize: Prize, typed: str) -> str:
    return optional_text(typed, f"El premio de «{NAMES[prize].lower()}»", most=MAX_PRIZE_NAME) or ""


def read_prize_names(typed: Mapping[Prize, str]) -> dict[Prize, str]:
    return {prize: name for prize in NAMES if (name := read_prize_name(prize, typed.get(prize, "")))}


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


def completing_call(layout: Layout, called: bytes, prize: Prize, figure: Figure) -> int | None:
    """The call, counted from 1, that completed the prize. `called` is from `positions`."""
    needs, sets = goal(shape_of(layout), prize, figure)
    came = layout.translate(called)
    call = sorted(max(_picker(cells)(came)) for cells in sets)[needs - 1]
    return None if call == _NOT_YET else call


@lru_cache(maxsize=256)
def _picker(cells: int) -> Callable[[bytes], tuple[int, ...]]:
    return itemgetter(*members_of(cells))


def completed_on(
    layout: Layout, calls: Sequence[int], prizes: Sequence[Prize], figure: Figure = ()
) -> dict[Prize, int | None]:
    called = positions(calls)
    return {prize: completing_call(layout, called, prize, figure) for prize in prizes}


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

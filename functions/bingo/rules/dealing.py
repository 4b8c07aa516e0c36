"""How printed cards are drawn from the server secret, and how many a list can bear.

Paper must check for as long as its game is kept, so what `draw` gives may never change: another procedure
takes another number, and this one stays for the games that recorded it.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, count, product
from math import comb

from bingo.errors import Refusal
from bingo.rules.keys import Keys
from bingo.rules.shapes import CLASSIC, Shape
from bingo.rules.spanish import counted

Layout = bytes  # One byte a cell, row by row: its call number, or 0 for a blank.

PROCEDURE = 1
MAX_BATCH, MAX_CARDS = 1000, 10_000
MAX_BATCHES = 1000
MAX_PASSED_OVER = 32


@cache
def _patterns(shape: Shape) -> list[list[int]]:
    """The ways to place a card's situations, each as its cells' indexes.

    Rows hold equally many and no column is empty, which gives 114 on a 3×4 card. Other cards are full.
    """
    usable = [cell for cell in range(shape.cells) if cell not in shape.free]
    if len(usable) == shape.situations:
        return [usable]
    row_choices = combinations(range(shape.columns), shape.situations // shape.rows)
    return [
        [row * shape.columns + column for row, columns in enumerate(rows) for column in columns]
        for rows in product(row_choices, repeat=shape.rows)
        if len(set().union(*rows)) == shape.columns
    ]


def draw(keys: Keys, game_id: str, squares: int, serial: int, shape: Shape = CLASSIC) -> Layout:
    """Reads the HMAC as one number and spends it digit by digit: the pattern, then each situation.

    24 situations out of 200 spend 182 of its 256 bits, so no card is likelier than another.
    """
    patterns = _patterns(shape)
    chance = int.from_bytes(keys.digest("layout", f"{game_id}:{serial}"), "big")
    chance, pattern = divmod(chance, len(patterns))
    left = list(range(1, squares + 1))
    layout = bytearray(shape.cells)
    for cell in patterns[pattern]:
        chance, pick = divmod(chance, len(left))
        layout[cell] = left.pop(pick)
    return bytes(layout)


def deal(
    drawing: Callable[[int], Layout], first: int, wanted: int, printed: Iterable[Layout]
) -> dict[int, Layout]:
    """The next cards by serial, passing over each serial whose set of situations another card has."""
    taken = {bytes(sorted(layout)) for layout in printed}
    dealt: dict[int, Layout] = {}
    serials = count(first)
    while len(dealt) < wanted:
        serial = next(serials)
        if serial - first - len(dealt) > MAX_PASSED_OVER:
            raise _exhausted(wanted, len(dealt))
        layout = drawing(serial)
        if (hand := bytes(sorted(layout))) not in taken:
            taken.add(hand)
            dealt[serial] = layout
    return dealt


@cache
def bearable(squares: int, shape: Shape = CLASSIC) -> int:
    """How many cards a list gives, in batches as large as they come, with next to no risk of a refusal.

    A batch that expects to pass over half of what it may is refused about once in 5,000 times.
    """
    hands = comb(squares, shape.situations)
    expected = 0.0
    for printed in range(MAX_CARDS):
        if printed % MAX_BATCH == 0:
            expected = 0.0
        expected += printed / (hands - printed)
        if expected > MAX_PASSED_OVER / 2:
            return printed // 10 * 10
    return MAX_CARDS


def numbers(layout: Layout) -> list[int | None]:
    return [number or None for number in layout]


def _exhausted(wanted: int, possible: int) -> Refusal:
    advice = f"Pide {possible} como mucho, o crea" if possible else "Ya no admite ninguno más: crea"
    asked = counted(wanted, "cartón nuevo", "cartones nuevos")
    message = f"La lista no da para {asked} sin repetir. {advice} otra partida con más situaciones."
    return Refusal("pool_exhausted", message)

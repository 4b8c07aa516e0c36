"""How printed cards are drawn from the server secret, and how many different ones a list gives.

A printed card must pass its check for as long as its game is kept, so the result of `draw` may never change.
Each game records the number of the procedure that dealt it. To deal differently, add a procedure.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations, product
from math import comb

from bingo.common.keys import Keys
from bingo.common.shapes import Layout, Shape
from bingo.common.spanish import counted
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.games.rules.strips import draw_strip

PROCEDURE = 1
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


def draw(keys: Keys, game_id: str, squares: int, serial: int, shape: Shape) -> Layout:
    if shape.dealing == "strips":
        strip, place = divmod(serial - 1, shape.strip)
        return draw_strip(keys.digest("strip", f"{game_id}:{strip + 1}"))[place]
    return _draw_card(keys, game_id, squares, serial, shape)


def _draw_card(keys: Keys, game_id: str, squares: int, serial: int, shape: Shape) -> Layout:
    """The serial's HMAC is one large number. Dividing it again and again picks the pattern, then each square.

    24 situations out of 200 use 182 of its 256 bits, so no card is likelier than another.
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


def hand_of(layout: Layout) -> bytes:
    """A card's set of situations, which no other card in play may have."""
    return bytes(sorted(layout))


def strip_start(serial: int, strip: int) -> int:
    """The first serial, from this one on, that begins a strip."""
    return serial + (1 - serial) % strip


def deal(
    drawing: Callable[[int], Layout], first: int, wanted: int, taken: set[bytes], strip: int
) -> dict[int, Layout]:
    """The next cards by serial, passing over each strip with a `taken` hand. Theirs are added to those."""
    dealt: dict[int, Layout] = {}
    start = first
    while len(dealt) < wanted:
        if start - first - len(dealt) > MAX_PASSED_OVER:
            raise _exhausted(wanted, len(dealt))
        serials = range(start, strip_start(start + 1, strip))
        layouts = list(map(drawing, serials))
        if taken.isdisjoint(hands := list(map(hand_of, layouts))):
            more = wanted - len(dealt)
            taken.update(hands[:more])
            dealt.update(zip(serials[:more], layouts, strict=False))
        start = serials.stop
    return dealt


@cache
def bearable(squares: int, shape: Shape) -> int:
    """How many cards a list gives, in batches as large as they come, with next to no risk of a refusal.

    A batch that expects to pass over half of what it may is refused about once in 5,000 times.
    """
    hands = comb(squares, shape.situations)
    expected = 0.0
    for printed in range(LIMITS.game_cards):
        if printed % LIMITS.batch_cards == 0:
            expected = 0.0
        expected += printed / (hands - printed)
        if expected > MAX_PASSED_OVER / 2:
            return printed // 10 * 10
    return LIMITS.game_cards


def numbers(layout: Layout) -> list[int | None]:
    return [number or None for number in layout]


def _exhausted(wanted: int, possible: int) -> Refusal:
    advice = f"Pide {possible} como mucho, o crea" if possible else "Ya no admite ninguno más: crea"
    asked = counted(wanted, "cartón nuevo", "cartones nuevos")
    message = f"La lista no da para {asked} sin repetir. {advice} otra partida con una lista más larga."
    return Refusal("pool_exhausted", message)

"""The serials that a game sets aside for phones. Each is a place at the door, which one ticket takes."""

from collections.abc import Callable

from msgspec.structs import replace

from bingo.common.shapes import SHAPES, Layout
from bingo.games.model.game import Game, extended
from bingo.games.rules import dealing


def serials(game: Game) -> list[int]:
    return [serial for run in game.reserved for serial in range(run.first, run.last + 1)]


def count(game: Game) -> int:
    return sum(run.last - run.first + 1 for run in game.reserved)


def wanted(game: Game) -> int:
    """One for each phone, and one more for each ticket that the organiser voided."""
    return game.phones + game.freed if game.phones else 0


def places(game: Game) -> int:
    """How many tickets the game may have given out by now, void ones included."""
    return min(wanted(game), count(game))


def with_more(game: Game, more: int, drawing: Callable[[int], Layout], taken: set[bytes]) -> Game:
    """The game with more serials set aside, dealt as a batch of paper is. A run of them can go on growing."""
    strip = SHAPES[game.shape].strip
    goes_on = game.reserved and game.reserved[-1].last + 1 == game.next_serial
    first = game.next_serial if goes_on else dealing.strip_start(game.next_serial, strip)
    dealt = dealing.deal(drawing, first, more, taken, strip)
    return replace(game, reserved=extended(game.reserved, dealt))

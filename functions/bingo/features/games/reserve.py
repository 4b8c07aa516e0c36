"""The serials that a game sets aside for phones. They are given out in order, so the taken ones come first.

No counter says how many are out: refusals and resends would advance it, and exports leave counters out.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features.context import Context
from bingo.features.games import records
from bingo.features.games.records import Game, Run
from bingo.rules import dealing
from bingo.rules.dealing import MAX_BATCH, MAX_CARDS, Layout

MAX_PHONES = 2000


def serials(game: Game) -> list[int]:
    return [serial for run in game.reserved for serial in range(run.first, run.last + 1)]


def given(ctx: Context, game: Game) -> int:
    """How many tickets are out, void ones included, in 11 reads at most."""
    return bisect_left(serials(game), True, key=lambda serial: not records.find_ticket(ctx, game, serial))


def is_open(ctx: Context, game: Game) -> bool:
    """Whether a guest could take a ticket, in one read."""
    return game.phones > 0 and not records.find_ticket(ctx, game, serials(game)[game.phones - 1])


def require_room(game: Game, more: int, *, phones: int) -> None:
    if more > (room := max(0, MAX_CARDS - game.printed - phones)):
        message = f"Una partida admite {MAX_CARDS} cartones como mucho, y en esta queda sitio para {room}."
        raise Refusal("game_full", message)


def with_phones(game: Game, phones: int, drawing: Callable[[int], Layout], paper: Sequence[Layout]) -> Game:
    """The game with a serial set aside for each phone, dealt in batches as paper is. None is ever freed."""
    require_room(game, phones, phones=0)
    while (lacking := phones - len(serials(game))) > 0:
        earlier = chain(paper, map(drawing, serials(game)))
        more = dealing.deal(drawing, game.next_serial, min(lacking, MAX_BATCH), earlier)
        game = replace(game, reserved=_extended(game.reserved, more))
    return replace(game, phones=phones)


def _extended(runs: tuple[Run, ...], more: Iterable[int]) -> tuple[Run, ...]:
    joined = list(runs)
    for serial in more:
        follows = joined and joined[-1].last == serial - 1
        joined.append(Run(joined.pop().first if follows else serial, serial))
    return tuple(joined)

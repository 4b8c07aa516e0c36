"""Which paper cards are in play in a round. Several sellers may note them, from different devices."""

from itertools import takewhile
from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from bingo.context import Context
from bingo.errors import Refusal
from bingo.games.model.game import Game
from bingo.games.model.rounds import Round, rounds_of
from bingo.games.rules.ranges import Range, in_common, merged
from bingo.store.table import MAX_CHANGES

MAX_RANGES = 1000
_MOST_HEIRS = MAX_CHANGES // 2  # They share a commit with the rest of the request.


class Note(NamedTuple):
    """None, for a set of cards, is every card."""

    ranges: list[Range] | None
    round: int | None  # None for the one being played.
    replaces: list[Range] | UnsetType | None  # What the sender saw.
    adds: bool  # The ranges join those that the round has.
    late: bool  # If the round has finished, the note counts as if it had come in time.


def noted(game: Game, played: Round, note: Note) -> tuple[Game, Round]:
    """The game and the round with the note taken. The caller stores them."""
    if any(first > last for first, last in [*(note.ranges or ()), *(note.replaces or ())]):
        raise Refusal("invalid", "Cada tramo de cartones repartidos va del número menor al mayor.")
    before, is_current = shown(game, played), played.number == game.round
    is_stale = note.replaces is not UNSET and _as_set(before) not in map(
        _as_set, (note.replaces, note.ranges)
    )
    if is_stale and (is_current or not note.late):
        message = (
            "Los cartones en juego han cambiado desde otro dispositivo. Mira cuáles son antes de seguir."
        )
        raise Refusal("stale", message)
    is_second_list = is_stale and before is not None
    ranges = _joined(before, note.ranges) if note.adds or is_second_list else note.ranges
    if is_current:
        game = replace(game, counted_ranges=None)
    return game, replace(played, handed_out=ranges, is_noted=True)


def heirs(ctx: Context, game: Game, finished: Round) -> list[Round]:
    """The rounds after a finished one, with its cards, up to the first that was given its own."""
    following = takewhile(lambda each: not each.is_noted, rounds_of(ctx, game)[finished.number :])
    return [replace(each, handed_out=finished.handed_out) for each in following][-_MOST_HEIRS:]


def shown(game: Game, played: Round) -> list[Range] | None:
    return game.counted_ranges if played.handed_out is None else played.handed_out


def paper_in_play(game: Game, played: Round) -> int:
    """Ranges may take in serials that were never printed, and those don't count."""
    ranges = shown(game, played)
    return game.printed if ranges is None else in_common(ranges, game.paper)


def _joined(before: list[Range] | None, added: list[Range] | None) -> list[Range] | None:
    if before is None or added is None:
        return None
    if len(ranges := merged([*before, *added])) > MAX_RANGES:
        raise Refusal("invalid", f"Caben {MAX_RANGES} tramos de cartones como mucho.")
    return ranges


def _as_set(ranges: list[Range] | None) -> list[Range] | None:
    return None if ranges is None else merged(ranges)

"""Which paper cards are in play in a round. Several sellers may note them, from different devices."""

from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.games.model.game import Game
from bingo.games.model.rounds import Round
from bingo.games.rules.ranges import Range, in_common, merged

MAX_RANGES = 1000


class Note(NamedTuple):
    """None, for a set of cards, is every card."""

    ranges: list[Range] | None
    round: int | None  # None for the one being played.
    replaces: list[Range] | UnsetType | None  # What the sender saw.
    adds: bool  # The ranges join those that the round has.


def noted(game: Game, played: Round, note: Note) -> tuple[Game, Round]:
    """The game and the round with the note taken. The caller stores them."""
    if any(first > last for first, last in [*(note.ranges or ()), *(note.replaces or ())]):
        raise Refusal("invalid", "Cada tramo de cartones repartidos va del número menor al mayor.")
    if note.replaces is not UNSET and _as_set(shown(game, played)) not in map(
        _as_set, (note.replaces, note.ranges)
    ):
        message = (
            "Los cartones en juego han cambiado desde otro dispositivo. Mira cuáles son antes de seguir."
        )
        raise Refusal("stale", message)
    ranges = _joined(shown(game, played), note.ranges) if note.adds else note.ranges
    if played.number == game.round:
        game = replace(game, counted_ranges=None)
    return game, replace(played, handed_out=ranges)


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

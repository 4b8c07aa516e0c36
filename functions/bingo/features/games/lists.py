"""The list that a game is played with."""

from bingo.features.context import Context
from bingo.rules.pasted import MAX_LINES, Pasted, read_list
from bingo.rules.pool import in_play
from bingo.rules.shapes import CLASSIC, Shape


def situations(ctx: Context, pasted: str | None, shape: Shape = CLASSIC) -> Pasted:
    """The pasted list, or else the site's."""
    if pasted is not None:
        return read_list(pasted)
    return Pasted([situation.text for situation in in_play(ctx.pool)][:MAX_LINES], [])

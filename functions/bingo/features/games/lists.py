"""The list that a game is played with: the organiser's own, or else the site's."""

from bingo.features.context import Context
from bingo.rules import pasted as reader
from bingo.rules.dealing import bearable
from bingo.rules.pasted import MAX_LINES, Pasted, Preview
from bingo.rules.pool import in_play
from bingo.rules.shapes import CLASSIC, SHAPES, Shape, ShapeName


def situations(ctx: Context, pasted: str | None, shape: Shape = CLASSIC) -> Pasted:
    return preview(ctx, pasted, shape).accepted()


def preview(ctx: Context, pasted: str | None, shape: Shape) -> Preview:
    if pasted is not None:
        return reader.preview(pasted, shape)
    texts = [situation.text for situation in in_play(ctx.pool)][:MAX_LINES]
    return Preview(texts, [], reader.count_problem(len(texts), shape), [])


def bears_by_shape(count: int) -> dict[ShapeName, int]:
    """How many cards a list of this length gives, in each shape that it fits."""
    return {
        name: bearable(count, shape)
        for name, shape in SHAPES.items()
        if not reader.count_problem(count, shape)
    }

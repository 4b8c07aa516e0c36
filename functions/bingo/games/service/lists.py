"""The list that a game is played with: the organiser's own, or else the site's."""

import re

from bingo.common.pool import in_play
from bingo.common.shapes import LIST_SHAPES, Shape, ShapeName
from bingo.context import Context
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.games.rules.dealing import bearable
from bingo.lists import reader
from bingo.lists.reader import Given, Pasted, Preview

_SURELY_DRAWABLE = re.compile("[ -ÿ€–—‘’“”…]*")


def situations(ctx: Context, pasted: Given | None, shape: Shape, columns: list[int] | None = None) -> Pasted:
    if pasted is None and not shape.takes_list:
        return Pasted([str(number) for number in range(1, shape.shortest_list + 1)], [])
    return preview(ctx, pasted, shape, columns).accepted()


def preview(ctx: Context, pasted: Given | None, shape: Shape, columns: list[int] | None = None) -> Preview:
    if not shape.takes_list:
        raise Refusal(
            "invalid", "El cartón de 90 bolas no lleva lista: se juega con los números del 1 al 90."
        )
    if pasted is not None:
        return reader.preview(pasted, shape, columns)
    texts = [situation.text for situation in in_play(ctx.pool)][: LIMITS.list_situations]
    return Preview(texts, [], reader.count_problem(len(texts), shape), [])


def is_own(ctx: Context, texts: list[str]) -> bool:
    """Whether a game is about something else than the site is. A few phrases of its own don't make it so."""
    sites = {situation.text for situation in ctx.pool}
    return 2 * len(sites.intersection(texts)) <= len(texts)


def bears_by_shape(count: int) -> dict[ShapeName, int]:
    """How many cards a list of this length gives, in each shape that it fits."""
    return {
        name: bearable(count, shape)
        for name, shape in LIST_SHAPES.items()
        if not reader.count_problem(count, shape)
    }


def font_notes(title: str, texts: list[str]) -> list[str]:
    """Warns of characters that won't print, while the list can still change. Plain Spanish loads no fonts."""
    if _SURELY_DRAWABLE.fullmatch(words := title + "".join(texts)):
        return []

    from bingo.render.fonts import undrawable_note

    return [note] if (note := undrawable_note(words)) else []

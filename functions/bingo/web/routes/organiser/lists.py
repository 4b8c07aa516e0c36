"""/api/lists, to try a list before a game takes it."""

import re

from werkzeug import Response

from bingo.features.games import lists
from bingo.rules import dealing
from bingo.rules.shapes import SHAPES, ShapeName
from bingo.rules.text import clean
from bingo.web import replies
from bingo.web.call import Call, Schema
from bingo.web.routing import Api, Routes

route = Routes()

_SURELY_DRAWABLE = re.compile("[ -ÿ€–—‘’“”…]*")


class DraftList(Schema, frozen=True):
    title: str = ""
    situations: str | None = None
    shape: ShapeName = "3x4"


class ListView(Schema, frozen=True):
    situations: list[str]
    notes: list[str]
    bears: int


@route("POST", "/api/lists", Api(DraftList, ListView))
def try_list(call: Call) -> Response:
    """Read a pasted list as a new game would, and say how many cards it `bears`. Nothing is stored."""
    draft = call.body(DraftList)
    texts, notes = lists.situations(call.ctx, draft.situations, SHAPES[draft.shape])
    notes += font_notes(clean(draft.title), texts)
    return replies.json(ListView(texts, notes, dealing.bearable(len(texts), SHAPES[draft.shape])))


def font_notes(title: str, texts: list[str]) -> list[str]:
    """Said now, because a game's list can't be changed later. Ordinary Spanish never loads the fonts."""
    if _SURELY_DRAWABLE.fullmatch(words := title + "".join(texts)):
        return []

    from bingo.press.sheets.fonts import undrawable_note

    return [note] if (note := undrawable_note(words)) else []

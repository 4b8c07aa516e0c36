"""/api/lists, to try a list before a game takes it."""

import re

from msgspec import UNSET, UnsetType
from msgspec.structs import replace
from werkzeug import Response

from bingo.features import limits
from bingo.features.games import lists
from bingo.features.games.lifecycle import MAX_TITLE
from bingo.rules.shapes import SHAPES, ShapeName
from bingo.rules.text import bounded, clean
from bingo.web import replies
from bingo.web.call import Call, Schema
from bingo.web.routing import Api, Routes

route = Routes()

_SURELY_DRAWABLE = re.compile("[ -ÿ€–—‘’“”…]*")


class DraftList(Schema, frozen=True):
    title: str = ""
    situations: str | None = None
    shape: ShapeName = "3x4"
    preview: bool = False


class OfferView(Schema, frozen=True):
    label: str
    situations: str


class ListView(Schema, frozen=True):
    situations: list[str]
    notes: list[str]
    bears: int
    # Each of these is for a preview only.
    problem: str | UnsetType | None = UNSET
    offers: list[OfferView] | UnsetType = UNSET
    shapes: dict[ShapeName, int] | UnsetType = UNSET


@route("POST", "/api/lists", Api(DraftList, ListView))
def try_list(call: Call) -> Response:
    """Read a pasted list as a new game would, and say how many cards it `bears`. Nothing is stored.

    With `preview`, a list that a game would refuse is read too: the reply has its `problem`, `offers` of
    other ways to take it, and how many cards it bears in each of the `shapes` that it fits.
    """
    draft = call.body(DraftList)
    limits.spend(call.ctx, limits.LISTS, call.address)
    title = clean(bounded(draft.title, "El título", most=MAX_TITLE))
    found = lists.preview(call.ctx, draft.situations, SHAPES[draft.shape])
    texts = found.situations if draft.preview else found.accepted().situations
    bears = lists.bears_by_shape(len(texts))
    view = ListView(texts, found.notes + font_notes(title, texts if bears else []), bears.get(draft.shape, 0))
    if draft.preview:
        offers = [OfferView(*offer) for offer in found.offers]
        view = replace(view, problem=found.problem, offers=offers, shapes=bears)
    return replies.json(view)


def font_notes(title: str, texts: list[str]) -> list[str]:
    """Said early, since a list can't change once it is on paper. Ordinary Spanish never loads the fonts."""
    if _SURELY_DRAWABLE.fullmatch(words := title + "".join(texts)):
        return []

    from bingo.press.sheets.fonts import undrawable_note

    return [note] if (note := undrawable_note(words)) else []

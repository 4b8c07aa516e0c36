"""/api/lists, to try a list before a game takes it."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from bingo import limits
from bingo.common.shapes import SHAPES, ShapeName
from bingo.common.text import bounded, clean
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.games.service import lists
from bingo.games.service.settings import MAX_TITLE
from bingo.http.request import Request, Schema
from bingo.http.routing import Api, Routes
from bingo.lists.columns import MAX_COLUMNS
from bingo.lists.reader import Preview

route = Routes()


class DraftList(Schema, frozen=True):
    title: str = ""
    situations: str | list[str] | None = None
    shape: ShapeName = "3x4"
    preview: bool = False
    columns: Annotated[list[int], Meta(max_length=MAX_COLUMNS)] | None = None


class OfferView(Schema, frozen=True):
    label: str
    situations: str
    column: int | UnsetType = UNSET  # If the offer is one column alone.


class ColumnView(Schema, frozen=True):
    number: int
    heading: str | None
    first_cells: list[str]
    chosen: bool


class FileView(Schema, frozen=True):
    text: str
    notes: list[str]


class ListView(Schema, frozen=True):
    situations: list[str]
    notes: list[str]
    bears: int
    # Each of these is for a preview only.
    problem: str | UnsetType | None = UNSET
    offers: list[OfferView] | UnsetType = UNSET
    shapes: dict[ShapeName, int] | UnsetType = UNSET
    columns: list[ColumnView] | UnsetType = UNSET
    file: FileView | UnsetType = UNSET


@route("POST", "/api/lists", Api("lists.try_list", DraftList, ListView), lane="setup", limit=limits.LISTS)
def try_list(request: Request) -> ListView:
    """Read a pasted list as a new game would, and say how many cards it `bears`. Nothing is stored.

    With `preview`, a list that a game would refuse is read too: the reply has its `problem`, `offers` of
    other ways to take it, a table's `columns`, and how many cards it bears in each of the `shapes` it fits.
    """
    draft = request.body(DraftList)
    title = clean(bounded(draft.title, "El título", most=MAX_TITLE))
    found = lists.preview(request.ctx, draft.situations, SHAPES[draft.shape], draft.columns)
    if draft.preview:
        return _previewed(found, draft.shape, title)
    found.accepted()
    view = _previewed(found, draft.shape, title)
    return ListView(view.situations, view.notes, view.bears)


@route(
    "POST",
    "/api/lists/file",
    Api("lists.try_file", bytes, ListView, query=("shape",)),
    lane="render",
    limit=limits.LIST_FILES,
    body_bytes=LIMITS.list_file_bytes,
)
def try_file(request: Request) -> ListView:
    """Preview the list in a text file or an .xlsx workbook. `file` has it as text to edit and send again."""
    from bingo.lists import files  # Only this route needs its libraries.

    shape = next((each for each in SHAPES.values() if each.name == request.args.get("shape", "3x4")), None)
    if shape is None:
        raise Refusal("invalid", f"El parámetro «shape» tiene que ser uno de estos: {', '.join(SHAPES)}.")
    opened = files.open_file(request.get_data())
    found = lists.preview(request.ctx, opened.text, shape)
    view = _previewed(found, shape.name)
    return replace(
        view, notes=opened.notes + view.notes, file=FileView(*files.editable(opened, found, shape))
    )


def _previewed(found: Preview, shape: ShapeName, title: str = "") -> ListView:
    bears = lists.bears_by_shape(len(found.situations))
    return ListView(
        found.situations,
        found.notes + lists.font_notes(title, found.situations if bears else []),
        bears.get(shape, 0),
        problem=found.problem,
        offers=[OfferView(label, text, column or UNSET) for label, text, column in found.offers],
        shapes=bears,
        columns=[ColumnView(*column) for column in found.columns],
    )

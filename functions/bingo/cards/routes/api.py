"""/api/cards"""

from typing import Annotated

from msgspec import Meta, ValidationError, convert
from msgspec.structs import replace

from bingo import limits
from bingo.cards import service
from bingo.cards.model import (
    Card,
    authorised_card,
    card_required,
    card_secret,
    find_card,
    find_live_card,
    owned_card,
)
from bingo.cards.new_key import replace_key
from bingo.cards.rules.card import Mark
from bingo.cards.rules.edits import LONGEST_ID
from bingo.cards.views import CardView
from bingo.common.new_keys import RequestId
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.groups.service import seats
from bingo.http.request import Request, Schema
from bingo.http.routing import Api, Routes

route = Routes()
EditId = Annotated[str, Meta(min_length=1, max_length=LONGEST_ID)]
Trails = dict[str, Annotated[list[EditId], Meta(min_length=1, max_length=LIMITS.trail_length)]]


class NewCard(Schema, frozen=True):
    cells: list[str | None] | None = None


class Marking(Schema, frozen=True):
    marks: dict[str, Mark]
    trails: Trails | None = None


class Bingo(Schema, frozen=True):
    marks: list[Mark] | None = None
    nick: str | None = None
    trails: Trails | None = None
    changes: dict[str, Mark] | None = None
    feminine: bool | None = None


class Forgetting(Schema, frozen=True):
    trails: Trails | None = None


class KeyRequest(Schema, frozen=True):
    request_id: RequestId


class CardKey(Schema, frozen=True):
    secret: str


@route("POST", "/api/cards", Api("cards.issue", NewCard, CardView, 201), limit=limits.CARDS)
def issue(request: Request) -> CardView:
    """Issue a card, or register one that a browser dealt. Only this reply has its `secret`."""
    cells = service.lay_out(request.ctx, request.body(NewCard).cells)
    card = service.issue(request.ctx, cells)
    return replace(CardView.of(card), secret=card_secret(request.ctx, card))


@route(
    "GET", "/api/cards/<id:card_id>", Api("cards.read", gives=CardView, secret="optional", query=("expired",))
)
def read(request: Request, card_id: str) -> CardView:
    """Read a card. Its secret adds what only the owner may see, and with `expired=true` an expired card."""
    takes_expired = request.secret is not None and request.args.get("expired") == "true"
    card = card_required((find_card if takes_expired else find_live_card)(request.ctx, card_id))
    if request.secret is None:
        return CardView.of(card)
    return CardView.in_full(request.ctx, authorised_card(request.ctx, card, request.secret))


@route(
    "PATCH",
    "/api/cards/<id:card_id>",
    Api("cards.mark", Marking, CardView, secret="required", refuses=("expired",)),
    limit=limits.CARD_CHANGES,
)
def mark(request: Request, card_id: str) -> CardView:
    """Change the marks of the cells named, and leave the others."""
    card = owned_card(request.ctx, card_id, request.secret)
    form = request.body(Marking)
    card = service.mark(request.ctx, card, _by_cell(card, form.marks, "marks"), form.trails or {})
    return CardView.for_owner(card, with_edits=form.trails is not None)


@route(
    "POST",
    "/api/cards/<id:card_id>/complete",
    Api("cards.complete", Bingo, CardView, secret="required", refuses=("not_complete", "expired")),
    limit=limits.CARD_CHANGES,
)
def complete(request: Request, card_id: str) -> CardView:
    """Sing bingo. On a completed card it changes only `nick` and `feminine`."""
    card = owned_card(request.ctx, card_id, request.secret)
    bingo = request.body(Bingo)
    changed = None if bingo.changes is None else _by_cell(card, bingo.changes, "changes")
    card = service.complete(
        request.ctx, card, bingo.marks, changed, bingo.nick, bingo.feminine, bingo.trails or {}
    )
    view = CardView.for_owner(card, with_edits=bingo.trails is not None)
    return view.with_seat(seats.membership(request.ctx, card))


@route(
    "DELETE",
    "/api/cards/<id:card_id>",
    Api(
        "cards.discard",
        status=204,
        secret="required",
        refuses=("card_completed", "stale"),
        query=("revision",),
    ),
    limit=limits.CARD_CHANGES,
)
def discard(request: Request, card_id: str) -> None:
    """Discard a card that has no bingo. With `revision`, only if it is still at that one."""
    if card := find_card(request.ctx, card_id):
        authorised_card(request.ctx, card, request.secret)
        service.discard(request.ctx, card, _revision(request))


@route(
    "POST",
    "/api/cards/<id:card_id>/forget",
    Api("cards.forget", Forgetting, status=204, secret="required"),
    limit=limits.CARD_CHANGES,
)
def forget(request: Request, card_id: str) -> None:
    """Remove the nick, `feminine`, the email link and the group membership. A diploma still verifies."""
    card = owned_card(request.ctx, card_id, request.secret)
    trails = request.body(Forgetting).trails
    service.forget(request.ctx, card, trails or {})


@route(
    "POST",
    "/api/cards/<id:card_id>/key",
    Api("cards.replace_key", KeyRequest, CardKey, secret="required"),
    limit=limits.NEW_KEYS,
)
def new_key(request: Request, card_id: str) -> CardKey:
    """Replace the secret, and unlink the email. A repeat with the same `requestId` gets the same one."""
    card = replace_key(request.ctx, card_id, request.secret, request.body(KeyRequest).request_id)
    return CardKey(card_secret(request.ctx, card))


def _by_cell(card: Card, marks: dict[str, Mark], field: str) -> dict[int, Mark]:
    if not marks.keys() <= set(map(str, range(len(card.cells)))):
        raise Refusal("invalid", f"Las casillas de «{field}» se numeran del 0 al {len(card.cells) - 1}.")
    return {int(number): mark for number, mark in marks.items()}


def _revision(request: Request) -> int | None:
    try:
        return convert(request.args["revision"], int, strict=False) if "revision" in request.args else None
    except ValidationError:
        raise Refusal("invalid", "El parámetro «revision» tiene que ser un número entero.") from None

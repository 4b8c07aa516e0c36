"""/api/cards"""

from datetime import datetime
from typing import Annotated, Self

from msgspec import UNSET, Meta, UnsetType, ValidationError, convert
from msgspec.structs import replace
from werkzeug import Response

from bingo.errors import Refusal
from bingo.features import card_record, cards, limits
from bingo.features.card_record import Card, Cell, Event
from bingo.features.groups import seats
from bingo.features.groups.records import Group, Seat
from bingo.rules.card import Mark
from bingo.rules.edits import LONGEST_ID
from bingo.web import replies
from bingo.web.call import Call, Schema
from bingo.web.routing import Api, Routes

route = Routes()
EditId = Annotated[str, Meta(min_length=1, max_length=LONGEST_ID)]
LONGEST_TRAIL = 50
Trails = dict[str, Annotated[list[EditId], Meta(min_length=1, max_length=LONGEST_TRAIL)]]


class NewCard(Schema, frozen=True):
    cells: list[str | None] | None = None


class Marking(Schema, frozen=True):
    marks: dict[str, Mark]
    trails: Trails | None = None


class Bingo(Schema, frozen=True):
    marks: list[Mark] | None = None
    nick: str | None = None
    trails: Trails | None = None


class Forgetting(Schema, frozen=True):
    trails: Trails | None = None


class OwnGroup(Schema, frozen=True):
    id: str
    name: str
    alias: str
    race: int = 1
    card_race: int = 1
    race_won: bool = False
    annulled: bool = False

    @classmethod
    def of(cls, group: Group, seat: Seat) -> Self:
        return cls(
            group.id, group.name, seat.alias, group.race, seat.race, group.won_at is not None, seat.annulled
        )


class CardView(Schema, frozen=True):
    id: str
    created_at: datetime
    expires_at: datetime | None
    completed_at: datetime | None
    nick: str | None
    honorific: str | None
    sung_marks: list[Mark] | None
    cells: list[Cell | None]
    marks: list[Mark]
    # Each of these is in some replies only.
    event: Event | UnsetType = UNSET
    secret: str | UnsetType = UNSET
    group_winner: bool | UnsetType = UNSET
    group: OwnGroup | UnsetType | None = UNSET
    has_email: bool | UnsetType = UNSET
    shape: str | UnsetType = UNSET
    revision: int | UnsetType = UNSET
    edits: dict[str, str] | UnsetType = UNSET

    @classmethod
    def of(cls, card: Card) -> Self:
        """What anyone who knows the id may see."""
        return cls(
            id=card.id,
            created_at=card.created_at,
            expires_at=card.expires_at,
            completed_at=card.completed_at,
            nick=card.nick,
            honorific=card.honorific,
            sung_marks=card.sung_marks,
            cells=card.cells,
            marks=card.marks,
            event=card.event or UNSET,
            shape=card.shape if card.event else UNSET,
        )

    @classmethod
    def for_owner(cls, card: Card, *, with_edits: bool) -> Self:
        return replace(cls.of(card), revision=card.revision, edits=card.edits if with_edits else UNSET)

    def with_seat(self, member: seats.Membership | None) -> Self:
        return replace(
            self, group=member and OwnGroup.of(*member), group_winner=bool(member and member.seat.won)
        )


@route("POST", "/api/cards", Api(NewCard, CardView, 201))
def issue(call: Call) -> Response:
    """Issue a card, or register one that a browser dealt. Only this reply has its `secret`."""
    cells = cards.lay_out(call.ctx, call.body(NewCard).cells)
    limits.spend(call.ctx, limits.CARDS, call.address)
    card = cards.issue(call.ctx, cells)
    return replies.json(replace(CardView.of(card), secret=card_record.secret_of(call.ctx, card)), 201)


@route("GET", "/api/cards/<id:card_id>", Api(gives=CardView, secret="optional"))
def read(call: Call, card_id: str) -> Response:
    """Read a card. With its secret, also `group`, `groupWinner`, `hasEmail`, `revision` and `edits`."""
    card = card_record.required(card_record.find_live(call.ctx, card_id))
    if call.secret is None:
        return replies.json(CardView.of(card))
    card_record.authorised(call.ctx, card, call.secret)
    view = CardView.for_owner(card, with_edits=True).with_seat(seats.membership(call.ctx, card))
    return replies.json(replace(view, has_email=card.mailbox is not None))


@route("PATCH", "/api/cards/<id:card_id>", Api(Marking, CardView, secret="required", refuses=("expired",)))
def mark(call: Call, card_id: str) -> Response:
    """Change the marks of the cells named, and leave the others."""
    card = card_record.owned(call.ctx, card_id, call.secret)
    form = call.body(Marking)
    if not form.marks.keys() <= set(map(str, range(len(card.cells)))):
        raise Refusal("invalid", f"Las casillas de «marks» se numeran del 0 al {len(card.cells) - 1}.")
    changed = {int(number): mark for number, mark in form.marks.items()}
    card = cards.mark(call.ctx, card, changed, trails=form.trails or {})
    return replies.json(CardView.for_owner(card, with_edits=form.trails is not None))


@route(
    "POST",
    "/api/cards/<id:card_id>/complete",
    Api(Bingo, CardView, secret="required", refuses=("not_complete", "expired")),
)
def complete(call: Call, card_id: str) -> Response:
    """Sing bingo. On a completed card it changes only the nick."""
    card = card_record.owned(call.ctx, card_id, call.secret)
    bingo = call.body(Bingo)
    card = cards.complete(call.ctx, card, bingo.marks, bingo.nick, trails=bingo.trails or {})
    view = CardView.for_owner(card, with_edits=bingo.trails is not None)
    return replies.json(view.with_seat(seats.membership(call.ctx, card)))


@route(
    "DELETE",
    "/api/cards/<id:card_id>",
    Api(status=204, secret="required", refuses=("card_completed", "stale"), query=("revision",)),
)
def discard(call: Call, card_id: str) -> Response:
    """Discard a card that has no bingo. With `revision`, only if it is still at that one."""
    if card := card_record.find(call.ctx, card_id):
        card_record.authorised(call.ctx, card, call.secret)
        cards.discard(call.ctx, card, revision=_revision(call))
    return replies.empty()


@route("POST", "/api/cards/<id:card_id>/forget", Api(Forgetting, status=204, secret="required"))
def forget(call: Call, card_id: str) -> Response:
    """Remove the nick, the email link and the group membership. A diploma still verifies."""
    card = card_record.owned(call.ctx, card_id, call.secret)
    trails = call.body(Forgetting).trails if call.is_json else None
    cards.forget(call.ctx, card, trails=trails or {})
    return replies.empty()


def _revision(call: Call) -> int | None:
    try:
        return convert(call.args["revision"], int, strict=False) if "revision" in call.args else None
    except ValidationError:
        raise Refusal("invalid", "El parámetro «revision» tiene que ser un número entero.") from None

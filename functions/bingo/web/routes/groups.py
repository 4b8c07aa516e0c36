"""/api/groups"""

from datetime import datetime
from typing import Annotated, Literal, Self

from msgspec import Meta
from werkzeug import Response

from bingo.errors import Refusal
from bingo.features import card_record, limits
from bingo.features.card_record import Card
from bingo.features.groups import admission, closing, founding, members, presiding, rules
from bingo.features.groups.records import Board, Group, Seat, find_board, live_board
from bingo.rules.aliases import read_alias
from bingo.rules.ids import read_id
from bingo.rules.keys import same_secret
from bingo.rules.passwords import read_password
from bingo.rules.text import typed_text
from bingo.web import polling, replies
from bingo.web.call import Call, Schema
from bingo.web.routing import Api, Routes

route = Routes()
JoinPolicy = Literal["open", "password"]
_CANNOT_SIT = ("card_completed", "already_in_group", "expired")


class FromCard(Schema, frozen=True):
    """Read first and alone, since the secret is checked before the rest of the input."""

    card_id: str


class NewGroup(FromCard, frozen=True):
    name: str
    join_policy: JoinPolicy
    public_board: bool
    alias: str
    password: str | None = None


class OldCard(FromCard, frozen=True):
    secret: str


class Joining(FromCard, frozen=True):
    alias: str | None = None  # Only a `member` may leave it out.
    password: str | None = None
    replaces: OldCard | None = None
    member: bool = False
    leaves: str | None = None


class NewPassword(Schema, frozen=True):
    password: str | None


class NextRace(Schema, frozen=True):
    race: int


class Annulment(Schema, frozen=True):
    won_at: Annotated[datetime, Meta(tz=True)]


class GroupView(Schema, frozen=True):
    id: str
    name: str
    join_policy: JoinPolicy
    public_board: bool
    member_count: int
    race: int = 1
    race_won: bool = False

    @classmethod
    def of(cls, board: Board) -> Self:
        group = board.group
        return cls(
            id=group.id,
            name=group.name,
            join_policy=_policy(group),
            public_board=group.public_board,
            member_count=len(board.members),
            race=group.race,
            race_won=group.won_at is not None,
        )


class Member(Schema, frozen=True):
    card_id: str
    alias: str
    marked: int
    lines: int
    completed_at: datetime | None
    shown_as: str = ""
    race: int = 1
    expires_at: datetime | None = None
    annulled: bool = False
    races_won: tuple[int, ...] = ()
    place: int | None = None

    @classmethod
    def of(cls, seat: Seat, board: Board) -> Self:
        return cls(
            card_id=seat.card_id,
            alias=seat.alias,
            marked=seat.marked,
            lines=seat.lines,
            completed_at=seat.completed_at,
            shown_as=board.shown_as[seat.card_id],
            race=seat.race,
            expires_at=seat.expires_at,
            annulled=seat.annulled,
            races_won=seat.races_won,
            place=board.places.get(seat.card_id),
        )


class Standings(Schema, frozen=True):
    winner_card_id: str | None
    won_at: datetime | None
    owner_card_id: str
    members: list[Member]
    race: int = 1
    winner_alias: str | None = None
    anyone_may_start_at: datetime | None = None
    heir_card_id: str | None = None
    join_policy: JoinPolicy = "open"

    @classmethod
    def of(cls, board: Board) -> Self:
        winner, champion = board.winner, board.champion
        return cls(
            winner_card_id=winner.card_id if winner else None,
            won_at=board.group.won_at,
            owner_card_id=board.owner.card_id,
            members=[Member.of(seat, board) for seat in board.standings],
            race=board.group.race,
            winner_alias=board.shown_as[champion.card_id] if champion else None,
            anyone_may_start_at=rules.anyone_may_start_at(board.group),
            heir_card_id=next((seat.card_id for seat in board.members[1:2]), None),
            join_policy=_policy(board.group),
        )


class Whereabouts(Schema, frozen=True):
    state: members.SeatState
    card_id: str | None


@route("POST", "/api/groups", Api(NewGroup, GroupView, 201, "required", ("name_taken", *_CANNOT_SIT)))
def create(call: Call) -> Response:
    """Create a group, which the card joins. The secret is that of `cardId`."""
    card = _proved(call, call.body(FromCard).card_id, call.secret)
    form = call.body(NewGroup)
    name, alias = typed_text(form.name, "El nombre del grupo", most=40), read_alias(form.alias)
    password = read_password(form.password or "") if form.join_policy == "password" else None
    limits.spend(call.ctx, limits.GROUPS, call.address)
    try:
        board = founding.found(
            call.ctx, card, alias, name=name, password=password, public_board=form.public_board
        )
    except Refusal as refusal:
        if refusal.code == "name_taken":
            limits.refund(call.ctx, limits.GROUPS, call.address)
        raise
    return replies.json(GroupView.of(board), 201)


@route("GET", "/api/groups/<id:group_id>", Api(gives=GroupView, polled=True))
def read(call: Call, group_id: str) -> Response:
    """What anyone with the link may know of a group."""
    return polling.json(call, GroupView.of(closing.visit(call.ctx, group_id)))


@route("PATCH", "/api/groups/<id:group_id>", Api(NewPassword, GroupView, secret="required", query=("card",)))
def set_password(call: Call, group_id: str) -> Response:
    """Set a new password, or open the group with null. The owner's id goes in `card`. Members stay."""
    board, card = live_board(call.ctx, group_id), _asker(call)
    typed = call.body(NewPassword).password
    password = None if typed is None else read_password(typed)
    return replies.json(GroupView.of(presiding.set_password(call.ctx, board, card, password)))


@route(
    "POST",
    "/api/groups/<id:group_id>/members",
    Api(Joining, GroupView, secret="required", refuses=("wrong_password", "group_full", *_CANNOT_SIT)),
)
def join(call: Call, group_id: str) -> Response:
    """Join, or change a member's alias. With `replaces`, take that member's seat with no password."""
    board = live_board(call.ctx, group_id)
    card = _proved(call, call.body(FromCard).card_id, call.secret)
    form = call.body(Joining)
    if form.alias is None and not form.member:
        raise Refusal("invalid", "Falta el campo «alias».")
    board = members.join(
        call.ctx,
        board,
        card,
        form.alias,
        _owned(call, form.replaces.card_id, form.replaces.secret) if form.replaces else None,
        knock=admission.Knock(form.password, call.address),
        member=form.member or form.replaces is not None,
        leaves=read_id(form.leaves or ""),
    )
    return replies.json(GroupView.of(board))


@route("GET", "/api/groups/<id:group_id>/members/<id:card_id>", Api(gives=Whereabouts, secret="required"))
def whereabouts(call: Call, group_id: str, card_id: str) -> Response:
    """What has become of a card's seat, and which card holds it."""
    board = live_board(call.ctx, group_id)
    return replies.json(Whereabouts(*members.whereabouts(call.ctx, board, card_id, call.secret)))


@route(
    "GET",
    "/api/groups/<id:group_id>/standings",
    Api(gives=Standings, secret="optional", refuses=("members_only",), query=("card",), polled=True),
)
def standings(call: Call, group_id: str) -> Response:
    """The board, best first. A members-only one needs a member's id in `card`, and its secret."""
    board = closing.visit(call.ctx, group_id)
    if not board.group.public_board:
        card = _owned(call, call.args.get("card", ""), call.secret)
        if not (card and board.seat_of(card.id)):
            raise Refusal("members_only", "El marcador de este grupo solo lo ven sus miembros.")
    elif call.secret is not None:
        _asker(call)
    return polling.json(call, Standings.of(board))


@route(
    "POST",
    "/api/groups/<id:group_id>/races",
    Api(NextRace, Standings, 201, "required", ("stale",), query=("card",)),
)
def start_race(call: Call, group_id: str) -> Response:
    """Start the race after `race`: the owner at any time, any member seven days after the win."""
    board, card = live_board(call.ctx, group_id), _asker(call)
    return replies.json(
        Standings.of(presiding.start_race(call.ctx, board, card, call.body(NextRace).race)), 201
    )


@route(
    "POST", "/api/groups/<id:group_id>/annul", Api(Annulment, Standings, secret="required", query=("card",))
)
def annul(call: Call, group_id: str) -> Response:
    """Annul the win of `wonAt`, which passes to the next bingo. The owner's id goes in `card`."""
    board, card = live_board(call.ctx, group_id), _asker(call)
    return replies.json(Standings.of(presiding.annul(call.ctx, board, card, call.body(Annulment).won_at)))


@route(
    "DELETE",
    "/api/groups/<id:group_id>/members/<id:card_id>",
    Api(status=204, secret="required", query=("card",)),
)
def leave(call: Call, group_id: str, card_id: str) -> Response:
    """Leave. With the owner's id in `card`, and its secret, remove a member."""
    if (board := find_board(call.ctx, group_id)) is None:
        closing.close_if_empty(call.ctx, group_id)
    elif (asker := _asker(call, card_id)).id == card_id:
        members.leave(call.ctx, board, card_id)
    else:
        presiding.remove(call.ctx, board, asker, card_id)
    return replies.empty()


@route("DELETE", "/api/groups/<id:group_id>", Api(status=204, secret="required", query=("card",)))
def close(call: Call, group_id: str) -> Response:
    """Close a group, with the owner's id in `card`. Cards and diplomas stay."""
    if find_board(call.ctx, group_id):
        closing.close(call.ctx, group_id, by=_asker(call))
    else:
        closing.close_if_empty(call.ctx, group_id)  # Finishes a closing that was cut short.
    return replies.empty()


def _policy(group: Group) -> JoinPolicy:
    return "password" if group.password_hash else "open"


def _owned(call: Call, typed_id: str, secret: str | None) -> Card | None:
    card_id = read_id(typed_id)
    card = card_record.find(call.ctx, card_id) if card_id else None
    return card if card and same_secret(secret, card_record.secret_of(call.ctx, card)) else None


def _proved(call: Call, typed_id: str, secret: str | None) -> Card:
    if (card := _owned(call, typed_id, secret)) is None:
        raise card_record.unproved()
    return card


def _asker(call: Call, default_id: str = "") -> Card:
    return _proved(call, call.args.get("card", default_id), call.secret)

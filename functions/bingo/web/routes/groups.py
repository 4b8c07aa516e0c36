"""/api/groups"""

from datetime import datetime
from typing import Literal, Self

from werkzeug import Response

from bingo.errors import Refusal
from bingo.features import card_record, limits
from bingo.features.card_record import Card
from bingo.features.groups import closing, members
from bingo.features.groups.records import Board, find_board, live_board
from bingo.rules.ids import read_id
from bingo.rules.keys import same_secret
from bingo.rules.passwords import read_password
from bingo.rules.text import typed_text
from bingo.web import replies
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
    alias: str
    password: str | None = None
    replaces: OldCard | None = None


class GroupView(Schema, frozen=True):
    id: str
    name: str
    join_policy: JoinPolicy
    public_board: bool
    member_count: int

    @classmethod
    def of(cls, board: Board) -> Self:
        group = board.group
        policy: JoinPolicy = "password" if group.password_hash else "open"
        return cls(group.id, group.name, policy, group.public_board, len(board.members))


class Member(Schema, frozen=True):
    card_id: str
    alias: str
    marked: int
    lines: int
    completed_at: datetime | None


class Standings(Schema, frozen=True):
    winner_card_id: str | None
    won_at: datetime | None
    owner_card_id: str
    members: list[Member]


@route("POST", "/api/groups", Api(NewGroup, GroupView, 201, "required", ("name_taken", *_CANNOT_SIT)))
def create(call: Call) -> Response:
    """Create a group, which the card joins. The secret is that of `cardId`."""
    card = _proved(call, call.body(FromCard).card_id, call.secret)
    form = call.body(NewGroup)
    name, alias = typed_text(form.name, "El nombre del grupo", most=40), _alias(form.alias)
    password = read_password(form.password or "") if form.join_policy == "password" else None
    limits.spend(call.ctx, limits.GROUPS, call.address)
    board = members.found(call.ctx, card, alias, name=name, password=password, public_board=form.public_board)
    return replies.json(GroupView.of(board), 201)


@route("GET", "/api/groups/<id:group_id>", Api(gives=GroupView))
def read(call: Call, group_id: str) -> Response:
    """What anyone with the link may know of a group."""
    return replies.json(GroupView.of(live_board(call.ctx, group_id)))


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
    old_card = None
    if board.seat_of(card.id):
        pass  # A member has been admitted already.
    elif form.replaces:
        old_card = _proved(call, form.replaces.card_id, form.replaces.secret)
    else:
        members.check_password(call.ctx, board.group, form.password, call.address)
    return replies.json(GroupView.of(members.join(call.ctx, board, card, _alias(form.alias), old_card)))


@route(
    "GET",
    "/api/groups/<id:group_id>/standings",
    Api(gives=Standings, secret="optional", refuses=("members_only",), query=("card",)),
)
def standings(call: Call, group_id: str) -> Response:
    """The board, best first. A members-only one needs a member's id in `card`, and its secret."""
    board = live_board(call.ctx, group_id)
    if not board.group.public_board:
        card = _owned(call, call.args.get("card", ""), call.secret)
        if not (card and board.seat_of(card.id)):
            raise Refusal("members_only", "El marcador de este grupo solo lo ven sus miembros.")
    elif call.secret is not None:
        _proved(call, call.args.get("card", ""), call.secret)
    rows = [
        Member(each.card_id, each.alias, each.marked, each.lines, each.completed_at)
        for each in board.standings
    ]
    winner = board.winner.card_id if board.winner else None
    return replies.json(Standings(winner, board.group.won_at, board.owner.card_id, rows))


@route(
    "DELETE",
    "/api/groups/<id:group_id>/members/<id:card_id>",
    Api(status=204, secret="required", query=("card",)),
)
def leave(call: Call, group_id: str, card_id: str) -> Response:
    """Leave. With the owner's id in `card`, and its secret, remove a member."""
    if board := find_board(call.ctx, group_id):
        asker = _proved(call, call.args.get("card", card_id), call.secret)
        if asker.id != card_id:
            _require_owner(board, asker)
        members.leave(call.ctx, board, card_id)
    else:
        closing.close_if_empty(call.ctx, group_id)
    return replies.empty()


@route("DELETE", "/api/groups/<id:group_id>", Api(status=204, secret="required", query=("card",)))
def close(call: Call, group_id: str) -> Response:
    """Close a group, with the owner's id in `card`. Cards and diplomas stay."""
    if board := find_board(call.ctx, group_id):
        _require_owner(board, _proved(call, call.args.get("card", ""), call.secret))
        closing.close(call.ctx, group_id)
    else:
        closing.close_if_empty(call.ctx, group_id)  # Finishes a closing that was cut short.
    return replies.empty()


def _alias(typed: str) -> str:
    return typed_text(typed, "El alias", most=32)


def _owned(call: Call, typed_id: str, secret: str | None) -> Card | None:
    card_id = read_id(typed_id)
    card = card_record.find(call.ctx, card_id) if card_id else None
    return card if card and same_secret(secret, card_record.secret_of(call.ctx, card)) else None


def _proved(call: Call, typed_id: str, secret: str | None) -> Card:
    """An unknown card gets the same answer as a wrong secret."""
    if (card := _owned(call, typed_id, secret)) is None:
        raise Refusal("forbidden", "Ese cartón no consta, o la clave no es la suya.")
    return card


def _require_owner(board: Board, card: Card) -> None:
    if board.owner.card_id != card.id:
        raise Refusal("forbidden", "Eso solo puede hacerlo quien preside el grupo.")

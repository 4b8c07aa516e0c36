"""Joining a group and leaving it, and the owner's dealings with its members."""

from typing import Annotated

from msgspec import Meta

from bingo import limits
from bingo.cards.model import proved_card
from bingo.common.ids import is_member_id, read_id
from bingo.definitions import LIMITS
from bingo.errors import Refusal, unless_gone
from bingo.groups.model.board import find_live_group, live_group
from bingo.groups.routes.asking import CANNOT_SIT, GROUP, FromCard, asker, password_lane, proved
from bingo.groups.service import closing, joining, leaving, owner_actions, seats
from bingo.groups.service.admission import JoinAttempt
from bingo.groups.views import FoundMembers, GroupView, Member, SeatStatus
from bingo.http.request import Request, Schema
from bingo.http.routing import Api, Routes

route = Routes()


class OldCard(FromCard, frozen=True):
    secret: str


class Joining(FromCard, frozen=True):
    alias: str | None = None  # Only a `member` may leave it out.
    password: str | None = None
    replaces: OldCard | None = None
    member: bool = False
    leaves: str | None = None


class Removal(Schema, frozen=True):
    member_ids: Annotated[list[str], Meta(min_length=1, max_length=LIMITS.removed_at_once)]


@route(
    "POST",
    f"{GROUP}/members",
    Api(
        "groups.join",
        Joining,
        GroupView,
        secret="required",
        refuses=("wrong_password", "group_full", *CANNOT_SIT),
    ),
    lane=password_lane,
    limit=limits.JOINS,
)
def join(request: Request, group_id: str) -> GroupView:
    """Join, or change a member's alias. With `replaces`, take that member's seat with no password."""
    group = live_group(request.ctx, group_id)
    card = proved(request, request.body(FromCard).card_id)
    form = request.body(Joining)
    if form.alias is None and not form.member:
        raise Refusal("invalid", "Falta el campo «alias».")
    joined = joining.join(
        request.ctx,
        group,
        card,
        JoinAttempt(form.password, request.address, card.id),
        alias=form.alias,
        replaces=proved_card(request.ctx, old.card_id, old.secret) if (old := form.replaces) else None,
        is_member=form.member or form.replaces is not None,
        leaves=read_id(form.leaves or ""),
    )
    return GroupView.of(*joined)


@route(
    "GET",
    f"{GROUP}/members/<id:card_id>",
    Api("groups.whereabouts", gives=SeatStatus, secret="required"),
    limit=limits.GROUP_READS,
)
def seat_status(request: Request, group_id: str, card_id: str) -> SeatStatus:
    """What has become of a card's seat, and which card holds it."""
    live_group(request.ctx, group_id)
    return SeatStatus(*leaving.seat_status(request.ctx, group_id, card_id, request.secret, request.address))


@route(
    "DELETE",
    f"{GROUP}/members/<member:card_id>",
    Api("groups.leave", status=204, secret="required", query=("card",)),
    limit=limits.GROUP_CHANGES,
)
def leave(request: Request, group_id: str, card_id: str) -> None:
    """Leave, or with the owner's id in `card`, remove a member. The path takes a `memberId` too."""
    ctx = request.ctx
    if find_live_group(ctx, group_id) is None:
        closing.close_if_empty(ctx, group_id)
        return
    card = asker(request, card_id)
    own = seats.seat_in(ctx, group_id, card)
    if card_id in (card.id, own and own.member_id):
        leaving.unseat(ctx, group_id, [own.member_id] if own else [])
    elif is_member_id(card_id):
        owner_actions.remove(ctx, group_id, card, [card_id])
    else:
        with unless_gone():
            seat = leaving.seat_from(ctx, group_id, card_id, request.address)
            owner_actions.remove(ctx, group_id, card, [seat.member_id] if seat else [])


@route(
    "GET",
    f"{GROUP}/members",
    Api("groups.find_members", gives=FoundMembers, secret="required", query=("card", "alias")),
    limit=limits.GROUP_READS,
)
def find(request: Request, group_id: str) -> FoundMembers:
    """The members whose aliases contain `alias`, the newest first. The owner's id goes in `card`."""
    live_group(request.ctx, group_id)
    alias = request.args.get("alias", "")
    board, rows = owner_actions.find(request.ctx, group_id, asker(request), alias, request.address)
    listed = rows[: LIMITS.removed_at_once]
    return FoundMembers(
        len(rows), [Member.of(row, board.group.race, board.owner.member_id, None) for row in listed]
    )


@route(
    "POST",
    f"{GROUP}/removals",
    Api("groups.remove_members", Removal, status=204, secret="required", query=("card",)),
    lane="setup",
    limit=limits.GROUP_CHANGES,
)
def remove(request: Request, group_id: str) -> None:
    """Remove many members. Any who have gone already are passed over. The owner's id goes in `card`."""
    live_group(request.ctx, group_id)
    card, member_ids = asker(request), request.body(Removal).member_ids
    if not all(map(is_member_id, member_ids)):
        raise Refusal("invalid", "En «memberIds» hay algo que no es el identificador de un miembro.")
    owner_actions.remove(request.ctx, group_id, card, member_ids)

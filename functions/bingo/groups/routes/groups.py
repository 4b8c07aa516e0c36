"""Founding a group, changing it and closing it."""

from msgspec import UNSET, UnsetType

from bingo import limits
from bingo.common.names import read_name
from bingo.errors import Refusal
from bingo.groups.model.board import find_live_group, live_group
from bingo.groups.routes.asking import CANNOT_SIT, GROUP, FromCard, asker, password_lane, proved
from bingo.groups.rules.aliases import read_alias
from bingo.groups.rules.passwords import read_password
from bingo.groups.service import closing, founding, overviews, owner_actions
from bingo.groups.views import GroupView, JoinPolicy
from bingo.http.request import Request, Schema
from bingo.http.routing import POLLED, Api, Routes

route = Routes()


class NewGroup(FromCard, frozen=True):
    name: str
    join_policy: JoinPolicy
    alias: str
    public_board: bool = False
    password: str | None = None


class GroupChange(Schema, frozen=True):
    password: str | UnsetType | None = UNSET
    owner: str | UnsetType = UNSET


@route(
    "POST",
    "/api/groups",
    Api("groups.create", NewGroup, GroupView, 201, "required", ("name_taken", *CANNOT_SIT)),
    lane=password_lane,
    limit=limits.GROUPS,
)
def create(request: Request) -> GroupView:
    """Create a group, which the card joins. The secret is that of `cardId`."""
    card = proved(request, request.body(FromCard).card_id)
    form = request.body(NewGroup)
    name = read_name(request.ctx.blocked_words, form.name, "El nombre del grupo", most=40)
    alias = read_alias(request.ctx.blocked_words, form.alias)
    password = read_password(form.password or "") if form.join_policy == "password" else None
    return GroupView.of(
        *founding.found(
            request.ctx, card, alias, name=name, password=password, public_board=form.public_board
        )
    )


@route(
    "GET",
    GROUP,
    Api("groups.read", gives=GroupView, query=("approximate",)),
    caching=POLLED,
    limit=limits.GROUP_READS,
)
def read(request: Request, group_id: str) -> GroupView:
    """What anyone with the link may know of a group. With `approximate`, its size may be seconds old."""
    exact_up_to = overviews.SMALL if request.args.get("approximate") == "true" else overviews.MOST_ROWS
    group = live_group(request.ctx, group_id)
    group, overview = overviews.read(request.ctx, group, overviews.TOP, exact_up_to=exact_up_to)
    return GroupView.of(group, overview.member_count)


@route(
    "PATCH",
    GROUP,
    Api("groups.set_password", GroupChange, GroupView, secret="required", query=("card",)),
    lane=password_lane,
    limit=limits.GROUP_CHANGES,
)
def change(request: Request, group_id: str) -> GroupView:
    """Set a new password, drop it with null, or hand the group to a member. The owner's id goes in `card`."""
    live_group(request.ctx, group_id)
    card, form = asker(request), request.body(GroupChange)
    if form == GroupChange():
        raise Refusal("invalid", "Falta el campo «password» o el campo «owner».")
    password = read_password(form.password) if isinstance(form.password, str) else form.password
    group = owner_actions.change(request.ctx, group_id, card, password=password, owner_id=form.owner)
    return GroupView.of(group, overviews.for_a_change(request.ctx, group)[1].member_count)


@route(
    "DELETE",
    GROUP,
    Api("groups.close", status=204, secret="required", query=("card",)),
    lane="setup",
    limit=limits.GROUP_CHANGES,
)
def close(request: Request, group_id: str) -> None:
    """Close a group, with the owner's id in `card`. Cards and diplomas stay."""
    if find_live_group(request.ctx, group_id):
        owner_actions.close(request.ctx, group_id, asker(request))
    # This clears the seats, also those of a closing that was cut short.
    closing.close_if_empty(request.ctx, group_id)

"""A group's board, and the start and the annulment of its races."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from bingo import limits
from bingo.cards.model import Card, find_card
from bingo.errors import Refusal
from bingo.groups.model.board import live_group
from bingo.groups.model.overview import Overview, Window
from bingo.groups.model.records import Group, find_member
from bingo.groups.routes.asking import GROUP, asker, viewer
from bingo.groups.service import overviews, owner_actions, seats
from bingo.groups.service.overviews import MOST_ROWS, SMALL
from bingo.groups.views import Squares, Standings
from bingo.http.request import Request, Schema
from bingo.http.routing import POLLED, Api, Routes

route = Routes()


class NextRace(Schema, frozen=True):
    race: int


class Annulment(Schema, frozen=True):
    won_at: Annotated[datetime, Meta(tz=True)]


@route(
    "GET",
    f"{GROUP}/standings",
    Api(
        "groups.standings",
        gives=Standings,
        secret="optional",
        refuses=("members_only",),
        query=("card", "top", "offset"),
    ),
    caching=POLLED,
    limit=limits.GROUP_READS,
)
def standings(request: Request, group_id: str) -> Standings:
    """The board, best first: `top` rows from `offset`. A members-only one needs a member's id in `card`."""
    group = live_group(request.ctx, group_id)
    own = viewer(request, group)
    offset, count = _number(request, "offset", 0), min(_number(request, "top", MOST_ROWS), MOST_ROWS)
    window = overviews.window_for(offset, count)
    exact_up_to = SMALL if "top" in request.args else MOST_ROWS
    group, overview = overviews.read(request.ctx, group, window, exact_up_to=exact_up_to)
    return Standings.of(
        group, overview, overview.rows[offset - window.first :][:count], own, request.ctx.now()
    )


@route(
    "GET",
    f"{GROUP}/members/<member:member_id>/squares",
    Api("groups.squares", gives=Squares, secret="optional", refuses=("members_only",), query=("card",)),
    limit=limits.GROUP_READS,
)
def squares(request: Request, group_id: str, member_id: str) -> Squares:
    """A member's squares and marks, for whoever may see the board."""
    viewer(request, live_group(request.ctx, group_id))
    seat = find_member(request.ctx, group_id, member_id)
    if seat is None or (card := find_card(request.ctx, seat.card_id)) is None:
        raise Refusal("not_found", "Ese miembro no está en el grupo.")
    return Squares(card.cells, card.sung_marks or card.marks)


@route(
    "POST",
    f"{GROUP}/races",
    Api("groups.start_race", NextRace, Standings, 201, "required", ("stale",), query=("card",)),
    lane="setup",
    limit=limits.GROUP_CHANGES,
)
def start_race(request: Request, group_id: str) -> Standings:
    """Start the race after `race`: the owner at any time, any member from `anyoneMayStartAt`."""
    live_group(request.ctx, group_id)
    card = asker(request)
    group = owner_actions.start_race(request.ctx, group_id, card, request.body(NextRace).race)
    return _after_change(
        request, card, *overviews.for_a_change(request.ctx, group, overviews.window_for(0, MOST_ROWS))
    )


@route(
    "POST",
    f"{GROUP}/annul",
    Api("groups.annul", Annulment, Standings, secret="required", query=("card",)),
    lane="setup",
    limit=limits.GROUP_CHANGES,
)
def annul(request: Request, group_id: str) -> Standings:
    """Annul the win of `wonAt`, which passes to the next bingo. The owner's id goes in `card`."""
    live_group(request.ctx, group_id)
    card = asker(request)
    board = owner_actions.annul(request.ctx, group_id, card, request.body(Annulment).won_at, request.address)
    return _after_change(request, card, board.group, Overview.of(board, Window(0, MOST_ROWS)))


def _after_change(request: Request, card: Card, group: Group, overview: Overview) -> Standings:
    own = seats.seat_in(request.ctx, group.id, card)
    return Standings.of(group, overview, overview.rows[:MOST_ROWS], own, request.ctx.now())


def _number(request: Request, name: str, default: int) -> int:
    typed = request.args.get(name, str(default))
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 20):
        raise Refusal("invalid", f"El parámetro «{name}» tiene que ser un número entero, de 0 en adelante.")
    return int(typed)

"""What the groups' routes share: who is asking, and what they may see."""

from werkzeug.exceptions import HTTPException

from bingo.cards.model import Card, proved_card, unproved_card
from bingo.errors import Refusal
from bingo.groups.model.records import Group, Seat
from bingo.groups.service import seats
from bingo.http.request import Request, Schema
from bingo.http.routing import Lane, Routes

route = Routes()
GROUP = "/api/groups/<id:group_id>"
CANNOT_SIT = ("card_completed", "already_in_group", "expired")


class FromCard(Schema, frozen=True):
    """Read first and alone, since the secret is checked before the rest of the input."""

    card_id: str


class _WithPassword(Schema, frozen=True):
    password: str | None = None


def password_lane(request: Request) -> Lane:
    """Hashing a password is slow, so a request that has one queues apart."""
    try:
        return "passwords" if request.body(_WithPassword).password else "play"
    except (Refusal, HTTPException):
        return "play"


def proved(request: Request, typed_id: str) -> Card:
    if (card := proved_card(request.ctx, typed_id, request.secret)) is None:
        raise unproved_card()
    return card


def asker(request: Request, default_id: str = "") -> Card:
    """The card named by `?card=`, whose secret the request must have."""
    return proved(request, request.args.get("card", default_id))


def viewer(request: Request, group: Group) -> Seat | None:
    """The seat of whoever asks to see the board. It refuses those who may not."""
    if group.public_board:
        return None if request.secret is None else seats.seat_in(request.ctx, group.id, asker(request))
    card = proved_card(request.ctx, request.args.get("card", ""), request.secret)
    if (seat := seats.seat_in(request.ctx, group.id, card)) is None:
        raise Refusal("members_only", "El marcador de este grupo solo lo ven sus miembros.")
    return seat

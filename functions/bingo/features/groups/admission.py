"""Who may take a seat: a card that is free to, and knows the password."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from bingo.errors import Refusal
from bingo.features import card_record, limits
from bingo.features.card_record import Card
from bingo.features.context import Context
from bingo.features.groups import seats
from bingo.features.groups.records import (
    Group,
)
from bingo.rules.passwords import SALT_BYTES, hash_password, is_password
from bingo.store.records import delete
from bingo.store.table import Change, Conflict


class Knock(NamedTuple):
    """What someone who wants a new seat offers at the door."""

    password: str | None
    address: str


def hashed(group_id: str, password: str | None) -> bytes | None:
    return hash_password(group_id, password, secrets.token_bytes(SALT_BYTES)) if password else None


def check_password(
    ctx: Context, group: Group, typed: str | None, address: str, *, card_id: str | None = None
) -> None:
    if group.password_hash is None:
        return
    if not typed:
        raise Refusal("wrong_password", "Este grupo tiene contraseña. Pídesela a quien te invitó.")
    guessers = {
        limits.WRONG_PASSWORDS: f"{group.id}:{address}",
        limits.WRONG_PASSWORDS_FROM_CARD: f"{group.id}:{address}:{card_id}",
    }
    for limit, who in guessers.items():
        limits.require_room(ctx, limit, who)
    if not is_password(group.id, typed, group.password_hash):
        for limit, who in guessers.items():
            limits.spend(ctx, limit, who)
        raise Refusal("wrong_password", "Esa no es la contraseña del grupo. Revisa las mayúsculas.")


def door(ctx: Context, knock: Knock | None, card_id: str) -> Callable[[Group], None]:
    """Checks a group's password, and again only if it has changed."""
    passed: set[bytes | None] = set()

    def admit(group: Group) -> None:
        if knock and group.password_hash not in passed:
            check_password(ctx, group, *knock, card_id=card_id)
            passed.add(group.password_hash)

    return admit


def require_free(ctx: Context, card: Card, joining: str, leaves: str | None = None) -> list[Change]:
    """Refuse a card that can't take a seat. Returns what frees a seat that it is to give up."""
    if card.is_expired(ctx.now()):
        raise card_record.expired()
    if card.completed_at:
        raise Refusal("card_completed", "Este cartón ya tiene bingo. Para entrar hace falta uno nuevo.")
    if (current := seats.membership(ctx, card)) is None:
        return [delete(seat)] if (seat := seats.seat_of(ctx, card)) else []
    if current.group.id == joining:
        raise Conflict  # A copy of this request got in after the board was read.
    if current.group.id != leaves:
        raise Refusal("already_in_group", "Este cartón ya está en un grupo. Sal de ese primero.")
    return seats.vacating(ctx, current.seat)

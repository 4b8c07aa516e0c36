"""Founding a group, and reserving its name."""

from functools import cache

from bingo.cards.model import Card, revise_card
from bingo.context import Context, new_id
from bingo.errors import Refusal
from bingo.groups.model.records import Group, Name, Seat, name_digest, name_key, new_member_id
from bingo.groups.rules import moves
from bingo.groups.rules.passwords import is_password
from bingo.groups.service import admission, closing, overviews, seats
from bingo.store.records import put, unchanged


def found(
    ctx: Context, card: Card, alias: str, *, name: str, password: str | None, public_board: bool
) -> tuple[Group, int]:
    """The group, and how many members it has."""
    group_id, digest = new_id(), name_digest(ctx, name)

    @cache  # The hash is slow, so it waits until the name is known to be free.
    def password_hash() -> bytes | None:
        return admission.hashed(group_id, password)

    def is_as_asked(other: Group) -> bool:
        if (name_digest(ctx, other.name), other.public_board) != (digest, public_board):
            return False
        if password and other.password_hash:
            return is_password(other.id, password, other.password_hash)
        return not (password or other.password_hash)

    def attempt(card: Card) -> tuple[Group, int]:
        if (own := seats.membership(ctx, card)) and is_as_asked(own.group):
            group, overview = overviews.for_a_change(ctx, own.group)
            if overview.owner.member_id == own.seat.member_id:
                return group, overview.member_count  # The same request again.
        leftovers = admission.require_free(ctx, card, group_id)
        holder = ctx.store.get(Name, name_key(digest))
        if holder and not closing.close_if_empty(ctx, holder.group_id, or_lapsed=True):
            ctx.store.commit(unchanged(card))  # Conflicts, and so retries, if a resend of this took the name.
            raise Refusal("name_taken", "Ya hay un grupo con ese nombre. Elige otro.")
        now, member_id = ctx.now(), new_member_id(0)
        group = Group(
            id=group_id,
            name=name,
            password_hash=password_hash(),
            public_board=public_board,
            owner_id=member_id,
            race_started_at=now,
            seats_expire_by=now,
        )
        seat = Seat(group_id=group_id, member_id=member_id, card_id=card.id, alias=alias, seniority=0)
        seat = moves.seated(seat, card, group, now)
        group = moves.outliving(group, taken=[seat])
        # If closing its last holder deleted the name, this commit conflicts and the retry finds it free.
        version = holder.version if holder else None
        reserved = Name(digest=digest, group_id=group_id, until=group.kept_until, version=version)
        ctx.store.commit(put(seat), put(group), put(reserved), *seats.taking(ctx, card, seat), *leftovers)
        return group, 1

    return revise_card(ctx, card, attempt)

"""Founding a group, and claiming its name."""

from functools import cache

from bingo.errors import Refusal
from bingo.features import card_record
from bingo.features.card_record import Card
from bingo.features.context import Context, new_id
from bingo.features.groups import admission, closing, rules, seats
from bingo.features.groups.records import (
    Board,
    Group,
    Name,
    Seat,
    find_board,
    name_digest,
    name_key,
)
from bingo.rules.passwords import is_password
from bingo.rules.text import visible
from bingo.store.records import put, unchanged


def found(
    ctx: Context, card: Card, alias: str, *, name: str, password: str | None, public_board: bool
) -> Board:
    group_id, lease = new_id(), ctx.now() + rules.LEASE
    # A name stored at format 1 is kept as it was spelled, invisible characters and all.
    digest, spelled = name_digest(ctx, visible(name)), name_digest(ctx, name)

    @cache  # The hash is slow, so it waits until the name is known to be free.
    def new_group() -> Group:
        return Group(
            id=group_id,
            name=name,
            password_hash=admission.hashed(group_id, password),
            public_board=public_board,
            lease=lease,
            claim=None if digest == spelled else digest,
        )

    def is_as_asked(other: Group) -> bool:
        if (name_digest(ctx, other.name), other.public_board) != (spelled, public_board):
            return False
        if password and other.password_hash:
            return is_password(other.id, password, other.password_hash)
        return not (password or other.password_hash)

    def attempt(card: Card) -> Board:
        own = card.place and find_board(ctx, card.place.group_id)
        if own and own.owner.card_id == card.id and is_as_asked(own.group):
            return own  # The same request again.
        leftovers = admission.require_free(ctx, card, group_id)
        holders = {each: ctx.store.get(Name, name_key(each)) for each in {digest, spelled}}
        if any(each and not closing.close_if_empty(ctx, each.group_id) for each in holders.values()):
            ctx.store.commit(unchanged(card))  # Loses if it was a copy of this request that took the name.
            raise Refusal("name_taken", "Ya hay un grupo con ese nombre. Elige otro.")
        # If closing its last holder deleted the name, this commit loses and the next attempt finds it free.
        holder = holders[digest]
        claim = Name(
            digest=digest, group_id=group_id, lease=lease, version=holder.version if holder else None
        )
        seat = Seat(group_id=group_id, number=0, card_id=card.id, alias=alias, seniority=0)
        along = [seats.taking(card, seat), put(new_group()), put(claim), *leftovers]
        seat = ctx.store.save(seats.showing(seat, card), *along)
        return Board(new_group(), [seat], lapsed=[])

    return card_record.revise(ctx, card, attempt)

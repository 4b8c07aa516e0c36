"""Taking a seat: as a newcomer, or as a member with a new card."""

from contextlib import nullcontext

from msgspec.structs import replace

from bingo import limits
from bingo.cards.model import Card, card_secret, find_card, owned_card
from bingo.context import Context
from bingo.errors import Refusal
from bingo.groups.model.board import live_group, no_such_group
from bingo.groups.model.records import Group, Seat, find_group, new_member_id
from bingo.groups.rules import moves
from bingo.groups.rules.aliases import read_alias
from bingo.groups.service import admission, closing, leaving, overviews, seats
from bingo.groups.service.admission import JoinAttempt
from bingo.store.records import put, unchanged
from bingo.store.retry import revising


def join(
    ctx: Context,
    group: Group,
    card: Card,
    offer: JoinAttempt,
    *,
    alias: str | None,
    replaces: Card | None,
    is_member: bool,
    leaves: str | None,
) -> tuple[Group, int]:
    """Change a member's alias, hand their seat to a new card, or give a newcomer a free seat.

    Someone who `is_member` never gets a free seat, and keeps their alias if it is None. Only a newcomer needs
    the password. `leaves` is a group whose seat the card gives up in the same commit. It returns the group,
    and how many members it has.
    """
    group_id = group.id
    is_member = is_member or bool(replaces or seats.seat_in(ctx, group_id, card))
    left = card.seat if card.seat and card.seat.group_id == leaves else None

    def named(seat: Seat) -> Seat:
        return seat if alias is None else replace(seat, alias=read_alias(ctx.blocked_words, alias))

    def attempt(state: tuple[Group, Card]) -> tuple[Group, int, Seat | None]:
        group, card = state
        if seat := seats.seat_in(ctx, group_id, card):
            # The join that seated it may have been cut short before it could clear `closing`.
            if group.closing and not closing.keep_open(ctx, group_id):
                raise no_such_group()
            ctx.store.save(named(seat))
            return group, overviews.for_a_change(ctx, group)[1].member_count, None
        if not is_member:
            offer.check_password(ctx, group)
        _, overview = overviews.for_a_change(ctx, group)
        if is_member:
            held, old_card = _held_seat(ctx, group, card, replaces)
            seat = named(moves.handed_on(held, old_card, group.race))
            freed, along = [held], seats.handing_on(ctx, old_card, held)
        else:
            newcomer = read_alias(ctx.blocked_words, alias or "")
            seat = _new_seat(ctx, group, card, newcomer, moves.seniority(overview, ctx.now()))
            freed, along = [], []
        along += admission.require_free(ctx, card, group_id, leaves)
        seat = moves.seated(seat, card, group, ctx.now())
        along += seats.group_changes(ctx, group, moves.outliving(group, freed=freed, taken=[seat]))
        changes = [put(seat), *seats.taking(ctx, card, seat), *along]
        # The old seat can't be given back, so a new password must fail this commit and not be found later.
        ctx.store.commit(*(seats.given(changes, group) if leaves else changes))
        return group, overview.member_count + (not is_member), seat

    def reread() -> tuple[Group, Card]:
        return live_group(ctx, group_id), owned_card(ctx, card.id, card_secret(ctx, card))

    newcomers = f"{group_id}:{offer.address}"
    with nullcontext() if is_member else limits.counting(ctx, limits.NEW_MEMBERS, newcomers):
        group, count, taken = revising((group, card), reread, attempt)
    if leaves:
        closing.after_leaving(ctx, leaves, [left.number] if left else [])
    return _confirmed(ctx, taken, None if leaves or is_member else offer) if taken else group, count


def _new_seat(ctx: Context, group: Group, card: Card, alias: str, seniority: int) -> Seat:
    number, version = admission.free_seat(ctx, group.id)
    return Seat(
        group_id=group.id,
        member_id=new_member_id(number),
        card_id=card.id,
        alias=alias,
        seniority=seniority,
        version=version,
    )


def _held_seat(ctx: Context, group: Group, card: Card, replaces: Card | None) -> tuple[Seat, Card]:
    """The seat that a member hands on, and the card that is in it."""
    old_card = replaces and find_card(ctx, replaces.id)
    seat = seats.seat_in(ctx, group.id, old_card)
    if not (seat and old_card and replaces and old_card.nonce == replaces.nonce):
        ctx.store.commit(unchanged(card))  # Conflicts, and so retries, if a resend of this took the seat.
        raise Refusal(
            "forbidden", "Ya no tienes sitio en este grupo, o la clave del cartón anterior no es la suya."
        )
    return seat, old_card


def _confirmed(ctx: Context, seat: Seat, offer: JoinAttempt | None) -> Group:
    """A join's commit leaves the group out, so see whether it has closed or changed its password."""
    group = find_group(ctx, seat.group_id)
    try:
        if group is None or (group.closing and not closing.keep_open(ctx, group.id)):
            raise no_such_group()
        if offer:
            offer.check_password(ctx, group)
    except Refusal:
        leaving.unseat(ctx, seat.group_id, [seat.member_id])
        raise
    return group

"""Founding a group, joining one and leaving it."""

import secrets
from collections.abc import Callable
from functools import cache, partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bingo.errors import Refusal, unless_gone
from bingo.features import card_record, limits
from bingo.features.card_record import Card, Place
from bingo.features.context import Context, new_id
from bingo.features.groups import closing, rules, seats
from bingo.features.groups.records import (
    Board,
    Group,
    Name,
    Seat,
    find_board,
    find_group,
    live_board,
    name_digest,
    name_key,
    no_such_group,
)
from bingo.rules.aliases import read_alias
from bingo.rules.keys import same_secret
from bingo.rules.passwords import SALT_BYTES, hash_password, is_password
from bingo.rules.text import visible
from bingo.store.records import delete, put, unchanged
from bingo.store.retry import retrying, revising
from bingo.store.table import Change, Conflict

SeatState = Literal["seated", "handedOn", "removed", "out"]


class Knock(NamedTuple):
    """What someone who wants a new seat offers at the door."""

    password: str | None
    address: str


class Whereabouts(NamedTuple):
    state: SeatState
    holder_id: str | None = None  # The card in the seat.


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
            password_hash=hash_password(group_id, password, secrets.token_bytes(SALT_BYTES))
            if password
            else None,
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
        leftovers = _require_free(ctx, card, group_id)
        holders = {each: ctx.store.get(Name, name_key(each)) for each in {digest, spelled}}
        if any(each and not closing.close_if_empty(ctx, each.group_id) for each in holders.values()):
            ctx.store.commit(unchanged(card))  # Loses if it was a copy of this request that took the name.
            raise Refusal("name_taken", "Ya hay un grupo con ese nombre. Elige otro.")
        # If closing its last holder deleted the name, this commit loses and the next attempt finds it free.
        holder = holders[digest]
        claim = Name(
            digest=digest, group_id=group_id, lease=lease, version=holder.version if holder else None
        )
        seat = seats.showing(
            Seat(group_id=group_id, number=0, card_id=card.id, alias=alias, seniority=0), card
        )
        seat = ctx.store.save(seat, _seated(card, seat), put(new_group()), put(claim), *leftovers)
        return Board(new_group(), [seat], lapsed=[])

    return card_record.revise(ctx, card, attempt)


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


def join(
    ctx: Context,
    board: Board,
    card: Card,
    alias: str | None,
    replaces: Card | None = None,
    *,
    knock: Knock | None = None,
    member: bool = False,
    leaves: str | None = None,
) -> Board:
    """Change a member's alias, hand their seat to a new card, or give a card a free seat.

    A `member` never gets a free seat, and keeps their alias if it is None. Anyone else must get past the
    password with `knock`; without one, the caller has admitted them. `leaves` is a group whose seat the card
    gives up in the same commit.
    """
    group_id, card_id = board.group.id, card.id
    member = member or bool(replaces or board.seat_of(card_id))
    admit = _door(ctx, None if member else knock, card_id)

    def named(seat: Seat) -> Seat:
        return seat if alias is None else replace(seat, alias=read_alias(alias))

    def attempt(state: tuple[Board, Card]) -> tuple[Board, Seat | None]:
        board, card = state
        if seat := board.seat_of(card.id):
            # The join that seated it may have been cut short before it could lift the mark.
            if board.group.closing and not closing.keep_open(ctx, group_id):
                raise no_such_group()
            return board.with_seat(ctx.store.save(named(seat))), None
        if member:
            seat, *along = _inherited_seat(ctx, board, replaces)
            seat = named(seat)
        else:
            admit(board.group)
            seat, along = rules.free_seat(board, card, read_alias(alias or ""), ctx.now(), secrets.choice), []
        along += _require_free(ctx, card, group_id, leaves)
        after = board.with_seat(seat := seats.showing(seat, card))
        ctx.store.commit(*seats.changes_between(ctx, board, after), _seated(card, seat), *along)
        return after, seat

    def reread() -> tuple[Board, Card]:
        return live_board(ctx, group_id), card_record.required(card_record.find(ctx, card_id))

    board, taken = revising((board, card), reread, attempt)
    if leaves:
        closing.close_if_empty(ctx, leaves)
    return _settled(ctx, board, taken, admit) if taken else board


def leave(ctx: Context, board: Board, card_id: str) -> None:
    def attempt(board: Board) -> None:
        if seat := board.seat_from(card_id):  # Their new card may have taken it meanwhile.
            changes = seats.changes_between(ctx, board, rules.without(board, seat))
            ctx.store.commit(*changes, *seats.releasing(ctx, seat))

    if board.seat_of(card_id):
        with unless_gone():
            revising(board, partial(live_board, ctx, board.group.id), attempt)
        closing.close_if_empty(ctx, board.group.id)


def whereabouts(ctx: Context, board: Board, card_id: str, secret: str | None) -> Whereabouts:
    """What has become of a card's seat. One that handed it on is answered even after being discarded."""
    seat, card = board.seat_from(card_id), card_record.find(ctx, card_id)
    known = card or next((each for each in (seat.former_cards if seat else ()) if each.id == card_id), None)
    if known is None or not same_secret(secret, card_record.secret_of(ctx, known)):
        raise card_record.unproved()
    if seat:
        return Whereabouts("seated" if seat.card_id == card_id else "handedOn", seat.card_id)
    return Whereabouts("removed" if card and card.removed else "out")


def _door(ctx: Context, knock: Knock | None, card_id: str) -> Callable[[Group], None]:
    """Checks a group's password, and again only if it has changed."""
    passed: set[bytes | None] = set()

    def admit(group: Group) -> None:
        if knock and group.password_hash not in passed:
            check_password(ctx, group, *knock, card_id=card_id)
            passed.add(group.password_hash)

    return admit


def _require_free(ctx: Context, card: Card, joining: str, leaves: str | None = None) -> list[Change]:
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


def _inherited_seat(ctx: Context, board: Board, replaces: Card | None) -> tuple[Seat, Change]:
    seat = replaces and board.seat_of(replaces.id)
    old_card = seat and card_record.find(ctx, seat.card_id)
    if not (seat and old_card):
        raise Refusal(
            "forbidden", "Ya no tienes sitio en este grupo, o la clave del cartón anterior no es la suya."
        )
    return rules.handed_on(seat, old_card, board.group.race), put(replace(old_card, place=None))


def _seated(card: Card, seat: Seat) -> Change:
    return put(
        replace(card, place=Place(seat.group_id, seat.number), removed=False, revision=card.revision + 1)
    )


def _settled(ctx: Context, board: Board, seat: Seat, admit: Callable[[Group], None]) -> Board:
    """A join leaves the group's record out, so see whether it has closed, or changed password or race."""
    group = find_group(ctx, seat.group_id)
    try:
        if group is None or (group.closing and not closing.keep_open(ctx, group.id)):
            raise no_such_group()
        admit(group)
    except Refusal:
        seats.unseat(ctx, seat)
        raise

    def enter_race() -> None:
        current = ctx.store.get(Seat, seat.key)
        if current and current.card_id == seat.card_id and not current.completed_at:
            ctx.store.save(replace(current, race=group.race))

    if group.race > seat.race:
        retrying(enter_race)
    return board.with_group(group)

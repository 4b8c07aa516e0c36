"""Founding a group, joining one and leaving it."""

import secrets

from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features import card_record, limits
from bingo.features.card_record import Card, Place
from bingo.features.context import Context, new_id
from bingo.features.groups import closing, seats
from bingo.features.groups.records import (
    SEATS,
    Board,
    Group,
    Name,
    Seat,
    find_board,
    live_board,
    name_digest,
    name_key,
    no_such_group,
)
from bingo.rules.passwords import SALT_BYTES, hash_password, is_password
from bingo.store.records import delete, put, unchanged
from bingo.store.retry import revising
from bingo.store.table import Change, Conflict


def found(
    ctx: Context, card: Card, alias: str, *, name: str, password: str | None, public_board: bool
) -> Board:
    group_id, digest = new_id(), name_digest(ctx, name)
    hashed = hash_password(group_id, password, secrets.token_bytes(SALT_BYTES)) if password else None
    lease = ctx.now() + seats.LEASE
    group = Group(id=group_id, name=name, password_hash=hashed, public_board=public_board, lease=lease)

    def is_as_asked(other: Group) -> bool:
        if (name_digest(ctx, other.name), other.public_board) != (digest, public_board):
            return False
        if password and other.password_hash:
            return is_password(other.id, password, other.password_hash)
        return not (password or other.password_hash)

    def attempt(card: Card) -> Board:
        own = card.place and find_board(ctx, card.place.group_id)
        if own and own.owner.card_id == card.id and is_as_asked(own.group):
            return own  # The same request again.
        leftovers = _require_free(ctx, card, group_id)
        holder = ctx.store.get(Name, name_key(digest))
        if holder and not closing.close_if_empty(ctx, holder.group_id):
            ctx.store.commit(unchanged(card))  # Loses if it was a copy of this request that took the name.
            raise Refusal("name_taken", "Ya hay un grupo con ese nombre. Elige otro.")
        # If closing its last holder deleted the name, this commit loses and the next attempt finds it free.
        claim = Name(
            digest=digest, group_id=group_id, lease=lease, version=holder.version if holder else None
        )
        seat = Seat(group_id=group_id, number=0, card_id=card.id, alias=alias, seniority=0)
        return Board(group, [_sit(ctx, card, seat, put(group), put(claim), *leftovers)], lapsed=[])

    return card_record.revise(ctx, card, attempt)


def check_password(ctx: Context, group: Group, typed: str | None, address: str) -> None:
    if group.password_hash is None:
        return
    if not typed:
        raise Refusal("wrong_password", "Este grupo tiene contraseña. Pídesela a quien te invitó.")
    guesser = f"{group.id}:{address}"
    limits.require_room(ctx, limits.WRONG_PASSWORDS, guesser)
    if not is_password(group.id, typed, group.password_hash):
        limits.spend(ctx, limits.WRONG_PASSWORDS, guesser)
        raise Refusal("wrong_password", "Esa no es la contraseña del grupo. Revisa las mayúsculas.")


def join(ctx: Context, board: Board, card: Card, alias: str, replaces: Card | None = None) -> Board:
    """Seat a card that has been admitted: in a free seat, or in that of the card it replaces."""
    group_id, card_id = board.group.id, card.id

    def attempt(state: tuple[Board, Card]) -> tuple[Board, Seat]:
        board, card = state
        if seat := board.seat_of(card.id):
            return board, ctx.store.save(replace(seat, alias=alias))
        along = _require_free(ctx, card, group_id) + _lease_for(ctx, board.group, card)
        if replaces:
            seat, released = _inherited_seat(ctx, board, replaces.id)
            return board, _sit(ctx, card, replace(seat, alias=alias, won=False), released, *along)
        return board, _sit(ctx, card, _free_seat(board, card, alias), *along)

    def reread() -> tuple[Board, Card]:
        return live_board(ctx, group_id), card_record.required(card_record.find(ctx, card_id))

    board, seat = revising((board, card), reread, attempt)
    if not closing.keep_open(ctx, group_id):
        seats.unseat(ctx, seat)
        raise no_such_group()
    return board.with_seat(seat)


def leave(ctx: Context, board: Board, card_id: str) -> None:
    if seat := board.seat_of(card_id):
        seats.unseat(ctx, seat)
        closing.close_if_empty(ctx, board.group.id)


def _require_free(ctx: Context, card: Card, joining: str) -> list[Change]:
    """Refuse a card that can't take a seat. Returns the deletion of any seat it kept in a closed group."""
    if card.is_expired(ctx.now()):
        raise card_record.expired()
    if card.completed_at:
        raise Refusal("card_completed", "Este cartón ya tiene bingo. Para entrar hace falta uno nuevo.")
    if current := seats.membership(ctx, card):
        if current.group.id == joining:
            raise Conflict  # A copy of this request got in after the board was read.
        raise Refusal("already_in_group", "Este cartón ya está en un grupo. Sal de ese primero.")
    return [delete(seat)] if (seat := seats.seat_of(ctx, card)) else []


def _lease_for(ctx: Context, group: Group, card: Card) -> list[Change]:
    """Nothing, for an ordinary join: transactions that share the group's record would conflict."""
    if group.lease and card.kept_until and group.lease < card.kept_until:
        return seats.leased(ctx, group, ctx.now() + seats.LEASE)
    return []


def _free_seat(board: Board, card: Card, alias: str) -> Seat:
    """Chosen at random, so that people who join at once seldom want the same one."""
    free = sorted(set(range(SEATS)) - {seat.number for seat in board.members})
    if not free:
        raise Refusal("group_full", f"El grupo está completo: caben {SEATS} cartones.")
    number = secrets.choice(free)
    return Seat(
        group_id=board.group.id,
        number=number,
        card_id=card.id,
        alias=alias,
        seniority=board.members[-1].seniority + 1,
        version=next((seat.version for seat in board.lapsed if seat.number == number), None),
    )


def _inherited_seat(ctx: Context, board: Board, old_card_id: str) -> tuple[Seat, Change]:
    seat, old_card = board.seat_of(old_card_id), card_record.find(ctx, old_card_id)
    if seat is None or old_card is None:
        raise Refusal(
            "forbidden", "El cartón anterior ya no está en el grupo, así que no hay sitio que heredar."
        )
    return seat, put(replace(old_card, place=None))


def _sit(ctx: Context, card: Card, seat: Seat, *along: Change) -> Seat:
    seated = replace(card, place=Place(seat.group_id, seat.number), revision=card.revision + 1)
    return ctx.store.save(seats.showing(seat, card), put(seated), *along)

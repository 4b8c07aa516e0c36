"""Repairs for a group whose records were exported at different moments. The cards are taken to be right."""

from msgspec.structs import replace

from bingo.cards.model import Card, SeatRef, card_key, find_card
from bingo.context import Context
from bingo.groups.model.board import Board, read_board
from bingo.groups.model.records import Name, Seat, find_group, name_digest, name_key, seat_at
from bingo.groups.rules import moves
from bingo.groups.service import seats
from bingo.store.records import Repair, delete, put, unchanged
from bingo.store.table import Check


def card_repair(ctx: Context, card_id: str) -> Repair | None:
    """Run it before `seat_repair`, so that a member who was changing cards keeps their seat."""
    card = find_card(ctx, card_id)
    if card is None or card.seat is None:
        return None
    seat, group = seat_at(ctx, card.seat), find_group(ctx, card.seat.group_id)
    if not (seat and group and (seat.card_id == card.id or _was_changing_cards(ctx, seat, card))):
        guard = [unchanged(seat)] if seat else []
        finding = f"card {card.id} had a seat in group {card.seat.group_id}, which is missing."
        return Repair(finding, *seats.card_changes(ctx, card, card.unseated(ctx.now())), *guard)
    wanted = seat
    if seat.card_id != card.id:
        kept = replace(seat, earlier_wins=seat.races_won, earlier_bingo=seat.bingo_in(group.race))
        wanted = moves.seated(kept, card, group, ctx.now())
    wanted = moves.showing(wanted, card)
    if wanted == seat:
        return None
    finding = f"group {group.id} was out of date on card {card.id}."
    if card.completed_at:
        return Repair(finding, put(wanted), unchanged(card))
    has_lost_win = wanted.won and wanted.race == group.race
    reopened = [put(replace(group, won_at=None))] if has_lost_win else []
    return Repair(finding, put(replace(wanted, won=False, annulled=False)), unchanged(card), *reopened)


def seat_repair(ctx: Context, ref: SeatRef) -> Repair | None:
    seat = seat_at(ctx, ref)
    if seat is None or seat.is_gone(ctx.now()):
        return None
    card = ctx.store.get(Card, key := card_key(seat.card_id))
    if card and card.seat == ref:
        return None
    why = "isn't in it" if card else "is missing"
    finding = f"group {ref.group_id} had a seat for card {seat.card_id}, which {why}."
    return Repair(finding, delete(seat), unchanged(card) if card else Check(key, None))


def group_repair(ctx: Context, group_id: str) -> Repair | None:
    """Run it last."""
    board = read_board(ctx, group_id)
    if board is None or not (board.members or board.group.lasting_seats):
        return None
    group = board.group
    if group.won_at is None and (awarded := _awarded(board)).group.won_at:
        changed = [put(seat) for seat in awarded.members if seat not in board.members]
        return Repair(f"group {group_id} had a bingo and no winner.", put(awarded.group), *changed)
    wanted = moves.outliving(replace(group, lasting_seats=0), taken=board.members)
    if wanted != group:
        return Repair(f"group {group_id} would not have lasted as long as its seats.", put(wanted))
    digest = name_digest(ctx, group.name)
    name = ctx.store.get(Name, name_key(digest))
    if name is None or (name.group_id == group_id and name.until != group.kept_until):
        reserved = Name(
            digest=digest, group_id=group_id, until=group.kept_until, version=name.version if name else None
        )
        return Repair(f"the name of group {group_id} was not reserved.", put(reserved), unchanged(group))
    return None


def _was_changing_cards(ctx: Context, seat: Seat, card: Card) -> bool:
    """Whether the seat names the member's card before or after this one, which doesn't hold it."""
    named = find_card(ctx, seat.card_id)
    if named and named.seat == seat.ref:
        return False
    is_former = any(former.id == card.id for former in seat.former_cards)
    return is_former or named is None or seat.ref in named.former_seats


def _awarded(board: Board) -> Board:
    if winner := board.winner_of(board.group.race):
        bingo = winner.bingo_in(board.group.race)
        return Board(replace(board.group, won_at=bingo.at if bingo else board.now), board.members, board.now)
    return moves.awarded(board)

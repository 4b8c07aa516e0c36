"""The operator's erasures, for rights requests and offensive names. Each returns what it removed."""

from functools import partial

from msgspec.structs import replace

from bingo.cards import service as cards
from bingo.cards.model import Card, card_key, find_card
from bingo.common.spanish import counted
from bingo.context import Context
from bingo.games.model.cards import find_ticket
from bingo.games.model.game import find_game, public_records
from bingo.games.model.rounds import Round
from bingo.games.service import lifecycle, voiding
from bingo.groups.model.records import find_group
from bingo.groups.service import closing, leaving
from bingo.mail.model import Pointer, mailbox_of, mailbox_records
from bingo.mail.service import newsletter
from bingo.store.records import delete
from bingo.store.retry import retrying


def erase_card(ctx: Context, card_id: str) -> list[str]:
    def attempt() -> list[str]:
        if (card := ctx.store.get(Card, card_key(card_id))) is None:
            return []
        cards.delete_card(ctx, card)
        parts = {
            f"card {card.id}": True,
            "its diploma": card.completed_at,
            "its nick": card.nick,
            "its email link": card.mailbox,
            "its seat in a group": card.seat,
        }
        return [name for name, had in parts.items() if had]

    return retrying(attempt)


def erase_name(ctx: Context, card_id: str) -> list[str]:
    def attempt() -> list[str]:
        if not ((card := find_card(ctx, card_id)) and card.nick):
            return []
        cards.save_card(ctx, card, cards.unnamed(card))
        return [f"the name on diploma {card.id}"]

    return retrying(attempt)


def erase_group(ctx: Context, group_id: str) -> list[str]:
    def delete_group() -> list[str]:
        if (stored := find_group(ctx, group_id)) is None:
            return []
        closing.delete_group(ctx, stored)
        return [f"group {group_id} ({stored.name!r})"]

    group = retrying(delete_group)
    seats = closing.clear_seats(ctx, group_id)
    return group + ([counted(seats, "seat with its alias", "seats with their aliases")] if seats else [])


def erase_member(ctx: Context, group_id: str, member_id: str) -> list[str]:
    removed = leaving.unseat(ctx, group_id, [member_id])
    return [f"member {member_id} of group {group_id} ({seat.alias!r}) with their wins" for seat in removed]


def erase_game(ctx: Context, game_id: str) -> list[str]:
    """A diploma names the game's title, so an offensive title needs its diplomas erased too."""
    kept = _diplomas_kept(ctx, game_id)
    erased = lifecycle.erase_game(ctx, game_id)
    return [f"game {game_id} with its list, batches, tickets, calls and wins{kept}"] if erased else []


def erase_ticket(ctx: Context, game_id: str, serial: int) -> list[str]:
    game = find_game(ctx, game_id)
    if not (game and find_ticket(ctx, game, serial)):
        return []
    voiding.void(ctx, game, [serial])
    return [f"ticket {serial} of game {game_id} with its name and wins{_diplomas_kept(ctx, game_id, serial)}"]


def _diplomas_kept(ctx: Context, game_id: str, serial: int | None = None) -> str:
    issued = (each for played in public_records(ctx, game_id).all(Round) for each in played.diplomas)
    diplomas = " ".join(each.card_id for each in issued if serial in (None, each.serial))
    return f" (its diplomas stay, as the cards {diplomas})" if diplomas else ""


def erase_email(ctx: Context, address: str) -> list[str]:
    mailbox = mailbox_of(ctx, address)

    def unlink(pointer: Pointer) -> None:
        card = ctx.store.get(Card, card_key(pointer.card_id))
        if card and card.mailbox == mailbox:
            cards.save_card(ctx, card, replace(card, mailbox=None))
        elif stray := ctx.store.get(Pointer, pointer.key):  # TTL took the card first.
            ctx.store.commit(delete(stray))

    pointers = mailbox_records(ctx, mailbox).all(Pointer)
    for pointer in pointers:
        retrying(partial(unlink, pointer))
    links = [f"the email link of card {pointer.card_id}" for pointer in pointers]
    return links + (["the newsletter subscription"] if newsletter.unsubscribe(ctx, mailbox) else [])

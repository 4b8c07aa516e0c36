"""The operator's erasures, for rights requests and offensive names. Each returns what it removed."""

from functools import partial

from msgspec.structs import replace

from bingo.features import cards, mailboxes, newsletter
from bingo.features.card_record import Card, card_key
from bingo.features.context import Context
from bingo.features.games import lifecycle, records, tickets
from bingo.features.groups import closing
from bingo.features.groups.records import read_board
from bingo.rules.spanish import counted
from bingo.store.records import delete
from bingo.store.retry import retrying


def erase_card(ctx: Context, card_id: str) -> list[str]:
    def attempt() -> list[str]:
        if (card := ctx.store.get(Card, card_key(card_id))) is None:
            return []
        cards.remove(ctx, card)
        parts = {
            f"card {card.id}": True,
            "its diploma": card.completed_at,
            "its nick": card.nick,
            "its email link": card.mailbox,
            "its seat in a group": card.place,
        }
        return [name for name, had in parts.items() if had]

    return retrying(attempt)


def erase_group(ctx: Context, group_id: str) -> list[str]:
    board = read_board(ctx, group_id)
    seats = closing.close(ctx, group_id)
    group = [f"group {group_id} ({board.group.name!r})"] if board else []
    return group + ([counted(seats, "seat with its alias", "seats with their aliases")] if seats else [])


def erase_game(ctx: Context, game_id: str) -> list[str]:
    """A diploma names the game's title, so an offensive title needs its diplomas erased too."""
    kept = _diplomas_kept(ctx, game_id)
    erased = lifecycle.erase_game(ctx, game_id)
    return [f"game {game_id} with its list, batches, tickets, calls and wins{kept}"] if erased else []


def erase_ticket(ctx: Context, game_id: str, serial: int) -> list[str]:
    game = records.find(ctx, game_id)
    if not (game and records.find_ticket(ctx, game, serial)):
        return []
    tickets.void(ctx, game, serial)
    return [f"ticket {serial} of game {game_id} with its name and wins{_diplomas_kept(ctx, game_id, serial)}"]


def _diplomas_kept(ctx: Context, game_id: str, serial: int | None = None) -> str:
    issued = (each for played in records.play_of(ctx, game_id).all(records.Round) for each in played.diplomas)
    diplomas = " ".join(each.card_id for each in issued if serial in (None, each.serial))
    return f" (its diplomas stay, as the cards {diplomas})" if diplomas else ""


def erase_email(ctx: Context, address: str) -> list[str]:
    mailbox = mailboxes.mailbox_of(ctx, address)

    def unlink(pointer: mailboxes.Pointer) -> None:
        card = ctx.store.get(Card, card_key(pointer.card_id))
        if card and card.mailbox == mailbox:
            cards.save(ctx, card, replace(card, mailbox=None))
        elif stray := ctx.store.get(mailboxes.Pointer, pointer.key):  # TTL took the card first.
            ctx.store.commit(delete(stray))

    pointers = mailboxes.contents(ctx, mailbox).all(mailboxes.Pointer)
    for pointer in pointers:
        retrying(partial(unlink, pointer))
    links = [f"the email link of card {pointer.card_id}" for pointer in pointers]
    return links + (["the newsletter subscription"] if newsletter.unsubscribe(ctx, mailbox) else [])

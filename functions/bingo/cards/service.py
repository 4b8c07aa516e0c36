"""What a player can do with a card, from getting one to singing bingo."""

import secrets
from collections.abc import Mapping, Sequence
from random import SystemRandom

from msgspec.structs import replace

from bingo.cards.model import Card, Cell, card_expired, revise_card
from bingo.cards.rules import card as rules
from bingo.cards.rules.card import Mark
from bingo.cards.rules.edits import FEMININE, NICK, NO_TRAILS, Trails, id_of, is_informed, undoing, was_undone
from bingo.common.expiry import card_expiry
from bingo.common.names import read_nick
from bingo.common.pool import in_play
from bingo.context import Context, new_id, new_nonce
from bingo.errors import Refusal, unless_gone
from bingo.groups.service import closing, seats
from bingo.mail.service import pointers
from bingo.store.records import delete
from bingo.store.retry import retrying
from bingo.store.table import Change


def lay_out(ctx: Context, dealt: Sequence[str | None] | None) -> list[Cell | None]:
    """The cells of a card that a browser dealt, or a fresh deal."""
    if dealt is None:
        return rules.deal([Cell(each.id, each.text) for each in in_play(ctx.pool)], SystemRandom())
    rules.check_layout(dealt)
    texts = {situation.id: situation.text for situation in ctx.pool}
    for index, situation_id in enumerate(dealt):
        if situation_id is not None and situation_id not in texts:
            raise Refusal("invalid", f"La situación de la casilla {index} no está en el catálogo.")
    return [None if each is None else Cell(each, texts[each]) for each in dealt]


def issue(ctx: Context, cells: list[Cell | None]) -> Card:
    now = ctx.now()

    def attempt() -> Card:
        card = Card(
            id=new_id(),
            nonce=new_nonce(),
            created_at=now,
            expires_at=card_expiry(now),
            cells=cells,
            marks=[0] * rules.CELLS,
        )
        return ctx.store.save(card)

    return retrying(attempt)


def mark(ctx: Context, card: Card, changed: Mapping[int, Mark], trails: Trails) -> Card:
    def attempt(card: Card) -> Card:
        marks = _marks_after(card, changed, trails)
        if card.is_expired(ctx.now()):
            raise card_expired()
        return save_card(ctx, card, _marked(card, marks, trails))

    return revise_card(ctx, card, attempt)


def complete(
    ctx: Context,
    card: Card,
    marks: list[Mark] | None,
    changed: Mapping[int, Mark] | None,
    nick: str | None,
    feminine: bool | None,
    trails: Trails,
) -> Card:
    """Sing the bingo. On a card that is already completed, only the nick and the title's gender change.

    `marks` replace the card's. If the sender says which cells it `changed`, `marks` are only what it saw:
    they fill the cells that are still clean, and what other devices marked stays.
    """
    if marks is not None:
        rules.check_marks(card.cells, marks)
    name = nick and read_nick(ctx.blocked_words, nick)

    def final_marks(card: Card) -> list[Mark]:
        if changed is None:
            return marks or card.marks
        merged = _marks_after(card, changed, trails)
        return [mark or seen for mark, seen in zip(merged, marks or merged, strict=True)]

    def attempt(card: Card) -> Card:
        done = card if card.completed_at else _sung(ctx, card, final_marks(card))
        if nick is not None:
            done = _named(done, name or None, trails)
        if feminine is not None:
            done = _gendered(done, feminine, trails)
        return save_card(ctx, card, done)

    return revise_card(ctx, card, attempt)


def unnamed(card: Card) -> Card:
    """It counts as an edit, so a device that hasn't seen it can't put the name back."""
    return _named(card, None, NO_TRAILS)


def _named(card: Card, nick: str | None, trails: Trails) -> Card:
    """A new name is skipped if the sender hadn't seen the last edit, but erasing the name always works.

    Erasing counts as an edit even if there is no name yet, which stops a name that is still on its way.
    If the sender hadn't seen the last edit, the erasure gets a random id, so that its device must read the
    card again before it can give a name.
    """
    informed = is_informed(card.edits, trails, NICK)
    if nick and (nick == card.nick or not informed):
        return card
    edit = id_of(trails if informed else NO_TRAILS, NICK, _new_edit_id())
    return replace(card, nick=nick, edits=card.edits | {NICK: edit})


def _gendered(card: Card, feminine: bool, trails: Trails) -> Card:
    """Skipped if the sender hadn't seen the last choice, and where it would say something about the player
    without changing their title."""
    if card.honorific not in rules.FEMININE_TITLES or not is_informed(card.edits, trails, FEMININE):
        return card
    edit = id_of(trails, FEMININE, _new_edit_id())
    return replace(card, feminine=feminine, edits=card.edits | {FEMININE: edit})


def discard(ctx: Context, card: Card, revision: int | None) -> None:
    def attempt(card: Card) -> None:
        if revision not in (None, card.revision):
            raise Refusal(
                "stale", "El cartón ha cambiado desde otro dispositivo. Míralo antes de descartarlo."
            )
        if card.completed_at:
            raise Refusal("card_completed", "Un cartón con bingo no se descarta: su diploma depende de él.")
        delete_card(ctx, card)

    with unless_gone():
        revise_card(ctx, card, attempt)


def forget(ctx: Context, card: Card, trails: Trails) -> None:
    """Remove the nick, the title's gender, the email link and the seat. The diploma still verifies."""

    def attempt(card: Card) -> None:
        nameless = _named(card.unseated(ctx.now()), None, trails)
        # It is one edit of both fields, so a gender that is still on its way is stopped like a name.
        edits = nameless.edits | {FEMININE: nameless.edits[NICK]}
        save_card(ctx, card, replace(nameless, feminine=False, edits=edits, mailbox=None, consented_at=None))

    revise_card(ctx, card, attempt)


def save_card(ctx: Context, before: Card, after: Card) -> Card:
    """Commit a change to a card along with its seat and its email pointer. It may raise `Conflict`."""
    if after == before:
        return before
    saved = ctx.store.save(after, *_linked_changes(ctx, before, after))
    if before.seat and not after.seat:
        closing.after_leaving(ctx, before.seat.group_id, [before.seat.number])
    return saved


def delete_card(ctx: Context, card: Card) -> None:
    """Delete a card along with its seat and its email pointer. It may raise `Conflict`."""
    ctx.store.commit(delete(card), *_linked_changes(ctx, card, None))
    if card.seat:
        closing.after_leaving(ctx, card.seat.group_id, [card.seat.number])


def _linked_changes(ctx: Context, before: Card, after: Card | None) -> list[Change]:
    return seats.changes_for(ctx, before, after) + pointers.changes_for(ctx, before, after)


def _marks_after(card: Card, changed: Mapping[int, Mark], trails: Trails) -> list[Mark]:
    """A mark is stored unless it is a resend of one that was cleared since. Clearing a cell is skipped if
    the sender hadn't seen its last edit."""
    rules.check_marks(card.cells, [changed.get(index, old) for index, old in enumerate(card.marks)])
    marks = list(card.marks)
    for index, new in changed.items():
        cell = (card.edits, trails, str(index))
        if is_informed(*cell) if new == rules.CLEAN else not was_undone(*cell):
            marks[index] = new
    return marks


def _marked(card: Card, marks: list[Mark], trails: Trails) -> Card:
    touched = [str(index) for index, old in enumerate(card.marks) if marks[index] != old]
    edits = {
        cell: id_of(trails, cell, _new_edit_id()) if marks[int(cell)] else undoing(card.edits.get(cell, ""))
        for cell in touched
    }
    return replace(card, marks=marks, edits=card.edits | edits, revision=card.revision + bool(touched))


def _sung(ctx: Context, card: Card, marks: list[Mark]) -> Card:
    now = ctx.now()
    if card.is_expired(now):
        # A member needs the card to come back. Any other reads as gone from now on, but its deletion is left
        # to TTL, since the clock may be wrong.
        if card.seat is None:
            save_card(ctx, card, replace(card, held_until=card.expires_at))
        raise card_expired()
    if not rules.is_bingo(marks):
        raise Refusal("not_complete", f"Aún no hay bingo: llevas {rules.marked(marks)} de 6.")
    return replace(
        _marked(card, marks, NO_TRAILS),
        # Even if the clock has been set back, no card is sung before it was dealt.
        completed_at=seats.bingo_time(ctx, card, max(now, card.created_at)),
        expires_at=None,
        sung_marks=marks,
        honorific=rules.honorific(marks),
        revision=card.revision + 1,
    )


def _new_edit_id() -> str:
    return secrets.token_hex(3)

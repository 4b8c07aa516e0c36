"""A player's card, from issue to bingo."""

import secrets
from collections.abc import Mapping, Sequence
from random import SystemRandom

from msgspec.structs import replace

from bingo.errors import Refusal, unless_gone
from bingo.features import mailboxes, newsletter
from bingo.features.card_record import Card, Cell, expired, revise
from bingo.features.context import Context, new_id, new_nonce
from bingo.features.groups import closing, seats
from bingo.rules import card as rules
from bingo.rules.card import Mark
from bingo.rules.edits import NICK, NO_TRAILS, Trails, id_of, is_informed, undoing, was_undone
from bingo.rules.expiry import card_expiry
from bingo.rules.pool import in_play
from bingo.rules.text import read_nick
from bingo.store.records import delete, put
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
    ctx.store.table.sweep(int(now.timestamp()))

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


def mark(ctx: Context, card: Card, changed: Mapping[int, Mark], *, trails: Trails = NO_TRAILS) -> Card:
    """A mark lands once. Clearing destroys something, so it yields to an edit that it hadn't seen."""

    def attempt(card: Card) -> Card:
        rules.check_marks(card.cells, [changed.get(index, old) for index, old in enumerate(card.marks)])
        if card.is_expired(ctx.now()):
            raise expired()
        marks = list(card.marks)
        for index, new in changed.items():
            cell = (card.edits, trails, str(index))
            if is_informed(*cell) if new == rules.CLEAN else not was_undone(*cell):
                marks[index] = new
        return save(ctx, card, _marked(card, marks, trails))

    return revise(ctx, card, attempt)


def complete(
    ctx: Context, card: Card, marks: list[Mark] | None, nick: str | None, *, trails: Trails = NO_TRAILS
) -> Card:
    """Sing the bingo. A sung bingo stays sung: singing it again changes only the nick."""
    if marks is not None:
        rules.check_marks(card.cells, marks)
    name = nick and read_nick(nick)

    def attempt(card: Card) -> Card:
        done = card if card.completed_at else _sung(ctx, card, marks or card.marks)
        return save(ctx, card, done if nick is None else named(done, name or None, trails))

    return revise(ctx, card, attempt)


def named(card: Card, nick: str | None, trails: Trails) -> Card:
    """A name yields to an edit that it hadn't seen.

    An erasure never does. It counts even with no name to erase, and so stops one that is on its way. An
    uninformed one takes an id that nobody knows, or its device's next name would pass for informed.
    """
    informed = is_informed(card.edits, trails, NICK)
    if nick and (nick == card.nick or not informed):
        return card
    edit = id_of(trails if informed else NO_TRAILS, NICK, _new_edit_id())
    return replace(card, nick=nick, edits=card.edits | {NICK: edit})


def discard(ctx: Context, card: Card, *, revision: int | None = None) -> None:
    def attempt(card: Card) -> None:
        if revision not in (None, card.revision):
            raise Refusal(
                "stale", "El cartón ha cambiado desde otro dispositivo. Míralo antes de descartarlo."
            )
        if card.completed_at:
            raise Refusal("card_completed", "Un cartón con bingo no se descarta: su diploma depende de él.")
        remove(ctx, card)

    with unless_gone():
        revise(ctx, card, attempt)


def link_email(ctx: Context, card: Card, address: str, *, subscribe: bool, corrects: bool = False) -> None:
    """With `corrects`, a subscription made through this card goes with its address or its tick."""
    mailbox = mailboxes.mailbox_of(ctx, address)

    def attempt(card: Card) -> None:
        if card.is_expired(ctx.now()):
            raise expired()
        is_same = card.mailbox == mailbox
        withdrawn = newsletter.withdrawing(ctx, card) if corrects and not (is_same and subscribe) else []
        consent = newsletter.new_subscription(ctx, address) if subscribe else None
        earlier = card.consented_at if is_same and not withdrawn else None
        linked = replace(_linked(card, mailbox), consented_at=consent.consented_at if consent else earlier)
        save(ctx, card, linked, *withdrawn, *([put(consent)] if consent else []))

    revise(ctx, card, attempt)


def inherit_email(ctx: Context, card: Card, old: Card) -> None:
    """Give a card the address of the one that it replaces, which no device knows. One of its own stays."""

    def attempt(card: Card) -> None:
        if card.is_expired(ctx.now()):
            raise expired()
        if old.mailbox and not card.mailbox:
            save(ctx, card, replace(_linked(card, old.mailbox), consented_at=old.consented_at))

    revise(ctx, card, attempt)


def forget(ctx: Context, card: Card, *, trails: Trails = NO_TRAILS) -> None:
    """Take the person out of a card. Its diploma still verifies."""

    def attempt(card: Card) -> None:
        save(ctx, card, replace(named(card, None, trails), mailbox=None, consented_at=None, place=None))

    revise(ctx, card, attempt)


def save(ctx: Context, before: Card, after: Card, *along: Change) -> Card:
    """One attempt at storing a change to a card and to all that copies it."""
    if after == before and not along:
        return before
    saved = ctx.store.save(after, *_following(ctx, before, after), *along)
    if before.place and not after.place:
        closing.close_if_empty(ctx, before.place.group_id)
    return saved


def remove(ctx: Context, card: Card) -> None:
    """One attempt at deleting a card and all that points at it."""
    ctx.store.commit(delete(card), *_following(ctx, card, None))
    if card.place:
        closing.close_if_empty(ctx, card.place.group_id)


def _following(ctx: Context, before: Card, after: Card | None) -> list[Change]:
    return seats.changes_for(ctx, before, after) + mailboxes.changes_for(ctx, before, after)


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
        remove(ctx, card)
        raise expired()
    if not rules.is_bingo(marks):
        raise Refusal("not_complete", f"Aún no hay bingo: llevas {rules.marked(marks)} de 6.")
    return replace(
        _marked(card, marks, NO_TRAILS),
        completed_at=seats.bingo_time(ctx, card, now),
        expires_at=None,
        sung_marks=marks,
        honorific=rules.honorific(marks),
        revision=card.revision + 1,
    )


def _linked(card: Card, mailbox: str) -> Card:
    return replace(card, mailbox=mailbox, revision=card.revision + (mailbox != card.mailbox))


def _new_edit_id() -> str:
    return secrets.token_hex(3)

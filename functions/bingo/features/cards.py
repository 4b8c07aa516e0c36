"""A player's card, from issue to bingo."""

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
from bingo.rules.expiry import card_expiry
from bingo.rules.pool import in_play
from bingo.rules.text import read_nick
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


def mark(ctx: Context, card: Card, changed: Mapping[int, Mark]) -> Card:
    def attempt(card: Card) -> Card:
        marks = [changed.get(index, old) for index, old in enumerate(card.marks)]
        rules.check_marks(card.cells, marks)
        if card.is_expired(ctx.now()):
            raise expired()
        return save(ctx, card, replace(card, marks=marks))

    return revise(ctx, card, attempt)


def complete(ctx: Context, card: Card, marks: list[Mark] | None, nick: str | None) -> Card:
    """Sing the bingo. A sung bingo stays sung: singing it again changes only the nick."""
    if marks is not None:
        rules.check_marks(card.cells, marks)
    naming = {} if nick is None else {"nick": read_nick(nick)}

    def attempt(card: Card) -> Card:
        now = ctx.now()
        if card.completed_at:
            return save(ctx, card, replace(card, **naming))
        if card.is_expired(now):
            remove(ctx, card)
            raise expired()
        sung = marks or card.marks
        if not rules.is_bingo(sung):
            raise Refusal("not_complete", f"Aún no hay bingo: llevas {rules.marked(sung)} casillas de 6.")
        title = rules.honorific(sung)
        done = replace(card, completed_at=now, expires_at=None, marks=sung, sung_marks=sung, honorific=title)
        return save(ctx, card, replace(done, **naming))

    return revise(ctx, card, attempt)


def discard(ctx: Context, card: Card) -> None:
    def attempt(card: Card) -> None:
        if card.completed_at:
            raise Refusal("card_completed", "Un cartón con bingo no se descarta: su diploma depende de él.")
        remove(ctx, card)

    with unless_gone():
        revise(ctx, card, attempt)


def link_email(ctx: Context, card: Card, address: str, *, subscribe: bool) -> None:
    def attempt(card: Card) -> None:
        if card.is_expired(ctx.now()):
            raise expired()
        consent = newsletter.subscribing(ctx, address) if subscribe else []
        save(ctx, card, replace(card, mailbox=mailboxes.mailbox_of(ctx, address)), *consent)

    revise(ctx, card, attempt)


def forget(ctx: Context, card: Card) -> None:
    """Take the person out of a card. Its diploma still verifies."""
    revise(ctx, card, lambda card: save(ctx, card, replace(card, nick=None, mailbox=None, place=None)))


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

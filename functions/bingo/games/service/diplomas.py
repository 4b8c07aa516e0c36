"""The diploma for a bingo in a called game. It is a completed card of its own, which outlives the game."""

from msgspec.structs import replace

from bingo.cards.model import Card, Cell, Event, find_card
from bingo.cards.rules.card import PAPER_WINNER, Mark
from bingo.common.names import read_nick
from bingo.context import Context, new_id, new_nonce
from bingo.errors import Refusal
from bingo.games.model.cards import valid_ticket
from bingo.games.model.game import Game, revise_game, texts_of
from bingo.games.model.rounds import IssuedDiploma
from bingo.games.rules.labels import Label
from bingo.games.service import batches, lists, results
from bingo.games.service.calling import choose_round
from bingo.games.service.results import PlacedWin
from bingo.store.records import put


def issue(ctx: Context, game: Game, label: Label, number: int | None, nick: str | None) -> Card:
    """It starts with the winner's name, if that was let through. Asking again changes only the nick."""
    naming = {} if nick is None else {"nick": read_nick(ctx.blocked_words, nick)}
    batches.identify(ctx, game, label)

    def attempt(game: Game) -> Card:
        played, _, guard = choose_round(ctx, game, number)
        if not (step := results.read(ctx, game, played).step("bingo", label.serial)):
            message = f"El cartón {label.serial} no tiene un bingo comprobado en la ronda {played.number}."
            raise Refusal("not_won", message)
        issued = {diploma.serial: diploma for diploma in played.diplomas}
        if label.serial in issued and (card := find_card(ctx, issued[label.serial].card_id)):
            renamed = replace(card, **naming)
            return card if renamed == card else ctx.store.save(renamed)
        card = replace(_winning_card(ctx, game, step), **naming)
        issued[label.serial] = IssuedDiploma(label.serial, step.call, card.id)
        along = [put(replace(played, diplomas=tuple(issued.values()))), guard]
        if game.is_for_phone(label.serial):
            along.append(put(replace(valid_ticket(ctx, game, label.serial), diploma=card.id)))
        return ctx.store.save(card, *along)

    return revise_game(ctx, game, attempt)


def _winning_card(ctx: Context, game: Game, step: PlacedWin) -> Card:
    texts, layout = texts_of(ctx, game), step.layout
    marks: list[Mark] = [1 if number else 0 for number in layout]
    now = ctx.now()
    return Card(
        id=new_id(),
        nonce=new_nonce(),
        created_at=now,
        completed_at=now,
        expires_at=None,
        cells=[Cell(str(number), texts[number - 1]) if number else None for number in layout],
        marks=marks,
        sung_marks=marks,
        honorific=PAPER_WINNER,
        shape=game.shape,
        nick=step.shown_name,
        event=Event(
            game.title, step.win.round, step.call, step.win.serial, step.place, lists.is_own(ctx, texts)
        ),
    )

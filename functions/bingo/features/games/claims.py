"""What happens when someone shouts: the check, the win and the diploma."""

from typing import NamedTuple

from msgspec.structs import replace

from bingo import log
from bingo.errors import Refusal
from bingo.features import card_record
from bingo.features.card_record import Card, Cell, Event
from bingo.features.context import Context, new_id, new_nonce
from bingo.features.games import batches, records
from bingo.features.games.calling import chosen_round
from bingo.features.games.records import Diploma, Game, Win
from bingo.rules import prizes
from bingo.rules.card import PAPER_WINNER, Mark
from bingo.rules.dealing import Layout
from bingo.rules.labels import Label
from bingo.rules.prizes import Prize
from bingo.rules.text import read_nick
from bingo.store.records import put, unchanged


class Verdict(NamedTuple):
    layout: Layout
    missing: list[int]
    completed_on: dict[Prize, int | None]
    new_wins: list[Prize]


def check(ctx: Context, game: Game, label: Label, number: int | None, up_to: int | None) -> Verdict:
    """Award what the card has completed, within the first `up_to` calls if that is given."""
    layout = batches.identify(ctx, game, label)

    def attempt(game: Game) -> Verdict:
        played = chosen_round(records.rounds_of(ctx, game), number)
        calls = played.calls[:up_to]
        completed = prizes.completed_on(layout, calls, played.prizes)
        recorded = records.wins_of(ctx, played, label.serial)
        new = [
            Win(
                version=recorded[prize].version if prize in recorded else None,
                game_id=game.game_id,
                expires_at=game.expires_at,
                round=played.number,
                serial=label.serial,
                prize=prize,
                call=call,
                stamp=played.stamps[call - 1],
            )
            for prize, call in completed.items()
            if call and not (prize in recorded and recorded[prize].stands_in(played))
        ]
        if new:
            ctx.store.commit(*map(put, new), unchanged(played), unchanged(game))
        for win in new:
            fields = {"round": win.round, "prize": win.prize, "serial": win.serial, "call": win.call}
            log.event("win", game=game.game_id, **fields, player=None)
        return Verdict(layout, prizes.missing(layout, calls), completed, [win.prize for win in new])

    return records.revise(ctx, game, attempt)


def award_diploma(ctx: Context, game: Game, label: Label, number: int | None, nick: str | None) -> Card:
    """A completed card of its own, which outlives the game. Asking again changes only its nick."""
    naming = {} if nick is None else {"nick": read_nick(nick)}
    layout = batches.identify(ctx, game, label)

    def attempt(game: Game) -> Card:
        played = chosen_round(records.rounds_of(ctx, game), number)
        win = records.wins_of(ctx, played, label.serial).get("bingo")
        if not (win and win.stands_in(played)):
            message = f"El cartón {label.serial} no tiene un bingo comprobado en la ronda {played.number}."
            raise Refusal("not_won", message)
        issued = {diploma.serial: diploma for diploma in played.diplomas}
        if label.serial in issued and (card := card_record.find(ctx, issued[label.serial].card_id)):
            renamed = replace(card, **naming)
            return card if renamed == card else ctx.store.save(renamed)
        card = replace(_winning_card(ctx, game, layout, win), **naming)
        issued[label.serial] = Diploma(label.serial, win.call, card.id)
        return ctx.store.save(card, put(replace(played, diplomas=tuple(issued.values()))), unchanged(game))

    return records.revise(ctx, game, attempt)


def _winning_card(ctx: Context, game: Game, layout: Layout, win: Win) -> Card:
    texts = records.texts_of(ctx, game)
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
        event=Event(game.title, win.round, win.call),
    )

"""What happens when someone shouts: the check, the win and the diploma."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bingo import log
from bingo.errors import Refusal
from bingo.features import card_record
from bingo.features.card_record import Card, Cell, Event
from bingo.features.context import Context, new_id, new_nonce
from bingo.features.games import batches, records, results
from bingo.features.games.calling import choose
from bingo.features.games.records import Diploma, Game, Win
from bingo.features.games.results import Placed
from bingo.rules import prizes
from bingo.rules.card import PAPER_WINNER, Mark
from bingo.rules.dealing import Layout
from bingo.rules.ids import base32
from bingo.rules.labels import Label
from bingo.rules.prizes import Prize
from bingo.rules.text import read_nick
from bingo.store.records import put, unchanged

REQUESTS_KEPT = 24


class Verdict(NamedTuple):
    layout: Layout
    missing: list[int]
    completed_on: dict[Prize, int | None]
    new_wins: list[Prize]
    round: int = 1
    calls_known: int = 0
    awarded: Sequence[Prize] = ()  # Handed over to others, and not to this card.


def check(
    ctx: Context,
    game: Game,
    label: Label,
    number: int | None,
    up_to: int | None,
    *,
    prize: Prize | None = None,
    player: str | None = None,
    request_id: str | None = None,
) -> Verdict:
    """Record what the card has completed, or only `prize`. `up_to` limits the calls that count."""
    naming = {} if player is None else {"player": read_nick(player)}
    layout = batches.identify(ctx, game, label)

    def receipt(prize: Prize) -> str | None:
        return request_id and base32(ctx.keys.digest("check", f"{prize}:{request_id}")[:5])

    def attempt(game: Game) -> Verdict:
        played, _, guard = choose(ctx, game, number)
        if prize and prize not in played.prizes:
            raise Refusal(
                "invalid", f"En la ronda {played.number} no se juega a {prizes.NAMES[prize].lower()}."
            )
        calls = played.calls[:up_to]
        completed = prizes.completed_on(layout, calls, played.prizes)
        recorded, claimant = records.claims_of(ctx, played, label.serial)
        standing = {win.prize for win in recorded.values() if win.has_lasted(played, layout)}
        new = [
            Win(
                version=recorded[each].version if each in recorded else None,
                game_id=game.game_id,
                expires_at=game.expires_at,
                round=played.number,
                serial=label.serial,
                prize=each,
                call=call,
                stamp=played.stamps[call - 1],
                checked_at=ctx.now(),
            )
            for each, call in completed.items()
            if call
            and prize in (None, each)
            and each not in standing
            and receipt(each) not in claimant.recorded_by
        ]
        receipts = (*claimant.recorded_by, *filter(None, (receipt(win.prize) for win in new)))
        noted = replace(claimant, recorded_by=receipts[-REQUESTS_KEPT:], **naming)
        if changes := [*map(put, new), *([put(noted)] if noted != claimant else [])]:
            ctx.store.commit(*changes, unchanged(played), guard)
        for win in new:
            fields = {"round": win.round, "prize": win.prize, "serial": win.serial, "call": win.call}
            log.event("win", game=game.game_id, **fields, player=None)  # A log can't be erased: no names.
        return Verdict(
            layout,
            prizes.missing(layout, calls),
            completed,
            [win.prize for win in new],
            round=played.number,
            calls_known=len(calls),
            awarded=[
                each
                for each in played.prizes
                if each in played.awards and label.serial not in played.holders(each)
            ],
        )

    return records.revise(ctx, game, attempt)


def award_diploma(ctx: Context, game: Game, label: Label, number: int | None, nick: str | None) -> Card:
    """A completed card of its own, which outlives the game. Asking again changes only its nick."""
    naming = {} if nick is None else {"nick": read_nick(nick)}
    batches.identify(ctx, game, label)

    def attempt(game: Game) -> Card:
        played, _, guard = choose(ctx, game, number)
        if not (step := results.read(ctx, game, played).step("bingo", label.serial)):
            message = f"El cartón {label.serial} no tiene un bingo comprobado en la ronda {played.number}."
            raise Refusal("not_won", message)
        issued = {diploma.serial: diploma for diploma in played.diplomas}
        if label.serial in issued and (card := card_record.find(ctx, issued[label.serial].card_id)):
            renamed = replace(card, **naming)
            return card if renamed == card else ctx.store.save(renamed)
        card = replace(_winning_card(ctx, game, step), **naming)
        issued[label.serial] = Diploma(label.serial, step.call, card.id)
        return ctx.store.save(card, put(replace(played, diplomas=tuple(issued.values()))), guard)

    return records.revise(ctx, game, attempt)


def _winning_card(ctx: Context, game: Game, step: Placed) -> Card:
    texts, layout = records.texts_of(ctx, game), step.layout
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
        event=Event(game.title, step.win.round, step.call, step.win.serial, step.place),
    )

"""What happens when someone shouts: the check, the win and the diploma."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bingo import log
from bingo.errors import Refusal
from bingo.features import card_record
from bingo.features.card_record import Card, Cell, Event
from bingo.features.context import Context, new_id, new_nonce
from bingo.features.games import batches, records, results
from bingo.features.games.calling import choose
from bingo.features.games.records import Diploma, Game, Round, Ticket, Win
from bingo.features.games.results import Placed
from bingo.rules import prizes
from bingo.rules.card import PAPER_WINNER, Mark
from bingo.rules.dealing import Layout
from bingo.rules.ids import base32
from bingo.rules.labels import Label
from bingo.rules.prizes import Prize
from bingo.rules.text import read_nick
from bingo.store.records import put, unchanged
from bingo.store.retry import retrying
from bingo.store.table import Conflict, Put

REQUESTS_KEPT = 24


class Verdict(NamedTuple):
    layout: Layout
    missing: list[int]
    completed_on: dict[Prize, int | None]
    new_wins: list[Prize]
    round: int = 1
    calls_known: int = 0
    awarded: Sequence[Prize] = ()  # Handed over to others, and not to this card.
    is_barred: bool = False  # The organiser removed this win, so a shout can't record it.


class _Claim(NamedTuple):
    serial: int
    layout: Layout
    ticket: Ticket | None
    prize: Prize | None  # None for all that it has completed.
    up_to: int | None = None
    request_id: str | None = None
    naming: Mapping[str, object] = {}
    is_shout: bool = False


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
    vetted: bool = False,
) -> Verdict:
    """Record what the card has completed, or only `prize`. `up_to` limits the calls that count.

    `vetted` lets a guest's name through without sending it, which could bring back one that is erased.
    """
    naming: dict[str, object] = {} if player is None else {"player": read_nick(player)}
    if vetted or naming:
        naming["is_unvetted"] = False
    layout = batches.identify(ctx, game, label)

    def attempt(game: Game) -> Verdict:
        played, _, guard = choose(ctx, game, number)
        ticket = records.valid_ticket(ctx, game, label.serial) if game.reserves(label.serial) else None
        claim = _Claim(label.serial, layout, ticket, prize, up_to, request_id, naming)
        verdict, writes = _weigh(ctx, played, claim)
        if writes:
            ctx.store.commit(*writes, unchanged(played), guard, *([unchanged(ticket)] if ticket else []))
        return _logged(game, label.serial, verdict)

    return records.revise(ctx, game, attempt)


def shout(ctx: Context, game: Game, serial: int, prize: Prize, number: int) -> Verdict:
    """A guest's own claim. Its commit shares nothing with another's, so a hundred at once all stand.

    A ball that is taken back meanwhile withdraws the win like any other, by its stamp.
    """

    def attempt(game: Game) -> Verdict:
        played, ticket = records.current_round(ctx, game), records.valid_ticket(ctx, game, serial)
        if number != played.number:
            raise Refusal("stale", f"Esa ronda no es la que se juega: la partida va por la {played.number}.")
        claim = _Claim(serial, batches.drawn(ctx, game, serial), ticket, prize, is_shout=True)
        verdict, writes = _weigh(ctx, played, claim)
        if writes:
            ctx.store.commit(*writes, unchanged(ticket))
            retrying(lambda: _settle(ctx, played, writes))
        return _logged(game, serial, verdict)

    return records.revise(ctx, game, attempt)


def _settle(ctx: Context, played: Round, writes: Sequence[Put]) -> None:
    """After a shout's commit: the game may have been deleted meanwhile, or have moved on."""
    game = records.find(ctx, played.game_id)
    if game is None:
        with suppress(Conflict):  # Whoever deleted it has found these too.
            records.take_back(ctx, writes)
    elif game.round_hint > played.number:
        ctx.store.commit(put(game.edited()))


def _weigh(ctx: Context, played: Round, claim: _Claim) -> tuple[Verdict, list[Put]]:
    """The verdict, and what must be written for it to hold."""
    serial, layout, ticket, prize = claim.serial, claim.layout, claim.ticket, claim.prize
    if prize and prize not in played.prizes:
        raise Refusal("invalid", f"En la ronda {played.number} no se juega a {prizes.NAMES[prize].lower()}.")
    if ticket and ticket.from_round > played.number:
        message = f"El cartón {serial} llegó con la ronda empezada: juega desde la {ticket.from_round}."
        raise Refusal("not_in_round", message)

    def receipt(prize: Prize) -> str | None:
        return claim.request_id and base32(ctx.keys.digest("check", f"{prize}:{claim.request_id}")[:5])

    calls = played.calls[: claim.up_to]
    completed = prizes.completed_on(layout, calls, played.prizes)
    recorded, claimant = records.claims_of(ctx, played, serial)
    standing = {win.prize for win in recorded.values() if win.has_lasted(played, layout)}
    barred = claimant.removed if claim.is_shout else []
    new = [
        Win(
            version=recorded[each].version if each in recorded else None,
            game_id=played.game_id,
            expires_at=played.expires_at,
            round=played.number,
            serial=serial,
            prize=each,
            call=call,
            stamp=played.stamps[call - 1],
            checked_at=ctx.now(),
        )
        for each, call in completed.items()
        if call
        and prize in (None, each)
        and each not in (*standing, *barred)
        and receipt(each) not in claimant.recorded_by
    ]
    won = [win.prize for win in new]
    receipts = (*claimant.recorded_by, *filter(None, map(receipt, won)))
    removed = [each for each in claimant.removed if each not in won]
    noted = replace(claimant, recorded_by=receipts[-REQUESTS_KEPT:], removed=removed)
    is_first_win = bool(ticket and new and not claimant.version)
    if ticket and is_first_win:  # Only then, so a name that the organiser has changed stays changed.
        noted = replace(noted, player=ticket.name, is_unvetted=bool(ticket.name))
    noted = replace(noted, **claim.naming)
    verdict = Verdict(
        layout,
        prizes.missing(layout, calls),
        completed,
        won,
        round=played.number,
        calls_known=len(calls),
        awarded=[
            each for each in played.prizes if each in played.awards and serial not in played.holders(each)
        ],
        is_barred=prize in barred,
    )
    return verdict, [*map(put, new), *([put(noted)] if is_first_win or noted != claimant else [])]


def _logged(game: Game, serial: int, verdict: Verdict) -> Verdict:
    for prize in verdict.new_wins:
        fields = {
            "round": verdict.round,
            "prize": prize,
            "serial": serial,
            "call": verdict.completed_on[prize],
        }
        log.event("win", game=game.game_id, **fields, player=None)  # A log can't be erased: no names.
    return verdict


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
        along = [put(replace(played, diplomas=tuple(issued.values()))), guard]
        if game.reserves(label.serial):
            along.append(put(replace(records.valid_ticket(ctx, game, label.serial), diploma=card.id)))
        return ctx.store.save(card, *along)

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

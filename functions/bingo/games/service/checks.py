"""Checking a card and recording its wins, for the organiser or for a guest who shouts."""

from msgspec import UNSET
from msgspec.structs import replace

from bingo import limits, log
from bingo.common.ids import base32
from bingo.common.names import read_nick
from bingo.context import Context
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.games.model.cards import valid_ticket
from bingo.games.model.game import Game, revise_game
from bingo.games.model.rounds import STAMPS, Round, Stamp, claims_of, current_round, stamp_records
from bingo.games.rules.labels import Label
from bingo.games.rules.prizes import NAMES, Prize
from bingo.games.rules.verdict import Check, Verdict, judge
from bingo.games.service import batches, names, tickets
from bingo.games.service.calling import choose_round
from bingo.store.records import put, unchanged
from bingo.store.retry import retrying
from bingo.store.table import Change


def check(
    ctx: Context,
    game: Game,
    label: Label,
    *,
    round_number: int | None,
    up_to: int | None,
    prize: Prize | None,
    player: str | None,
    request_id: str | None,
    vetted: bool,
) -> Verdict:
    """Record every prize that the card has completed, or only `prize`.

    `vetted` lets a guest's name through without sending it, since sending it could restore an erased one.
    """
    name = UNSET if player is None else read_nick(ctx.blocked_words, player)
    layout = batches.identify(ctx, game, label)
    receipts = {
        each: base32(ctx.keys.digest("check", f"{each}:{request_id}")[:5]) for each in NAMES if request_id
    }

    def attempt(game: Game) -> Verdict:
        played, _, guard = choose_round(ctx, game, round_number)
        ticket = valid_ticket(ctx, game, label.serial) if game.is_for_phone(label.serial) else None
        on_paper = UNSET if ticket else name
        asked = Check(label.serial, layout, ticket, prize, up_to=up_to, receipts=receipts, player=on_paper)
        verdict, changes = _judge(ctx, game, asked, played)
        if changes:
            ctx.store.commit(*changes, unchanged(played), guard)
        _log_wins(game, label.serial, verdict)
        return verdict

    verdict = revise_game(ctx, game, attempt)
    if game.is_for_phone(label.serial):
        if name is not UNSET:
            names.rename(ctx, game, label.serial, name)
        elif vetted:
            names.let_through(ctx, game, label.serial)
    return verdict


def shout(ctx: Context, game: Game, serial: int, prize: Prize, round_number: int) -> Verdict:
    """A guest's own check. Its commit leaves out the game and the round, so many at once don't conflict.

    If a ball is undone meanwhile, the round logs that with a later revision, which withdraws the win.
    """
    limits.spend(ctx, limits.SHOUTS, f"{game.game_id}:{serial}")

    def attempt(game: Game) -> Verdict:
        played, ticket = current_round(ctx, game), valid_ticket(ctx, game, serial)
        if round_number != played.number:
            raise Refusal("stale", f"Esa ronda no es la que se juega: la partida va por la {played.number}.")
        asked = Check(serial, batches.drawn(ctx, game, serial), ticket, prize, is_shout=True)
        verdict, changes = _judge(ctx, game, asked, played)
        if changes:
            ctx.store.commit(*changes)
            retrying(lambda: _after_shout(ctx, played))
        _log_wins(game, serial, verdict)
        return verdict

    return revise_game(ctx, game, attempt)


def _judge(ctx: Context, game: Game, asked: Check, played: Round) -> tuple[Verdict, list[Change]]:
    verdict, records = judge(asked, played, *claims_of(ctx, played, asked.serial), ctx.now())
    if not records:
        return verdict, []
    changes: list[Change] = [*map(put, records), put(_stamp(ctx, game, asked.serial, len(verdict.new_wins)))]
    if asked.ticket and all(change.key != asked.ticket.key for change in changes):
        changes.append(unchanged(asked.ticket))  # It may be voided or renamed meanwhile.
    return verdict, changes


def _stamp(ctx: Context, game: Game, serial: int, new_wins: int) -> Stamp:
    stamps = {each.number: each for each in stamp_records(ctx, game).all(Stamp)}
    recorded = sum(each.wins for each in stamps.values()) - game.voided_wins
    if new_wins and recorded + new_wins > LIMITS.game_wins:
        message = f"Una partida admite {LIMITS.game_wins} premios comprobados como mucho. Crea otra."
        raise Refusal("game_full", message)
    blank = Stamp(game_id=game.game_id, expires_at=game.expires_at, number=serial % STAMPS)
    stamp = stamps.get(blank.number, blank)
    return replace(stamp, wins=stamp.wins + new_wins)


def _after_shout(ctx: Context, played: Round) -> None:
    """The game may have been deleted while the shout was being stored, or have started another round."""
    game = tickets.game_unless_deleted(ctx, played.game_id)
    if game and game.round > played.number:
        ctx.store.commit(put(game.with_past_edit()))


def _log_wins(game: Game, serial: int, verdict: Verdict) -> None:
    """With no player's name, since a log can't be erased."""
    for prize in verdict.new_wins:
        call = verdict.completed_on[prize]
        log.event(
            "win", game=game.game_id, round=verdict.round, prize=prize, serial=serial, call=call, player=None
        )

"""The calls and the rounds. Each change names the revision that it builds on, so none overwrites another."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features import card_record
from bingo.features.context import Context
from bingo.features.games import records, results
from bingo.features.games.records import Game, Round, TakeBack
from bingo.rules.prizes import check_calls, shared_start
from bingo.store.records import delete, put, unchanged
from bingo.store.table import Change

MAX_ROUNDS = 500
TAKE_BACKS_KEPT = 4


class Chosen(NamedTuple):
    played: Round
    is_finished: bool
    guard: Change  # Goes in every commit that changes this round's calls or results.


def chosen_round(rounds: Sequence[Round], number: int | None) -> Round:
    if number is None:
        return rounds[-1]
    if not 1 <= number <= len(rounds):
        raise Refusal("invalid", f"Esa ronda no existe: la partida va por la {len(rounds)}.")
    return rounds[number - 1]


def choose(ctx: Context, game: Game, number: int | None) -> Chosen:
    """The round that a request names, or else the current one."""
    current = records.current_round(ctx, game)
    if number in (None, current.number):
        return Chosen(current, False, unchanged(game))
    finished = chosen_round(records.rounds_of(ctx, game), number)
    return Chosen(finished, True, put(game.edited()))


def set_calls(
    ctx: Context,
    game: Game,
    calls: Sequence[int],
    revision: int,
    number: int | None,
    *,
    late: bool = False,
    caller: str | None = None,
    replaces: list[int] | None = None,
) -> None:
    """A finished round takes `late` calls at its end, or any from a sender who knows what it `replaces`."""

    def attempt(game: Game) -> None:
        check_calls(calls, game.squares)
        played, is_finished, guard = choose(ctx, game, number)
        if played.calls == tuple(calls):
            return
        kept = shared_start(played.calls, calls)
        takes_back = kept < len(played.calls)
        if is_finished and list(played.calls) != replaces and (takes_back or not late):
            raise Refusal("stale", f"La ronda {played.number} ha terminado y sus bolas ya no se cambian.")
        if not is_finished and revision != played.revision:
            raise _stale()
        changed = replace(played.with_calls(calls, ctx.now()), caller=caller)
        if takes_back:
            _respect_diplomas(ctx, played, kept)
            changed = _after_take_back(ctx, game, played, changed)
        ctx.store.commit(put(changed), guard)

    records.revise(ctx, game, attempt)


def start_round(ctx: Context, game: Game, revision: int) -> None:
    def attempt(game: Game) -> None:
        current = records.current_round(ctx, game)
        if current.first_revision == revision + 1:
            return
        if revision != current.revision:
            raise _stale()
        if current.number >= MAX_ROUNDS:
            raise Refusal("game_full", f"Una partida admite {MAX_ROUNDS} rondas como mucho. Crea otra.")
        following = Round(
            game_id=game.game_id,
            expires_at=game.expires_at,
            number=current.number + 1,
            prizes=current.prizes,
            first_revision=revision + 1,
            revision=revision + 1,
            caller=current.caller,
            heard_at=current.heard_at,
        )
        # Writing the finished round again fails any call that is on its way to it.
        ctx.store.commit(put(following), put(current), put(replace(game, round_hint=following.number)))

    records.revise(ctx, game, attempt)


def pause(ctx: Context, game: Game) -> None:
    """A count, which the calling device sees rise. The round holds it, so a poll reads nothing more."""

    def attempt(game: Game) -> None:
        current = records.current_round(ctx, game)
        ctx.store.commit(put(replace(current, pauses=current.pauses + 1)), unchanged(game))

    records.revise(ctx, game, attempt)


def _respect_diplomas(ctx: Context, played: Round, kept: int) -> None:
    for diploma in played.diplomas:
        if diploma.call > kept and card_record.find(ctx, diploma.card_id):
            message = f"El diploma del cartón {diploma.serial} dice que cantó en la {diploma.call}.ª bola."
            raise Refusal("diploma_issued", f"{message} Hasta ahí ya no se puede deshacer ninguna.")


def _after_take_back(ctx: Context, game: Game, played: Round, changed: Round) -> Round:
    """Logging what is left withdraws any number of wins in one write, and one that is on its way too.

    The wins that were withdrawn before are deleted first, so the log can forget its oldest entry.
    """
    before = results.read(ctx, game, played)
    records.commit_in_parts(ctx, [delete(win) for win in before.withdrawn])
    log = (*played.take_backs, TakeBack(changed.revision, bytes(changed.calls)))
    changed = replace(changed, take_backs=log[-TAKE_BACKS_KEPT:])
    after = before.under(ctx, game, changed)
    spares = not all(step.win.stands_in(changed) for step in after.steps)
    return replace(changed, awards=after.awards, spares_wins=spares)


def _stale() -> Refusal:
    return Refusal("stale", "La partida ha cambiado desde otro dispositivo. Mira cómo va antes de seguir.")

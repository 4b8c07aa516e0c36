"""The calls and the rounds. Each change names the revision that it builds on, so none overwrites another."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bingo.cards.model import find_card
from bingo.context import Context
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.games.model.game import Game, game_required, revise_game
from bingo.games.model.rounds import Round, Undo, current_round, find_round
from bingo.games.rules.prizes import check_calls, shared_start
from bingo.games.service import results
from bingo.store.records import delete, put, unchanged
from bingo.store.table import Change

UNDOS_KEPT = 4


class ChosenRound(NamedTuple):
    played: Round
    is_finished: bool
    guard: Change  # Goes in every commit that changes this round's calls or results.


def choose_round(ctx: Context, game: Game, number: int | None) -> ChosenRound:
    """The round that a request names, or else the current one."""
    if number is None or number == game.round:
        return ChosenRound(current_round(ctx, game), False, unchanged(game))
    if not 1 <= number < game.round:
        raise Refusal("invalid", f"Esa ronda no existe: la partida va por la {game.round}.")
    return ChosenRound(game_required(find_round(ctx, game, number)), True, put(game.with_past_edit()))


def set_calls(
    ctx: Context,
    game: Game,
    calls: Sequence[int],
    revision: int,
    number: int | None,
    *,
    late: bool,
    caller: str | None,
    replaces: list[int] | None,
) -> None:
    """A finished round takes `late` calls at its end, or any change that names the calls it `replaces`."""

    def attempt(game: Game) -> None:
        check_calls(calls, game.squares)
        played, is_finished, guard = choose_round(ctx, game, number)
        if played.calls == tuple(calls):
            return
        kept = shared_start(played.calls, calls)
        is_undo = kept < len(played.calls)
        if is_finished and list(played.calls) != replaces and (is_undo or not late):
            raise Refusal("stale", f"La ronda {played.number} ha terminado y sus bolas ya no se cambian.")
        if not is_finished and revision != played.revision:
            raise _stale()
        changed = replace(played.with_calls(calls, ctx.now()), caller=caller)
        if is_undo:
            _respect_diplomas(ctx, played, kept)
            changed = _after_undo(ctx, game, played, changed)
        if is_undo and not kept and not is_finished and game.reserved:  # Its latecomers get to play it.
            changed, guard = replace(changed, restarted_at=changed.revision), put(game.with_past_edit())
        ctx.store.commit(put(changed), guard)

    revise_game(ctx, game, attempt)


def start_round(ctx: Context, game: Game, revision: int) -> None:
    def attempt(game: Game) -> None:
        current = current_round(ctx, game)
        if current.first_revision == revision + 1:
            return
        if revision != current.revision:
            raise _stale()
        if current.number >= LIMITS.game_rounds:
            raise Refusal(
                "game_full", f"Una partida admite {LIMITS.game_rounds} rondas como mucho. Crea otra."
            )
        following = Round(
            game_id=game.game_id,
            expires_at=game.expires_at,
            number=current.number + 1,
            prizes=current.prizes,
            figure=current.figure,
            handed_out=current.handed_out,
            first_revision=revision + 1,
            revision=revision + 1,
            caller=current.caller,
            heard_at=current.heard_at,
        )
        # The finished round is written again so that a call still on its way to it conflicts.
        ctx.store.commit(put(following), put(current), put(replace(game, round=following.number)))

    revise_game(ctx, game, attempt)


def pause(ctx: Context, game: Game) -> None:
    """The calling device stops its timer when it sees the round's count of pauses rise."""

    def attempt(game: Game) -> None:
        current = current_round(ctx, game)
        ctx.store.commit(put(replace(current, pauses=current.pauses + 1)), unchanged(game))

    revise_game(ctx, game, attempt)


def _respect_diplomas(ctx: Context, played: Round, kept: int) -> None:
    for diploma in played.diplomas:
        if diploma.call > kept and find_card(ctx, diploma.card_id):
            message = f"El diploma del cartón {diploma.serial} dice que cantó en la {diploma.call}.ª bola."
            raise Refusal("diploma_issued", f"{message} Hasta ahí ya no se puede deshacer ninguna.")


def _after_undo(ctx: Context, game: Game, played: Round, changed: Round) -> Round:
    """Log the calls that are left. That one write withdraws every win whose card they leave incomplete.

    Wins that earlier undos withdrew are deleted first, so that the log can safely drop its oldest entry.
    """
    before = results.read(ctx, game, played)
    ctx.store.commit_in_parts([delete(win) for win in before.withdrawn])
    undos = (*played.undos, Undo(changed.revision, bytes(changed.calls)))
    changed = replace(changed, undos=undos[-UNDOS_KEPT:])
    after = results.judge(ctx, game, changed, [step.win for step in before.steps], [])
    return replace(changed, awards=after.awards)


def _stale() -> Refusal:
    return Refusal("stale", "La partida ha cambiado desde otro dispositivo. Mira cómo va antes de seguir.")

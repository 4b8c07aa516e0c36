"""The calls and the rounds. Each change names the revision that it builds on, so none overwrites another."""

from collections.abc import Sequence

from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features import card_record
from bingo.features.context import Context
from bingo.features.games import records
from bingo.features.games.records import Game, Round
from bingo.rules.prizes import check_calls, shared_start
from bingo.store.records import put, unchanged


def chosen_round(rounds: Sequence[Round], number: int | None) -> Round:
    if number is None:
        return rounds[-1]
    if not 1 <= number <= len(rounds):
        raise Refusal("invalid", f"Esa ronda no existe: la partida va por la {len(rounds)}.")
    return rounds[number - 1]


def set_calls(ctx: Context, game: Game, calls: Sequence[int], revision: int, number: int | None) -> None:
    def attempt(game: Game) -> None:
        check_calls(calls, game.squares)
        rounds = records.rounds_of(ctx, game)
        played = chosen_round(rounds, number)
        if played.calls == tuple(calls):
            return
        if played is not rounds[-1]:
            raise Refusal("stale", f"La ronda {played.number} ha terminado y sus bolas ya no se cambian.")
        if revision != played.revision:
            raise _stale()
        kept = shared_start(played.calls, calls)
        for diploma in played.diplomas:
            if diploma.call > kept and card_record.find(ctx, diploma.card_id):
                message = f"El diploma del cartón {diploma.serial} depende de la {diploma.call}.ª bola."
                raise Refusal("diploma_issued", f"{message} Hasta ahí ya no se puede deshacer.")
        stamps = played.stamps[:kept] + (revision + 1,) * (len(calls) - kept)
        changed = replace(played, calls=tuple(calls), stamps=stamps, revision=revision + 1)
        ctx.store.commit(put(changed), unchanged(game))

    records.revise(ctx, game, attempt)


def start_round(ctx: Context, game: Game, revision: int) -> None:
    def attempt(game: Game) -> None:
        current = records.rounds_of(ctx, game)[-1]
        if current.first_revision == revision + 1:
            return
        if revision != current.revision:
            raise _stale()
        following = Round(
            game_id=game.game_id,
            expires_at=game.expires_at,
            number=current.number + 1,
            prizes=current.prizes,
            first_revision=revision + 1,
            revision=revision + 1,
        )
        # Writing the finished round again fails any call that is on its way to it.
        ctx.store.commit(put(following), put(current), unchanged(game))

    records.revise(ctx, game, attempt)


def _stale() -> Refusal:
    return Refusal("stale", "La partida ha cambiado desde otro dispositivo. Mira cómo va antes de seguir.")

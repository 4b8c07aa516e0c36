"""What the organiser decides about recorded wins: who is handed a prize, and which win was a mistake."""

from collections.abc import Collection

from msgspec.structs import replace

from bingo.errors import Refusal
from bingo.features import card_record
from bingo.features.context import Context
from bingo.features.games import lifecycle, records, results
from bingo.features.games.calling import choose
from bingo.features.games.records import Award, Game, Round
from bingo.rules.prizes import NAMES, Prize
from bingo.store.records import delete, put


def hand_over(
    ctx: Context,
    game: Game,
    prize: Prize,
    serials: Collection[int],
    number: int | None,
    *,
    among: Collection[int] = (),
    replaces: Collection[int] | None = None,
    name: str | None = None,
) -> None:
    """With no serials, the prize is in play again.

    `replaces` is who held it, and `name` what it was, as far as the sender knew.
    """
    seen = None if name is None else lifecycle.read_prize_name(prize, name)
    if among and not set(serials) <= set(among):
        raise Refusal("invalid", "Un sorteo solo lo puede ganar un cartón que entre en él.")

    def attempt(game: Game) -> None:
        played, _, guard = choose(ctx, game, number)
        holders = set(played.holders(prize))
        if holders == set(serials):
            return
        if replaces is not None and holders != set(replaces):
            raise Refusal(
                "stale", "Ese premio ha cambiado de manos desde otro dispositivo. Mira quién lo tiene."
            )
        winners = {
            step.win.serial for step in results.read(ctx, game, played).steps if step.win.prize == prize
        }
        if strangers := {*serials, *among} - winners:
            what = f"«{NAMES[prize].lower()}» en la ronda {played.number}"
            raise Refusal("not_won", f"El cartón {min(strangers)} no tiene comprobado el premio de {what}.")
        usual = played.awards[prize].name if holders else game.prize_names.get(prize, "")
        award = Award(sorted(set(serials)), sorted(set(among)), usual if seen is None else seen)
        ctx.store.commit(put(_with_award(played, prize, award)), guard)

    records.revise(ctx, game, attempt)


def remove_win(ctx: Context, game: Game, number: int, prize: Prize, serial: int) -> None:
    def attempt(game: Game) -> None:
        if not 1 <= number <= records.current_round(ctx, game).number:
            return
        played, _, guard = choose(ctx, game, number)
        wins, claimant = records.claims_of(ctx, played, serial)
        if prize not in wins:
            return
        diplomas = [each for each in played.diplomas if each.serial == serial and prize == "bingo"]
        if any(card_record.find(ctx, diploma.card_id) for diploma in diplomas):
            raise Refusal(
                "diploma_issued", f"El bingo del cartón {serial} ya tiene diploma y no se puede quitar."
            )
        award = played.awards.get(prize, Award([]))
        award = replace(award, serials=[each for each in award.serials if each != serial])
        claimant = replace(claimant, removed=sorted({*claimant.removed, prize}))
        ctx.store.commit(delete(wins[prize]), put(claimant), put(_with_award(played, prize, award)), guard)

    records.revise(ctx, game, attempt)


def _with_award(played: Round, prize: Prize, award: Award) -> Round:
    awards = played.awards | {prize: award}
    return replace(played, awards={each: award for each, award in awards.items() if award.serials})

"""What the organiser decides about recorded wins: who is handed a prize, and which win was a mistake."""

from collections.abc import Collection

from msgspec.structs import replace

from bingo.cards.model import find_card
from bingo.context import Context
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.games.model.game import Game, revise_game
from bingo.games.model.rounds import Award, Round, claims_of
from bingo.games.rules.prizes import NAMES, Prize, read_prize_name
from bingo.games.service import results
from bingo.games.service.calling import choose_round
from bingo.store.records import delete, put


def hand_over(
    ctx: Context,
    game: Game,
    prize: Prize,
    serials: Collection[int],
    number: int | None,
    *,
    among: Collection[int],
    replaces: Collection[int] | None,
    name: str | None,
) -> None:
    """Record which cards got a prize. With no serials, the prize is in play again.

    `replaces` is the holders that the sender saw, and `name` is the prize's name on their screen.
    """
    seen = None if name is None else read_prize_name(prize, name)
    if max(len(serials), len(among), len(replaces or ())) > LIMITS.request_serials:
        message = f"Un premio se entrega o se sortea entre {LIMITS.request_serials} cartones como mucho."
        raise Refusal("invalid", message)
    if among and not set(serials) <= set(among):
        raise Refusal("invalid", "Un sorteo solo lo puede ganar un cartón que entre en él.")

    def attempt(game: Game) -> None:
        played, _, guard = choose_round(ctx, game, number)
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
        drawn_at = ctx.now() if among else None
        award = Award(sorted(set(serials)), sorted(set(among)), usual if seen is None else seen, drawn_at)
        ctx.store.commit(put(_with_award(played, prize, award)), guard)

    revise_game(ctx, game, attempt)


def remove_win(ctx: Context, game: Game, number: int, prize: Prize, serial: int) -> None:
    def attempt(game: Game) -> None:
        if not 1 <= number <= game.round:
            return
        played, _, guard = choose_round(ctx, game, number)
        wins, claimant = claims_of(ctx, played, serial)
        if prize not in wins:
            return
        diplomas = [each for each in played.diplomas if each.serial == serial and prize == "bingo"]
        if any(find_card(ctx, diploma.card_id) for diploma in diplomas):
            raise Refusal(
                "diploma_issued", f"El bingo del cartón {serial} ya tiene diploma y no se puede quitar."
            )
        award = played.awards.get(prize, Award([]))
        award = replace(award, serials=[each for each in award.serials if each != serial])
        claimant = replace(claimant, removed=sorted({*claimant.removed, prize}))
        ctx.store.commit(delete(wins[prize]), put(claimant), put(_with_award(played, prize, award)), guard)

    revise_game(ctx, game, attempt)


def _with_award(played: Round, prize: Prize, award: Award) -> Round:
    awards = played.awards | {prize: award}
    return replace(played, awards={each: award for each, award in awards.items() if award.serials})

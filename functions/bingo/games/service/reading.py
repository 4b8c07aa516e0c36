"""Reading all that is public of a game, or only its latest rounds."""

from collections import defaultdict
from typing import NamedTuple

from bingo.context import Context
from bingo.games.model.game import Game, Pool, find_game, game_required, public_records, texts_of
from bingo.games.model.rounds import Claimant, Round, Win, find_round
from bingo.games.service import results
from bingo.games.service.results import PlacedWin, Results


class GameState(NamedTuple):
    game: Game
    texts: list[str]
    results: list[Results]  # One for each round that was read. The last is being played.

    @property
    def rounds(self) -> list[Round]:
        return [each.played for each in self.results]

    @property
    def steps(self) -> list[PlacedWin]:
        return [step for each in self.results for step in each.steps]


def read_game(ctx: Context, game_id: str, from_round: int = 1, just_read: Game | None = None) -> GameState:
    """From the current round or the one before, it costs the same however many have been played."""
    if from_round > 1:
        game = just_read or game_required(find_game(ctx, game_id))
        if from_round >= game.round - 1:
            return _latest_rounds(ctx, game, min(from_round, game.round))
    return _every_round(ctx, game_id)


def read_current_round(ctx: Context, game_id: str) -> GameState:
    game = game_required(find_game(ctx, game_id))
    return _latest_rounds(ctx, game, game.round)


def _latest_rounds(ctx: Context, game: Game, first: int) -> GameState:
    rounds = [game_required(find_round(ctx, game, number)) for number in range(first, game.round + 1)]
    editions = results.editions_of(ctx, game, *rounds)
    return GameState(game, texts_of(ctx, game), [results.of_edition(each) for each in editions])


def _every_round(ctx: Context, game_id: str) -> GameState:
    found = public_records(ctx, game_id)
    game = found.one(Game)
    game = game_required(game if game and not game.is_gone(ctx.now()) else None)
    wins: defaultdict[int, list[Win]] = defaultdict(list)
    claimants: defaultdict[int, list[Claimant]] = defaultdict(list)
    for win in found.all(Win):
        wins[win.round].append(win)
    for claimant in found.all(Claimant):
        claimants[claimant.round].append(claimant)
    judged = [
        results.judge(ctx, game, played, wins[played.number], claimants[played.number])
        for played in game_required(found.all(Round))
    ]
    return GameState(game, game_required(found.one(Pool)).texts, judged)

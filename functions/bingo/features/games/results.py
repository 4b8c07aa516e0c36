"""What a round's stored wins are worth under its calls, which is worked out on every reading."""

from collections.abc import Set
from typing import NamedTuple

from msgspec.structs import replace

from bingo.features.context import Context
from bingo.features.games import batches, records
from bingo.features.games.records import Award, Claimant, Game, Round, Win
from bingo.rules import podium
from bingo.rules.dealing import Layout
from bingo.rules.podium import Claim
from bingo.rules.prizes import Prize


class Placed(NamedTuple):
    win: Win  # As it was recorded: its own `call` may be out of date.
    layout: Layout
    call: int
    place: int
    player: str | None


class Results(NamedTuple):
    played: Round
    steps: list[Placed]  # By prize, best first.
    awards: dict[Prize, Award]
    withdrawn: list[Win]
    unvetted: Set[int] = frozenset()  # The serials whose names mustn't reach the projector yet.

    def step(self, prize: Prize, serial: int) -> Placed | None:
        return next(
            (each for each in self.steps if (each.win.prize, each.win.serial) == (prize, serial)), None
        )

    def under(self, ctx: Context, game: Game, changed: Round) -> "Results":
        """What is left of these after a change to the round."""
        return judge(ctx, game, changed, [each.win for each in self.steps], [])


def read(ctx: Context, game: Game, played: Round) -> Results:
    found = records.claims_in(ctx, played)
    return judge(ctx, game, played, found.all(Win), found.all(Claimant))


def judge(ctx: Context, game: Game, played: Round, wins: list[Win], claimants: list[Claimant]) -> Results:
    layouts = {serial: batches.drawn(ctx, game, serial) for serial in {win.serial for win in wins}}
    players = {claimant.serial: claimant.player for claimant in claimants}
    standing: dict[Claim, Win] = {}
    withdrawn = []
    for win in wins:
        if win.has_lasted(played, layouts[win.serial]):
            standing[Claim(win.prize, win.serial, layouts[win.serial])] = win
        else:
            withdrawn.append(win)
    handed = {prize: award.serials for prize, award in played.awards.items()}
    steps, holders = podium.podium(played.calls, standing, handed)
    return Results(
        played,
        [
            Placed(standing[claim], claim.layout, call, place, players.get(claim.serial))
            for claim, call, place in steps
        ],
        {prize: replace(played.awards[prize], serials=serials) for prize, serials in holders.items()},
        withdrawn,
        {claimant.serial for claimant in claimants if claimant.is_unvetted},
    )

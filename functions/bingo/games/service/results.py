"""Works out a round's podium from its stored wins and its calls."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from bingo.common.shapes import Layout
from bingo.context import Context
from bingo.games.model.game import Game
from bingo.games.model.rounds import Award, Claimant, Round, Win, claims_in, stamp_records
from bingo.games.rules import podium
from bingo.games.rules.podium import Claim
from bingo.games.rules.prizes import Prize
from bingo.games.service import batches


class PlacedWin(NamedTuple):
    win: Win
    layout: Layout
    call: int
    place: int
    player: str | None
    is_unvetted: bool  # `player` is as a guest typed it, so only the organiser's side may see it.

    @property
    def shown_name(self) -> str | None:
        return None if self.is_unvetted else self.player


class Results(NamedTuple):
    played: Round
    steps: list[PlacedWin]  # By prize, best first.
    awards: dict[Prize, Award]
    withdrawn: list[Win]

    def step(self, prize: Prize, serial: int) -> PlacedWin | None:
        return next(
            (each for each in self.steps if (each.win.prize, each.win.serial) == (prize, serial)), None
        )


def read(ctx: Context, game: Game, played: Round) -> Results:
    found = claims_in(ctx, played)
    return judge(ctx, game, played, found.all(Win), found.all(Claimant))


@dataclass(frozen=True)
class Edition:
    """A round's results as of one moment. Whatever changes them rewrites the game, the round or a stamp."""

    versions: tuple[str | None, ...]
    ctx: Context = field(compare=False)
    game: Game = field(compare=False)
    played: Round = field(compare=False)


def editions_of(ctx: Context, game: Game, *rounds: Round) -> list[Edition]:
    stamps = [item.version for item in stamp_records(ctx, game).items]
    return [Edition((game.version, played.version, *stamps), ctx, game, played) for played in rounds]


@lru_cache(maxsize=16)
def of_edition(edition: Edition) -> Results:
    """For polls: this process reads a round's wins only when they may have changed."""
    return read(edition.ctx, edition.game, edition.played)


def latest(ctx: Context, game: Game, played: Round) -> Results:
    return of_edition(*editions_of(ctx, game, played))


def judge(ctx: Context, game: Game, played: Round, wins: list[Win], claimants: list[Claimant]) -> Results:
    layouts = {serial: batches.drawn(ctx, game, serial) for serial in {win.serial for win in wins}}
    players = {claimant.serial: claimant.player for claimant in claimants}
    unvetted = {claimant.serial for claimant in claimants if claimant.is_unvetted}
    standing: dict[Claim, Win] = {}
    withdrawn = []
    for win in wins:
        if win.stands(played, layouts[win.serial]):
            standing[Claim(win.prize, win.serial, layouts[win.serial])] = win
        else:
            withdrawn.append(win)
    handed = {prize: award.serials for prize, award in played.awards.items()}
    steps, holders = podium.podium(played.calls, standing, handed, played.figure)
    return Results(
        played,
        [
            PlacedWin(
                standing[claim],
                claim.layout,
                call,
                place,
                players.get(claim.serial),
                claim.serial in unvetted,
            )
            for claim, call, place in steps
        ],
        {prize: replace(played.awards[prize], serials=serials) for prize, serials in holders.items()},
        withdrawn,
    )

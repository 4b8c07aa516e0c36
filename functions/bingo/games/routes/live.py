"""The current round, which every phone in the room polls. It stays small however many play or win."""

from datetime import datetime
from itertools import groupby
from typing import Self

from bingo.definitions import LIMITS
from bingo.games.game_replies import GAME
from bingo.games.model.game import find_game, game_required
from bingo.games.model.rounds import Award, current_round
from bingo.games.rules.dealing import numbers
from bingo.games.rules.prizes import Figure, Prize
from bingo.games.service import door, draws, handing_out, results
from bingo.games.service.results import PlacedWin
from bingo.games.views import TicketChangeView, ticket_changes
from bingo.http.request import Request, Schema
from bingo.http.routing import SHARED_FOR_A_SECOND, Api, Routes

route = Routes()

# A room of up to 1,000 polls at the fastest pace. A larger one slows down, so that it asks no more in all.
FASTEST_POLL, SLOWEST_POLL, POLLS_A_SECOND = 1.5, 5.0, 1000 / 1.5


class LiveWinner(Schema, frozen=True):
    prize: Prize
    serial: int
    player: str | None
    call: int
    place: int
    holds: bool
    cells: list[int | None]

    @classmethod
    def of(cls, step: PlacedWin, holders: set[int]) -> Self:
        win, holds = step.win, step.win.serial in holders
        return cls(win.prize, win.serial, step.shown_name, step.call, step.place, holds, numbers(step.layout))


class Contest(Schema, frozen=True):
    """How many have won a prize, were handed it, and drew lots for it."""

    prize: Prize
    wins: int
    holders: int
    drawn_among: int
    among: list[int]  # A few of those who drew lots, including whoever won them.


class LiveView(Schema, frozen=True):
    round: int
    revision: int
    calls: tuple[int, ...]
    called_at: datetime | None
    restarted_at: int
    prizes: list[Prize]
    figure: Figure | None
    paper_in_play: int
    prize_names: dict[Prize, str]
    awarded: list[Prize]
    winners: list[LiveWinner]
    contests: list[Contest]
    drawn_ago: dict[Prize, int]
    title: str
    sponsor: str | None
    delay: int
    late_entry: bool
    phones: int
    phones_open: bool
    guests: int
    poll_seconds: float
    ticket_changes: list[TicketChangeView]


@route("GET", f"{GAME}/live", Api("tickets.live", gives=LiveView), caching=SHARED_FOR_A_SECOND)
def live(request: Request, game_id: str) -> LiveView:
    """Follow the current round. The reply may be a second old."""
    ctx = request.ctx
    game = game_required(find_game(ctx, game_id))
    played = current_round(ctx, game)
    found, given = results.latest(ctx, game, played), door.given(ctx, game)
    by_prize = [
        (list(steps), found.awards.get(prize, Award([])))
        for prize, steps in groupby(found.steps, lambda step: step.win.prize)
    ]
    names = game.prize_names | {prize: award.name for prize, award in found.awards.items()}
    guests = given - game.voided
    return LiveView(
        round=played.number,
        revision=played.revision,
        calls=played.calls,
        called_at=played.called_at,
        restarted_at=played.restarted_at,
        prizes=played.prizes,
        figure=played.figure or None,
        paper_in_play=handing_out.paper_in_play(game, played),
        prize_names={prize: name for prize, name in names.items() if name},
        awarded=list(found.awards),
        winners=[winner for steps, award in by_prize for winner in _winners(steps, set(award.serials))],
        contests=[_contest(steps, award) for steps, award in by_prize],
        drawn_ago=draws.drawn_ago(game, found, ctx.now()),
        title=game.title,
        sponsor=game.sponsor,
        delay=game.delay,
        late_entry=game.late_entry,
        phones=game.phones,
        phones_open=door.places_left(game, given) > 0,
        guests=guests,
        poll_seconds=poll_seconds(guests),
        ticket_changes=ticket_changes(game),
    )


def poll_seconds(guests: int) -> float:
    return round(min(max(guests / POLLS_A_SECOND, FASTEST_POLL), SLOWEST_POLL), 1)


def _winners(steps: list[PlacedWin], holders: set[int]) -> list[LiveWinner]:
    """The first few, and the first few who hold the prize, since lots can give it to one further down."""
    most = LIMITS.winners_listed
    holding = [step for step in steps if step.win.serial in holders][:most]
    listed = {step.win.serial: step for step in (*steps[:most], *holding)}
    return [LiveWinner.of(step, holders) for step in listed.values()]


def _contest(steps: list[PlacedWin], award: Award) -> Contest:
    holders = set(award.serials)
    among = sorted(award.among, key=lambda serial: serial not in holders)[: LIMITS.winners_listed]
    return Contest(steps[0].win.prize, len(steps), len(holders), len(award.among), sorted(among))

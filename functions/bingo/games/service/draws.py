"""Lots are recorded first and revealed slowly, so for a while the server knows more than the room."""

from datetime import datetime

from bingo.games.model.game import Game
from bingo.games.rules.prizes import Prize
from bingo.games.service.results import Results

ROULETTE_SECONDS = 10  # Its spin, and the time that the slowest screen takes to hear of it.


def drawn_ago(game: Game, found: Results, now: datetime) -> dict[Prize, int]:
    """The age in seconds of each draw whose roulette may be spinning still, in the hall or on the stream."""
    ages = {
        prize: int((now - award.drawn_at).total_seconds())
        for prize, award in found.awards.items()
        if award.drawn_at
    }
    return {prize: age for prize, age in ages.items() if 0 <= age < ROULETTE_SECONDS + game.delay}


def before_draws(found: Results, spinning: set[Prize]) -> Results:
    """Drawing lets the winner's name through, and a lone name would give the result away, so names go too."""
    tied = {serial for prize in spinning for serial in found.awards[prize].among}
    return found._replace(
        steps=[step._replace(player=None) if step.win.serial in tied else step for step in found.steps],
        awards={prize: award for prize, award in found.awards.items() if prize not in spinning},
    )

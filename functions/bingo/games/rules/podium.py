"""Who has won what in a round. tests/cases/podiums.json holds the browser to the same rules.

A claim only records that a card was checked for a prize. Its winning call and its place are worked out from
the round's calls each time, so correcting the calls corrects them too.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bingo.common.shapes import Layout
from bingo.games.rules.prizes import PRIZES, Figure, Prize, completing_call, places, positions


class Claim(NamedTuple):
    prize: Prize
    serial: int
    layout: Layout


class Step(NamedTuple):
    claim: Claim
    call: int
    place: int


class Podium(NamedTuple):
    steps: list[Step]  # By prize, best first.
    awards: dict[Prize, list[int]]


def podium(
    calls: Sequence[int], claims: Iterable[Claim], awards: Mapping[Prize, Sequence[int]], figure: Figure
) -> Podium:
    """A claim whose card is not complete has no step on it, and no part in an award."""
    called = positions(calls)
    complete: dict[Prize, list[tuple[int, Claim]]] = {prize: [] for prize in PRIZES}
    for claim in claims:
        if call := completing_call(claim.layout, called, claim.prize, figure):
            complete[claim.prize].append((call, claim))
    found = Podium([], {})
    for prize, winners in complete.items():
        earned = places([call for call, _ in winners])
        found.steps.extend(Step(claim, call, earned[call]) for call, claim in sorted(winners))
        if holders := {claim.serial for _, claim in winners}.intersection(awards.get(prize, ())):
            found.awards[prize] = sorted(holders)
    return found

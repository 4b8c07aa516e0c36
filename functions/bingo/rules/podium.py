"""Who has won what in a round. theme/static/js/rules/podium.js is the browser's twin.

A claim is a fact: this card was checked for this prize. What it is worth follows from the calls.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bingo.rules.dealing import Layout
from bingo.rules.prizes import ROWS_NEEDED, Prize, completing_call, places, positions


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


def podium(calls: Sequence[int], claims: Iterable[Claim], awards: Mapping[Prize, Sequence[int]]) -> Podium:
    """A claim whose card is not complete has no step on it, and no part in an award."""
    called = positions(calls)
    complete: dict[Prize, list[tuple[int, Claim]]] = {prize: [] for prize in ROWS_NEEDED}
    for claim in claims:
        if call := completing_call(claim.layout, called, claim.prize):
            complete[claim.prize].append((call, claim))
    found = Podium([], {})
    for prize, winners in complete.items():
        earned = places([call for call, _ in winners])
        found.steps.extend(Step(claim, call, earned[call]) for call, claim in sorted(winners))
        if holders := {claim.serial for _, claim in winners}.intersection(awards.get(prize, ())):
            found.awards[prize] = sorted(holders)
    return found

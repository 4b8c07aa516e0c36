"""Judges one card against a round's calls, and says what must be stored as a result."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from bingo.common.shapes import Layout
from bingo.errors import Refusal
from bingo.games.model.cards import Ticket
from bingo.games.model.rounds import Claimant, Round, Win
from bingo.games.rules import prizes
from bingo.games.rules.prizes import Prize
from bingo.games.rules.ranges import includes

RECEIPTS_KEPT = 24


class Check(NamedTuple):
    """A card to judge, at the organiser's request or because its guest has shouted."""

    serial: int
    layout: Layout
    ticket: Ticket | None  # None for paper.
    prize: Prize | None  # None for every prize that it has completed.
    is_shout: bool = False
    up_to: int | None = None  # How many of the calls count.
    receipts: Mapping[Prize, str] = {}  # Identify the request, so that a resend can't restore a removed win.
    player: str | UnsetType | None = UNSET  # For paper. service/names.py names a ticket.


class Verdict(NamedTuple):
    layout: Layout
    missing: list[int]
    completed_on: dict[Prize, int | None]
    new_wins: list[Prize]
    round: int
    calls_known: int
    awarded: list[Prize]  # Handed over to others, and not to this card.
    is_barred: bool  # The organiser removed this win, so a shout can't record it.


def judge(
    check: Check, played: Round, recorded: Mapping[Prize, Win], claimant: Claimant, now: datetime
) -> tuple[Verdict, list[Win | Claimant | Ticket]]:
    """The verdict, and the records to write. `recorded` and `claimant` are what is stored for the card."""
    _require_in_round(check, played)
    calls = played.calls[: check.up_to]
    completed = prizes.completed_on(check.layout, calls, played.prizes, played.figure)
    standing = [win.prize for win in recorded.values() if win.stands(played, check.layout)]
    if not (check.ticket or standing or is_handed_out(played, check.serial)):
        message = f"El cartón {check.serial} no está entre los repartidos para la ronda {played.number}."
        raise Refusal("not_handed_out", message)
    barred = claimant.removed if check.is_shout else []
    won = [
        prize
        for prize, call in completed.items()
        if call
        and check.prize in (None, prize)
        and prize not in (*standing, *barred)
        and check.receipts.get(prize) not in claimant.recorded_by
    ]
    writes: list[Win | Claimant | Ticket] = [
        Win(
            version=recorded[prize].version if prize in recorded else None,
            game_id=played.game_id,
            expires_at=played.expires_at,
            round=played.number,
            serial=check.serial,
            prize=prize,
            revision=played.revision,
            checked_at=now,
        )
        for prize in won
    ]
    updated = _claimant_after(check, claimant, won)
    if (ticket := check.ticket) and won and played.number not in ticket.rounds:
        writes += [replace(ticket, rounds=(*ticket.rounds, played.number)), named_as(ticket, updated)]
    elif updated != claimant:
        writes.append(updated)
    verdict = Verdict(
        layout=check.layout,
        missing=prizes.missing(check.layout, calls),
        completed_on=completed,
        new_wins=won,
        round=played.number,
        calls_known=len(calls),
        awarded=[
            each
            for each in played.prizes
            if each in played.awards and check.serial not in played.holders(each)
        ],
        is_barred=check.prize in barred,
    )
    return verdict, writes


def is_handed_out(played: Round, serial: int) -> bool:
    return played.handed_out is None or includes(played.handed_out, serial)


def _require_in_round(check: Check, played: Round) -> None:
    if check.prize and check.prize not in played.prizes:
        name = prizes.NAMES[check.prize].lower()
        raise Refusal("invalid", f"En la ronda {played.number} no se juega a {name}.")
    if check.ticket and check.up_to != 0 and (first := check.ticket.first_round(played)) > played.number:
        raise Refusal(
            "not_in_round", f"El cartón {check.serial} llegó con la ronda empezada: juega desde la {first}."
        )


def named_as(ticket: Ticket, claimant: Claimant) -> Claimant:
    return replace(claimant, player=ticket.name, is_unvetted=ticket.is_unvetted)


def _claimant_after(check: Check, claimant: Claimant, won: list[Prize]) -> Claimant:
    receipts = (*claimant.recorded_by, *(check.receipts[prize] for prize in won if check.receipts))
    removed = [prize for prize in claimant.removed if prize not in won]
    after = replace(claimant, recorded_by=receipts[-RECEIPTS_KEPT:], removed=removed)
    return after if check.player is UNSET else replace(after, player=check.player)

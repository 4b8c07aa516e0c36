"""A game, and the verdict on a card, as the API gives them."""

from datetime import datetime
from typing import Self

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from bingo.common.shapes import SHAPES, ShapeName
from bingo.context import Context
from bingo.games.model.game import Game
from bingo.games.rules import dealing
from bingo.games.rules.labels import Label
from bingo.games.rules.prizes import Figure, Prize
from bingo.games.rules.ranges import Range
from bingo.games.rules.verdict import Verdict
from bingo.games.service import door, handing_out, lists
from bingo.games.service.keys import Role, helper_secret
from bingo.games.service.reading import GameState
from bingo.games.service.results import PlacedWin
from bingo.http.request import Schema


class Square(Schema, frozen=True):
    number: int
    text: str


class WinView(Schema, frozen=True):
    round: int
    prize: Prize
    serial: int
    call: int
    place: int
    player: str | None

    @classmethod
    def of(cls, step: PlacedWin, player: str | None) -> Self:
        return cls(step.win.round, step.win.prize, step.win.serial, step.call, step.place, player)


class AwardView(Schema, frozen=True):
    round: int
    prize: Prize
    serials: list[int]
    among: list[int] | UnsetType = UNSET
    name: str | UnsetType = UNSET


class ClaimView(Schema, frozen=True):
    round: int
    prize: Prize
    serial: int
    cells: list[int | None]
    player: str | None
    checked_at: datetime | None
    unvetted: bool | UnsetType = UNSET  # Its `player` is as a guest typed it.
    figure: Figure | UnsetType = UNSET  # Its round's, if that is the prize.


class CallerView(Schema, frozen=True):
    id: str | None
    heard_at: datetime


class DiplomaView(Schema, frozen=True):
    round: int
    serial: int
    call: int
    card_id: str


class TicketChangeView(Schema, frozen=True):
    edit: int
    first: int
    last: int


def ticket_changes(game: Game) -> list[TicketChangeView]:
    return [TicketChangeView(each.edit, each.first, each.last) for each in game.ticket_changes]


class GameView(Schema, frozen=True):
    id: str
    title: str
    situations: list[Square]
    prizes: list[Prize]
    printed: int
    round: int
    calls: tuple[int, ...]
    past_rounds: list[tuple[int, ...]]
    revision: int
    handed_out: list[Range] | None
    expires_at: datetime
    wins: list[WinView]
    shape: ShapeName
    awards: list[AwardView]
    prize_names: dict[Prize, str]
    sponsor: str | None
    phones: int
    delay: int
    late_entry: bool
    is_own: bool  # It is played with numbers, or with a list that isn't the site's.
    figure: Figure | None
    handed_out_only_counts: bool
    paper_in_play: int
    past_paper_in_play: list[int | None]  # Null for a round in which every card played.
    from_round: int | UnsetType = UNSET
    # For the organiser only.
    helper_secret: str | UnsetType = UNSET
    # For the organiser and the helpers.
    batches: list[str] | UnsetType = UNSET
    bears: int | UnsetType = UNSET
    diplomas: list[DiplomaView] | UnsetType = UNSET
    secret: str | UnsetType = UNSET
    notes: list[str] | UnsetType = UNSET
    print_options: str | UnsetType = UNSET
    claims: list[ClaimView] | UnsetType = UNSET
    caller: CallerView | UnsetType | None = UNSET
    called_at: datetime | UnsetType | None = UNSET
    pauses: int | UnsetType = UNSET
    past_edits: int | UnsetType = UNSET
    tickets: int | UnsetType = UNSET  # How many have been given out, void ones included.
    guests: int | UnsetType = UNSET  # How many of those aren't void.
    freed: int | UnsetType = UNSET  # How many the organiser has voided.
    places_left: int | UnsetType = UNSET
    ticket_changes: list[TicketChangeView] | UnsetType = UNSET

    @classmethod
    def of(cls, ctx: Context, state: GameState) -> Self:
        """What anyone who knows the id may see."""
        game, first, current = state.game, state.rounds[0], state.rounds[-1]
        return cls(
            id=game.game_id,
            title=game.title,
            situations=[Square(number, text) for number, text in enumerate(state.texts, 1)],
            prizes=current.prizes,
            printed=game.printed,
            round=current.number,
            calls=current.calls,
            past_rounds=[finished.calls for finished in state.rounds[:-1]],
            revision=current.revision,
            handed_out=handing_out.shown(game, current),
            expires_at=game.expires_at,
            wins=[WinView.of(step, step.shown_name) for step in state.steps],
            shape=game.shape,
            awards=[
                AwardView(
                    results.played.number, prize, award.serials, award.among or UNSET, award.name or UNSET
                )
                for results in state.results
                for prize, award in results.awards.items()
            ],
            prize_names=game.prize_names,
            sponsor=game.sponsor,
            phones=game.phones,
            delay=game.delay,
            late_entry=game.late_entry,
            is_own=lists.is_own(ctx, state.texts),
            figure=current.figure or None,
            handed_out_only_counts=game.counted_ranges is not None,
            paper_in_play=handing_out.paper_in_play(game, current),
            past_paper_in_play=[
                None if finished.handed_out is None else handing_out.paper_in_play(game, finished)
                for finished in state.rounds[:-1]
            ],
            from_round=first.number if first.number > 1 else UNSET,
        )

    @classmethod
    def for_staff(cls, ctx: Context, state: GameState, role: Role, given: int) -> Self:
        """`given` is how many tickets are out."""
        game, current = state.game, state.rounds[-1]
        return replace(
            cls.of(ctx, state),
            helper_secret=helper_secret(ctx, game) if role == "organiser" else UNSET,
            wins=[WinView.of(step, step.player) for step in state.steps],
            batches=[span.batch_id for span in game.spans],
            bears=dealing.bearable(game.squares, SHAPES[game.shape]),
            diplomas=[
                DiplomaView(played.number, each.serial, each.call, each.card_id)
                for played in state.rounds
                for each in played.diplomas
            ],
            print_options=game.print_options,
            claims=[
                ClaimView(
                    win.round,
                    win.prize,
                    win.serial,
                    dealing.numbers(layout),
                    player,
                    win.checked_at,
                    is_unvetted or UNSET,
                    results.played.figure if win.prize == "figure" else UNSET,
                )
                for results in state.results
                for win, layout, _, _, player, is_unvetted in results.steps
            ],
            caller=CallerView(current.caller, current.heard_at) if current.heard_at else None,
            called_at=current.called_at,
            pauses=current.pauses,
            past_edits=game.past_edits,
            tickets=given,
            guests=given - game.voided,
            freed=game.freed,
            places_left=door.places_left(game, given),
            ticket_changes=ticket_changes(game),
        )


class VerdictView(Schema, frozen=True):
    serial: int
    label: str
    cells: list[int | None]
    missing: list[int]
    completed_on: dict[Prize, int | None]
    won: bool
    new_wins: list[Prize]
    round: int
    calls_known: int
    awarded: tuple[Prize, ...]
    code_checked: bool  # False if the card was named by its serial alone.
    removed: bool | UnsetType = UNSET

    @classmethod
    def of(cls, label: Label, verdict: Verdict, claimed: Prize | None, *, code_checked: bool) -> Self:
        return cls(
            serial=label.serial,
            label=str(label),
            cells=dealing.numbers(verdict.layout),
            missing=verdict.missing,
            completed_on=verdict.completed_on,
            won=any(on for prize, on in verdict.completed_on.items() if claimed in (None, prize)),
            new_wins=verdict.new_wins,
            round=verdict.round,
            calls_known=verdict.calls_known,
            awarded=tuple(verdict.awarded),
            code_checked=code_checked,
            removed=verdict.is_barred or UNSET,
        )

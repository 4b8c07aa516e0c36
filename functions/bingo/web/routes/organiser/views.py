"""A game as the API gives it."""

from datetime import datetime
from typing import Self

from msgspec import UNSET, UnsetType
from msgspec.structs import replace
from werkzeug import Response

from bingo.errors import Refusal
from bingo.features.games import lifecycle, reserve
from bingo.features.games.lifecycle import Play
from bingo.rules import dealing
from bingo.rules.prizes import Prize
from bingo.rules.shapes import SHAPES, ShapeName
from bingo.web import replies
from bingo.web.call import Call, Schema

FROM_ROUND = ("fromRound",)  # The query of each route that gives a game.


class Square(Schema, frozen=True):
    number: int
    text: str


class WinView(Schema, frozen=True):
    round: int
    prize: Prize
    serial: int
    call: int
    place: int
    player: str | None = None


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


class CallerView(Schema, frozen=True):
    id: str | None
    heard_at: datetime


class DiplomaView(Schema, frozen=True):
    round: int
    serial: int
    call: int
    card_id: str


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
    handed_out: list[tuple[int, int]] | None
    expires_at: datetime
    wins: list[WinView]
    # For the organiser only.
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
    # For anyone.
    shape: ShapeName = "3x4"
    awards: list[AwardView] = []  # noqa: RUF012 - msgspec copies it
    prize_names: dict[Prize, str] = {}  # noqa: RUF012
    sponsor: str | None = None
    phones: int = 0
    from_round: int | UnsetType = UNSET

    @classmethod
    def of(cls, play: Play) -> Self:
        """What anyone who knows the id may see."""
        game, first, current = play.game, play.rounds[0], play.rounds[-1]
        return cls(
            id=game.game_id,
            title=game.title,
            situations=[Square(number, text) for number, text in enumerate(play.texts, 1)],
            prizes=current.prizes,
            printed=game.printed,
            round=current.number,
            calls=current.calls,
            past_rounds=[finished.calls for finished in play.rounds[:-1]],
            revision=current.revision,
            handed_out=game.handed_out,
            expires_at=game.expires_at,
            wins=[
                WinView(win.round, win.prize, win.serial, call, place, player)
                for results in play.results
                for win, _, call, place, player in results.steps
            ],
            shape=game.shape,
            awards=[
                AwardView(
                    results.played.number, prize, award.serials, award.among or UNSET, award.name or UNSET
                )
                for results in play.results
                for prize, award in results.awards.items()
            ],
            prize_names=game.prize_names,
            sponsor=game.sponsor,
            phones=game.phones,
            from_round=first.number if first.number > 1 else UNSET,
        )

    @classmethod
    def for_organiser(cls, play: Play) -> Self:
        game, current = play.game, play.rounds[-1]
        return replace(
            cls.of(play),
            batches=[span.batch_id for span in game.spans],
            bears=dealing.bearable(game.squares, SHAPES[game.shape]),
            diplomas=[
                DiplomaView(played.number, each.serial, each.call, each.card_id)
                for played in play.rounds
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
                    win.serial in results.unvetted or UNSET,
                )
                for results in play.results
                for win, layout, _, _, player in results.steps
            ],
            caller=CallerView(current.caller, current.heard_at) if current.heard_at else None,
            called_at=current.called_at,
            pauses=current.pauses,
            past_edits=game.past_edits,
        )


def first_round(call: Call) -> int:
    """The earliest round that the reply must hold. A route asks before it writes, since this may refuse."""
    typed = call.args.get("fromRound", "1")
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10 and int(typed)):
        raise Refusal("invalid", "«fromRound» tiene que ser el número de una ronda.")
    return int(typed)


def as_organised(call: Call, play: Play) -> GameView:
    return replace(GameView.for_organiser(play), tickets=reserve.given(call.ctx, play.game))


def as_it_stands(call: Call, game_id: str, status: int = 200, *, from_round: int = 1) -> Response:
    play = lifecycle.read(call.ctx, game_id, from_round=from_round)
    return replies.json(as_organised(call, play), status)

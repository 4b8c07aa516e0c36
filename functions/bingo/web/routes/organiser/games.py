"""/api/games"""

from datetime import datetime
from typing import Annotated, Self

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace
from werkzeug import Response

from bingo.features import limits
from bingo.features.games import lifecycle, lists, records
from bingo.features.games.lifecycle import Play
from bingo.rules import dealing, prizes
from bingo.rules.prizes import Prize
from bingo.rules.shapes import SHAPES, ShapeName
from bingo.web import replies
from bingo.web.call import Call, Schema
from bingo.web.routes.organiser.lists import DraftList, ListView, font_notes, try_list  # noqa: F401 - released
from bingo.web.routing import Api, Routes

route = Routes()

Serial = Annotated[int, Meta(ge=1, le=999_999)]
Ranges = Annotated[list[tuple[Serial, Serial]], Meta(max_length=1000)]


class NewGame(Schema, frozen=True):
    title: str
    situations: str | None = None
    prizes: list[Prize] | None = None
    shape: ShapeName = "3x4"


class Amendment(Schema, frozen=True):
    title: str | UnsetType = UNSET
    prizes: list[Prize] | UnsetType = UNSET
    handed_out: Ranges | UnsetType | None = UNSET
    situations: str | UnsetType | None = UNSET  # Null is the site's list.
    print_options: str | UnsetType = UNSET


class Square(Schema, frozen=True):
    number: int
    text: str


class WinView(Schema, frozen=True):
    round: int
    prize: Prize
    serial: int
    call: int
    place: int
    player: None = None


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
    shape: ShapeName
    # Each of these is for the organiser only.
    batches: list[str] | UnsetType = UNSET
    bears: int | UnsetType = UNSET
    print_options: str | UnsetType = UNSET
    diplomas: list[DiplomaView] | UnsetType = UNSET
    secret: str | UnsetType = UNSET
    notes: list[str] | UnsetType = UNSET

    @classmethod
    def of(cls, play: Play) -> Self:
        """What anyone who knows the id may see."""
        game, current = play.game, play.rounds[-1]
        return cls(
            id=game.game_id,
            title=game.title,
            situations=[Square(number, text) for number, text in enumerate(play.texts, 1)],
            prizes=current.prizes,
            shape=game.shape,
            printed=game.printed,
            round=current.number,
            calls=current.calls,
            past_rounds=[finished.calls for finished in play.rounds[:-1]],
            revision=current.revision,
            handed_out=game.handed_out,
            expires_at=game.expires_at,
            wins=[
                WinView(win.round, win.prize, win.serial, win.call, place) for win, place in play.podiums()
            ],
        )

    @classmethod
    def for_organiser(cls, play: Play) -> Self:
        return replace(
            cls.of(play),
            batches=[span.batch_id for span in play.game.spans],
            bears=dealing.bearable(play.game.squares, SHAPES[play.game.shape]),
            print_options=play.game.print_options,
            diplomas=[
                DiplomaView(played.number, each.serial, each.call, each.card_id)
                for played in play.rounds
                for each in played.diplomas
            ],
        )


def as_it_stands(call: Call, game_id: str, status: int = 200) -> Response:
    return replies.json(GameView.for_organiser(lifecycle.read(call.ctx, game_id)), status)


@route("POST", "/api/games", Api(NewGame, GameView, 201))
def create(call: Call) -> Response:
    """Create a called game from a pasted list, or from the site's. Only this reply has its `secret`."""
    new = call.body(NewGame)
    title = lifecycle.read_title(new.title)
    texts, notes = lists.situations(call.ctx, new.situations, SHAPES[new.shape])
    chosen = prizes.read_prizes(prizes.DEFAULT if new.prizes is None else new.prizes)
    limits.spend(call.ctx, limits.GAMES, call.address)
    play = lifecycle.create(call.ctx, title, texts, chosen, shape=new.shape)
    notes += font_notes(title, texts)
    secret = records.secret_of(call.ctx, play.game)
    return replies.json(replace(GameView.for_organiser(play), secret=secret, notes=notes), 201)


@route("GET", "/api/games/<id:game_id>", Api(gives=GameView, secret="optional"))
def read(call: Call, game_id: str) -> Response:
    """Read a game. With its secret, also `batches`, `diplomas` and how many cards its list `bears`."""
    play = lifecycle.read(call.ctx, game_id)
    if call.secret is None:
        return replies.json(GameView.of(play))
    records.authorised(call.ctx, play.game, call.secret)
    return replies.json(GameView.for_organiser(play))


@route(
    "PATCH",
    "/api/games/<id:game_id>",
    Api(Amendment, GameView, secret="required", refuses=("round_started", "cards_dealt")),
)
def amend(call: Call, game_id: str) -> Response:
    """Change the settings: the prizes from this round on, and the list until there is a card or a call."""
    game = records.owned(call.ctx, game_id, call.secret)
    changes = call.body(Amendment)
    texts: list[str] | None = None
    if changes.situations is not UNSET:
        texts, notes = lists.situations(call.ctx, changes.situations, SHAPES[game.shape])
    lifecycle.amend(
        call.ctx,
        game,
        changes.title,
        changes.prizes,
        changes.handed_out,
        texts=texts,
        print_options=changes.print_options,
    )
    view = GameView.for_organiser(lifecycle.read(call.ctx, game_id))
    return replies.json(replace(view, notes=notes + font_notes(view.title, texts)) if texts else view)


@route("DELETE", "/api/games/<id:game_id>", Api(status=204, secret="required"))
def delete(call: Call, game_id: str) -> Response:
    """Delete a game with its batches and wins. Its diplomas stay."""
    if game := records.find(call.ctx, game_id):
        records.authorised(call.ctx, game, call.secret)
    lifecycle.erase_game(call.ctx, game_id)  # Also when it is gone: an earlier try may have been cut short.
    return replies.empty()

"""Creating, reading, changing and deleting a game."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace
from werkzeug import Response

from bingo import limits
from bingo.common.new_keys import RequestId
from bingo.common.shapes import SHAPES, ShapeName
from bingo.definitions import LIMITS
from bingo.games.game_replies import FROM_ROUND, GAME, first_round, staff_view
from bingo.games.model.game import Game, find_game, game_key, game_required
from bingo.games.model.rounds import current_round
from bingo.games.rules import prizes
from bingo.games.rules.prizes import Prize
from bingo.games.service import door, keys, lifecycle, lists, results, settings
from bingo.games.service.handing_out import MAX_RANGES, Note
from bingo.games.service.reading import read_game
from bingo.games.views import GameView
from bingo.http import replies
from bingo.http.request import Request, Schema
from bingo.http.routing import POLLED, Api, Routes

route = Routes()

Serial = Annotated[int, Meta(ge=1, le=999_999)]
Ranges = Annotated[list[tuple[Serial, Serial]], Meta(max_length=MAX_RANGES)]
Phones = Annotated[int, Meta(ge=0, le=LIMITS.game_phones)]


class NewGame(Schema, frozen=True):
    title: str
    situations: str | list[str] | None = None
    prizes: list[Prize] | None = None
    figure: list[int] | None = None
    shape: ShapeName = "3x4"
    phones: Phones = 0


class Amendment(Schema, frozen=True):
    title: str | UnsetType = UNSET
    prizes: list[Prize] | UnsetType = UNSET
    figure: list[int] | UnsetType | None = UNSET
    handed_out: Ranges | UnsetType | None = UNSET
    round: int | None = None  # This, `replaces`, `adds` and `late` are about `handed_out`.
    replaces: Ranges | UnsetType | None = UNSET
    adds: bool = False
    late: bool = False
    situations: str | list[str] | UnsetType | None = UNSET  # Null is the site's list.
    print_options: str | UnsetType = UNSET
    prize_names: dict[Prize, str] | UnsetType | None = UNSET
    sponsor: str | UnsetType | None = UNSET
    phones: Phones | UnsetType = UNSET
    delay: Annotated[int, Meta(ge=0, le=LIMITS.longest_delay)] | UnsetType = UNSET
    late_entry: bool | UnsetType = UNSET

    @property
    def is_for_helpers(self) -> bool:
        return self == Amendment(
            handed_out=self.handed_out,
            round=self.round,
            replaces=self.replaces,
            adds=self.adds,
            late=self.late,
        )

    @property
    def note(self) -> Note | None:
        if self.handed_out is UNSET:
            return None
        return Note(self.handed_out, self.round, self.replaces, self.adds, self.late)


class NewKeys(Schema, frozen=True):
    request_id: RequestId


class GameKeys(Schema, frozen=True):
    secret: str
    helper_secret: str


@route(
    "POST",
    "/api/games",
    Api("games.create", NewGame, GameView, 201, refuses=("pool_exhausted",)),
    lane="setup",
    limit=limits.GAMES,
)
def create(request: Request) -> GameView:
    """Create a called game from a pasted list, or from the site's. Only this reply has its `secret`."""
    new = request.body(NewGame)
    title = settings.read_title(new.title)
    texts, notes = lists.situations(request.ctx, new.situations, SHAPES[new.shape])
    chosen = prizes.read_prizes(prizes.DEFAULT if new.prizes is None else new.prizes)
    figure = prizes.read_figure(SHAPES[new.shape], chosen, new.figure or ())
    state = lifecycle.create(
        request.ctx, title, texts, chosen, shape=new.shape, figure=figure, phones=new.phones
    )
    view = GameView.for_staff(request.ctx, state, "organiser", given=0)
    return replace(
        view, secret=keys.game_secret(request.ctx, state.game), notes=notes + lists.font_notes(title, texts)
    )


@route(
    "GET",
    GAME,
    Api("games.read", gives=GameView, secret="optional", query=FROM_ROUND),
    caching=POLLED,
    limit=limits.GAME_READS,
)
def read(request: Request, game_id: str) -> Response:
    """Read a game. With its secret, also `batches`, `diplomas` and how many cards its list `bears`."""
    ctx, first = request.ctx, first_round(request)
    game = game_required(find_game(ctx, game_id))
    role = None if request.secret is None else keys.role_required(ctx, game, request.secret)
    # The tag comes from a few small records, so a poll that finds no news reads no wins.
    [edition] = results.editions_of(ctx, game, current_round(ctx, game))
    given = door.given(ctx, game) if role else 0

    def view() -> GameView:
        state = read_game(ctx, game_id, first, game)
        return GameView.for_staff(ctx, state, role, given) if role else GameView.of(ctx, state)

    tag = ctx.keys.token("game-tag", str((edition.versions, first, role, given)))
    return replies.tagged(request, tag, view)


@route(
    "PATCH",
    GAME,
    Api(
        "games.amend",
        Amendment,
        GameView,
        secret="required",
        refuses=("round_started", "cards_dealt", "pool_exhausted", "game_full", "stale"),
    ),
    lane="setup",
    limit=limits.GAME_CHANGES,
)
def amend(request: Request, game_id: str) -> GameView:
    """Change the settings: the prizes from this round on, and the list until there is a card or a call."""
    game, role = keys.staffed_game(request.ctx, game_id, request.secret)
    changes = request.body(Amendment)
    if not changes.is_for_helpers:
        keys.require_organiser(role)
    texts: list[str] | None = None
    if changes.situations is not UNSET:
        texts, notes = lists.situations(request.ctx, changes.situations, SHAPES[game.shape])
    settings.amend(
        request.ctx,
        game,
        title=changes.title,
        prizes=changes.prizes,
        figure=changes.figure,
        handed_out=changes.note,
        texts=texts,
        print_options=changes.print_options,
        prize_names=changes.prize_names,
        sponsor=changes.sponsor,
        phones=None if changes.phones is UNSET else changes.phones,
        delay=changes.delay,
        late_entry=changes.late_entry,
    )
    view = staff_view(request, game_id, role)
    return replace(view, notes=notes + lists.font_notes(view.title, texts)) if texts else view


@route(
    "POST",
    f"{GAME}/key",
    Api("games.replace_keys", NewKeys, GameKeys, secret="required"),
    limit=limits.NEW_KEYS,
)
def replace_keys(request: Request, game_id: str) -> GameKeys:
    """Replace the organiser's and the helpers' secrets. The same `requestId` gets the same new ones."""
    ctx = request.ctx
    game = game_required(find_game(ctx, game_id))
    game = keys.replace_secrets(ctx, game, request.secret, request.body(NewKeys).request_id)
    return GameKeys(keys.game_secret(ctx, game), keys.helper_secret(ctx, game))


@route(
    "DELETE",
    GAME,
    Api("games.delete", status=204, secret="required"),
    lane="setup",
    limit=limits.GAME_CHANGES,
)
def delete(request: Request, game_id: str) -> None:
    """Delete a game with its batches and wins. Its diplomas stay."""
    if game := request.ctx.store.get(Game, game_key(game_id)):
        if game.is_gone(request.ctx.now()):  # It is left to its TTL, since the clock may be wrong.
            return
        keys.require_organiser(keys.role_required(request.ctx, game, request.secret))
    lifecycle.erase_game(request.ctx, game_id)  # Even if it has gone: an earlier try may have been cut short.

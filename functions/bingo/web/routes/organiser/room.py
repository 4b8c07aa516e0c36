"""/p: what the room may see of a game. Printed QR codes point here, in upper case."""

from typing import NamedTuple

from werkzeug import Response

from bingo.errors import Refusal
from bingo.features.games import batches, lifecycle
from bingo.features.games.lifecycle import Play
from bingo.rules import prizes
from bingo.rules.labels import read_label
from bingo.rules.pasted.marks import is_number
from bingo.rules.shapes import SHAPES
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.failures import STATUSES
from bingo.web.routes.organiser.views import GameView
from bingo.web.routing import Routes

route = Routes()


class ShownSquare(NamedTuple):
    face: str
    phrase: str


@route("GET", "/p/<id:game_id>")
@route("GET", "/P/<id:game_id>")
def follow(call: Call, game_id: str) -> Response:
    """With `?label=`, from the page's own box, it leads to that card."""
    play = lifecycle.read_current_round(call.ctx, game_id)
    if not (typed := call.args.get("label", "").strip()):
        return _page(call, play, "room")
    try:
        return Response(status=303, headers={"Location": f"/p/{game_id}/{read_label(typed)}"})
    except Refusal as refusal:
        return _asking_again(call, play, typed, refusal)


@route("GET", "/p/<id:game_id>/lista")
@route("GET", "/P/<id:game_id>/LISTA")
def callers_list(call: Call, game_id: str) -> Response:
    return _page(call, lifecycle.read_current_round(call.ctx, game_id), "list")


@route("GET", "/p/<id:game_id>/<typed>")
@route("GET", "/P/<id:game_id>/<typed>")
def follow_card(call: Call, game_id: str, typed: str) -> Response:
    play = lifecycle.read_current_round(call.ctx, game_id)
    try:
        label = read_label(typed)
        layout = batches.identify(call.ctx, play.game, label)
    except Refusal as refusal:
        return _asking_again(call, play, typed, refusal)
    played = play.rounds[-1]
    return _page(
        call,
        play,
        "card",
        label=label,
        layout=layout,
        shape=SHAPES[play.game.shape],
        missing=prizes.missing(layout, played.calls),
        completed=prizes.completed_on(layout, played.calls, played.prizes),
    )


def _asking_again(call: Call, play: Play, typed: str, refusal: Refusal) -> Response:
    return _page(call, play, "label", STATUSES[refusal.code], typed=typed[:40], complaint=refusal.message)


def _page(call: Call, play: Play, name: str, status: int = 200, **values: object) -> Response:
    game = GameView.of(play)
    # In a list of bare numbers, the phrase is a square's only number.
    is_bare = all(map(is_number, play.texts))
    return replies.page(
        call,
        f"organiser/{name}.html",
        status,
        game=game,
        squares={
            number: ShownSquare(text, "") if is_bare else ShownSquare(str(number), text)
            for number, text in enumerate(play.texts, 1)
        },
        handed={award.prize: award.serials for award in game.awards},
        stakes=game.prize_names | {award.prize: award.name or "" for award in game.awards},
        prize_names=prizes.NAMES,
        **values,
    )

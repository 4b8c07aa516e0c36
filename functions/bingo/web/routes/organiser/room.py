"""/p: what the room may see of a game. Printed QR codes point here, in upper case."""

from werkzeug import Response

from bingo.features.games import batches, lifecycle
from bingo.rules import prizes
from bingo.rules.labels import read_label
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.routes.organiser.views import GameView
from bingo.web.routing import Routes

route = Routes()


@route("GET", "/p/<id:game_id>")
@route("GET", "/P/<id:game_id>")
def follow(call: Call, game_id: str) -> Response:
    game = GameView.of(lifecycle.read_current_round(call.ctx, game_id))
    return replies.page(call, "organiser/room.html", game=game, prize_names=prizes.NAMES)


@route("GET", "/p/<id:game_id>/lista")
@route("GET", "/P/<id:game_id>/LISTA")
def callers_list(call: Call, game_id: str) -> Response:
    return replies.page(
        call, "organiser/list.html", game=GameView.of(lifecycle.read_current_round(call.ctx, game_id))
    )


@route("GET", "/p/<id:game_id>/<typed>")
@route("GET", "/P/<id:game_id>/<typed>")
def follow_card(call: Call, game_id: str, typed: str) -> Response:
    play = lifecycle.read_current_round(call.ctx, game_id)
    label = read_label(typed)
    layout = batches.identify(call.ctx, play.game, label)
    game = GameView.of(play)
    return replies.page(
        call,
        "organiser/card.html",
        game=game,
        label=label,
        layout=layout,
        missing=prizes.missing(layout, game.calls),
        completed=prizes.completed_on(layout, game.calls, game.prizes),
        places={
            win.prize: win.place for win in game.wins if (win.round, win.serial) == (game.round, label.serial)
        },
        prize_names=prizes.NAMES,
    )

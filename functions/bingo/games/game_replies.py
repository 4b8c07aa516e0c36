"""What the routes that reply with a whole game share."""

from bingo.errors import Refusal
from bingo.games.service import door
from bingo.games.service.keys import Role
from bingo.games.service.reading import read_game
from bingo.games.views import GameView
from bingo.http.request import Request

GAME = "/api/games/<id:game_id>"
FROM_ROUND = ("fromRound",)  # The query of each route that gives a game.


def first_round(request: Request) -> int:
    """The earliest round that the reply must hold. A route asks before it writes, since this may refuse."""
    typed = request.args.get("fromRound", "1")
    if not (typed.isascii() and typed.isdigit() and len(typed) < 10 and int(typed)):
        raise Refusal("invalid", "«fromRound» tiene que ser el número de una ronda.")
    return int(typed)


def staff_view(request: Request, game_id: str, role: Role, from_round: int = 1) -> GameView:
    state = read_game(request.ctx, game_id, from_round)
    return GameView.for_staff(request.ctx, state, role, door.given(request.ctx, state.game))

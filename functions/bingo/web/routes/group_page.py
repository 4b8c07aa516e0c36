"""/g: the page that a group's invitation opens."""

from msgspec import to_builtins
from werkzeug import Response

from bingo.errors import unless_gone
from bingo.features.groups import closing
from bingo.features.groups.records import SEATS, Board
from bingo.rules.pool import in_play
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.routes.groups import GroupView
from bingo.web.routing import Routes

route = Routes()
_SHORT_BOARD, _TOP = 10, 5  # As in theme/static/js/rules/standings.js.


@route("GET", "/g/<id:group_id>")
def group(call: Call, group_id: str) -> Response:
    with unless_gone():
        return _page(call, closing.visit(call.ctx, group_id))
    return replies.page(call, "groups/gone.html", 404, group_id=group_id)


def _page(call: Call, board: Board) -> Response:
    view = GroupView.of(board)
    is_whole = "todos" in call.args or view.member_count <= _SHORT_BOARD
    rows = board.standings if is_whole else board.standings[:_TOP]
    return replies.page(
        call,
        "groups/group.html",
        group=view,
        group_data=to_builtins(view) | {"seats": SEATS},
        seats=SEATS,
        # The template is never handed what it mustn't show.
        board=board if view.public_board else None,
        rows=rows if view.public_board else [],
        situations=in_play(call.ctx.pool),
    )

"""/g: the page that a group's invitation opens."""

from werkzeug import Response

from bingo.features.groups import closing
from bingo.rules.pool import in_play
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.routing import Routes

route = Routes()


@route("GET", "/g/<id:group_id>")
def group(call: Call, group_id: str) -> Response:
    board = closing.visit(call.ctx, group_id)
    return replies.page(
        call,
        "groups/group.html",
        group=board.group,
        count=len(board.members),
        # The template is never handed what it mustn't show.
        board=board if board.group.public_board else None,
        situations=in_play(call.ctx.pool),
    )

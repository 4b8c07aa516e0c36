"""/g: the page that a group's invitation opens, and the picture that chat apps show for it."""

from msgspec import to_builtins
from werkzeug import Response

from bingo import limits
from bingo.common.pool import in_play
from bingo.common.spanish import counted
from bingo.errors import unless_gone
from bingo.groups.model.board import live_group
from bingo.groups.model.records import Group
from bingo.groups.service import overviews
from bingo.groups.views import GroupView, Standings
from bingo.http import replies
from bingo.http.request import Request
from bingo.http.routing import Routes

route = Routes()


@route("GET", "/g/<id:group_id>", limit=limits.GROUP_READS)
def group(request: Request, group_id: str) -> Response:
    with unless_gone():
        return _page(request, live_group(request.ctx, group_id))
    return replies.page(request, "groups/gone.html", 404, group_id=group_id)


@route("GET", "/g/<id:group_id>/preview.png", lane="render", limit=limits.PICTURES)
def group_preview(request: Request, group_id: str) -> Response:
    found, overview = overviews.read(request.ctx, live_group(request.ctx, group_id), overviews.TOP)

    from bingo.render.fonts import legible, undrawable
    from bingo.render.previews import draw_invitation
    from bingo.render.samples import showcase

    name, playing = found.name, counted(overview.member_count, "miembro", "miembros")
    shown = legible(name) or "Hay sitio en el grupo"
    return replies.png(
        draw_invitation("¡Únete!", shown, playing, showcase(request.ctx.pool)), undrawable(name)
    )


def _page(request: Request, group: Group) -> Response:
    is_long = "todos" in request.args and group.public_board
    count = overviews.MOST_ROWS if is_long else overviews.TOP.size
    group, overview = overviews.read(request.ctx, group, overviews.window_for(0, count))
    view = GroupView.of(group, overview.member_count)
    board = Standings.of(group, overview, overview.rows[:count], None, request.ctx.now())
    # As in src/groups/standings.ts, the top leaves out resting members, unless nobody is racing.
    rows = [row for row in board.members if is_long or row.place or not (row.expired and board.playing_count)]
    return replies.page(
        request,
        "groups/group.html",
        group=view,
        group_data=to_builtins(view),
        # The template is never handed what it mustn't show.
        board=board if group.public_board else None,
        rows=rows if group.public_board else [],
        is_long=is_long,
        situations=in_play(request.ctx.pool),
    )

"""The picture that /situaciones shares, and that chat apps show for its link."""

from werkzeug import Response

from bingo import limits
from bingo.barometer import rules, service
from bingo.common.pool import in_play
from bingo.http import replies
from bingo.http.request import Request
from bingo.http.routing import HOURLY_BY_MONTH, Routes

route = Routes()


# «barometro» stands where a card's id does, so the gateway's route for previews covers this too.
@route("GET", "/v/barometro/preview.png", lane="render", caching=HOURLY_BY_MONTH, limit=limits.PICTURES)
def picture(request: Request) -> Response:
    ctx, month = request.ctx, request.args.get("month")
    found = service.latest(ctx.store) if month is None else service.of_month(ctx.store, month)

    from bingo.render.barometer import ROWS, Row, draw_barometer, draw_without_figures
    from bingo.render.branding import load_branding

    if not (found and (ranked := rules.ranking(found.troubles))):
        phrases = tuple(each.text for each in in_play(ctx.pool)[:ROWS])
        return replies.png(draw_without_figures(phrases, ctx.site_url, load_branding()))
    rows = tuple(Row(each.text, each.dealt, each.suffered, each.caused) for each in ranked)
    return replies.png(draw_barometer(rows, found.cards, found.at, ctx.site_url, load_branding()))

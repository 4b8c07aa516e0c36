"""/c: a card in play, for whoever was sent its link."""

from werkzeug import Response

from bingo.features import card_record
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.routes.group_page import group
from bingo.web.routes.pictures import card_preview, group_preview
from bingo.web.routing import Routes

__all__ = ["card_preview", "group", "group_preview", "live_card", "route"]  # As released.

route = Routes()


@route("GET", "/c/<id:card_id>")
def live_card(call: Call, card_id: str) -> Response:
    if card := card_record.find_live(call.ctx, card_id):
        return replies.page(call, "live-card.html", card=card)
    return replies.page(call, "gone-card.html", 404)

"""/c: a card in play, for whoever was sent its link."""

from werkzeug import Response
from werkzeug.utils import redirect

from bingo.cards.model import find_live_card
from bingo.http import replies
from bingo.http.request import Request
from bingo.http.routing import Routes

route = Routes()


@route("GET", "/c/<id:card_id>")
def live_card(request: Request, card_id: str) -> Response:
    if card := find_live_card(request.ctx, card_id):
        if card.is_own:  # It was never in play here, and this page is about chargers.
            return redirect(f"/v/{card.id}", 303)
        return replies.page(request, "live-card.html", card=card)
    return replies.page(request, "gone-card.html", 404)

"""/v: what a stranger sees after scanning a diploma."""

from werkzeug import Response
from werkzeug.utils import redirect

from bingo.features import card_record
from bingo.rules.card import CITATIONS
from bingo.rules.ids import read_serial
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.routes.pictures import diploma
from bingo.web.routing import Routes

__all__ = ["diploma", "look_up", "route", "verify"]  # As released.

route = Routes()


@route("GET", "/v")
def look_up(call: Call) -> Response:
    typed = call.args.get("id", "").strip()
    if not typed:
        return replies.page(call, "verify/search.html")
    if card_id := read_serial(typed):
        return redirect(f"/v/{card_id}", 303)
    return _unknown(call, typed)


@route("GET", "/v/<typed>")
def verify(call: Call, typed: str) -> Response:
    card_id = read_serial(typed)
    card = card_record.find_live(call.ctx, card_id) if card_id else None
    if card is None:
        return _unknown(call, typed)
    if card.honorific is None:
        return replies.page(call, "verify/playing.html", card=card)
    return replies.page(call, "verify/verified.html", card=card, citation=CITATIONS[card.honorific])


def _unknown(call: Call, typed: str) -> Response:
    return replies.page(call, "verify/unknown.html", 404, typed=typed, malformed=read_serial(typed) is None)

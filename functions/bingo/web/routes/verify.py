"""/v: what a stranger sees after scanning a diploma."""

from urllib.parse import quote

from werkzeug import Response
from werkzeug.utils import redirect

from bingo.features import card_record
from bingo.features.card_record import Card
from bingo.rules.ids import serials_in
from bingo.web import replies
from bingo.web.call import Call
from bingo.web.routes.pictures import diploma
from bingo.web.routing import Routes

__all__ = ["diploma", "look_up", "route", "verify"]  # As released.

route = Routes()


@route("GET", "/V")
@route("GET", "/v")
def look_up(call: Call) -> Response:
    typed = call.args.get("id", call.args.get("ID", "")).strip()
    if not (candidates := serials_in(typed)):
        return replies.page(call, "verify/search.html", typed=typed)
    card = _first(call, candidates) if len(candidates) > 1 else None
    return redirect(f"/v/{card.id if card else candidates[0]}", 303)


@route("GET", "/V/<typed>")
@route("GET", "/v/<typed>")
def verify(call: Call, typed: str) -> Response:
    candidates = serials_in(typed)
    if (card := _first(call, candidates)) is None:
        return replies.page(call, "verify/unknown.html", 404, typed=typed, malformed=not candidates)
    return replies.page(call, "verify/verified.html" if card.honorific else "verify/playing.html", card=card)


@route("GET", "/V/<id:card_id>/<name>")
def in_capitals(call: Call, card_id: str, name: str) -> Response:
    """A picture's address, as a QR code or a keyboard may spell it."""
    return redirect(f"/v/{card_id}/{quote(name.lower())}", 303)


def _first(call: Call, candidates: list[str]) -> Card | None:
    return next(filter(None, (card_record.find_live(call.ctx, each) for each in candidates)), None)

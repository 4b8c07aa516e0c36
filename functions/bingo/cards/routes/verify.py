"""/v: what a stranger sees after scanning a diploma."""

from urllib.parse import quote

from werkzeug import Response
from werkzeug.utils import redirect

from bingo.cards.model import Card, find_live_card
from bingo.common.ids import serials_in
from bingo.http import replies
from bingo.http.request import Request
from bingo.http.routing import Routes

route = Routes()


@route("GET", "/V")
@route("GET", "/v")
def look_up(request: Request) -> Response:
    typed = request.args.get("id", request.args.get("ID", "")).strip()
    if not (candidates := serials_in(typed)):
        return replies.page(request, "verify/search.html", typed=typed)
    card = _first(request, candidates) if len(candidates) > 1 else None
    return redirect(f"/v/{card.id if card else candidates[0]}", 303)


@route("GET", "/V/<typed>")
@route("GET", "/v/<typed>")
def verify(request: Request, typed: str) -> Response:
    candidates = serials_in(typed)
    if (card := _first(request, candidates)) is None:
        return replies.page(request, "verify/unknown.html", 404, typed=typed, malformed=not candidates)
    return replies.page(
        request,
        "verify/verified.html" if card.honorific else "verify/playing.html",
        card=card,
        is_own=card.is_own,
    )


@route("GET", "/V/<id:card_id>/<name>", lane="render")
def in_capitals(request: Request, card_id: str, name: str) -> Response:
    """Redirects a picture's address in upper case, as a QR code or a keyboard may spell it."""
    return redirect(f"/v/{card_id}/{quote(name.lower())}", 303)


def _first(request: Request, candidates: list[str]) -> Card | None:
    return next(filter(None, (find_live_card(request.ctx, each) for each in candidates)), None)

"""/baja: leaving the newsletter."""

from werkzeug import Response

from bingo import limits
from bingo.http import replies
from bingo.http.request import Request
from bingo.http.routing import Routes
from bingo.mail.service import newsletter

route = Routes()


@route("GET", "/baja/<token>")
def offer_to_unsubscribe(request: Request, token: str) -> Response:
    """Mail scanners open links, so opening this one only shows a button."""
    newsletter.mailbox_in(request.ctx, token)
    return replies.page(request, "unsubscribe.html", done=False)


@route("POST", "/baja/<token>", limit=limits.UNSUBSCRIBES)
def unsubscribe(request: Request, token: str) -> Response:
    newsletter.unsubscribe(request.ctx, newsletter.mailbox_in(request.ctx, token))
    return replies.page(request, "unsubscribe.html", done=True)

"""The one place where an error becomes a status: JSON under /api, a page anywhere else."""

from werkzeug import Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound, RequestEntityTooLarge

from bingo import log
from bingo.errors import Refusal, Unavailable
from bingo.http import replies
from bingo.http.guards import too_large
from bingo.http.request import Request

_CODES = {
    400: "invalid bad_label",
    403: "forbidden cross_site wrong_password members_only forged_label",
    404: "not_found",
    405: "method_not_allowed",
    409: "not_complete card_completed name_taken already_in_group group_full round_started "
    "pool_exhausted game_full stale diploma_issued layout_mismatch not_won cards_dealt "
    "no_tickets not_in_round not_handed_out",
    410: "expired",
    413: "too_large",
    429: "rate_limited",
    500: "internal",
    503: "unavailable mail_unavailable",
}
STATUSES = {code: status for status, codes in _CODES.items() for code in codes.split()}

FROM_ANY_ROUTE = (
    "invalid",
    "forbidden",
    "cross_site",
    "not_found",
    "too_large",
    "rate_limited",
    "unavailable",
)


def reply_to(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(request, error)
    status = STATUSES[refusal.code]
    if status >= 500:
        log.failure(error, route=request.route)
    if request.path == "/api" or request.path.startswith("/api/"):
        response = _as_json(refusal)
    else:
        response = replies.page(request, "refusal.html", status, status=status, message=refusal.message)
    if refusal.retry_after:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(sorted(error.valid_methods or ()))
    return response


def _as_json(refusal: Refusal) -> Response:
    return replies.json({"error": refusal.code, "message": refusal.message}, STATUSES[refusal.code])


def _as_refusal(request: Request, error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case Unavailable():
            message = "El archivo no responde ahora mismo. Vuelve a intentarlo en un momento."
            return Refusal("unavailable", message, retry_after=5)
        case NotFound():
            return Refusal("not_found", "En esta dirección no hay nada. Revisa que esté bien copiada.")
        case MethodNotAllowed():
            return Refusal("method_not_allowed", "Esta dirección no admite ese método.")
        case RequestEntityTooLarge():
            return too_large(request)
        case HTTPException():
            return Refusal("invalid", "La petición ha llegado incompleta o mal formada.")
        case _:
            return Refusal("internal", "Algo ha fallado de nuestro lado. Vuelve a intentarlo más tarde.")

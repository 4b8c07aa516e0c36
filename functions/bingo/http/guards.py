"""What every request must pass before a route sees it, and the headers that every reply carries."""

from werkzeug import Response

from bingo.common.keys import same_secret
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.http import router
from bingo.http.request import Request

# template.yaml gives the static site the same ones.
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "same-origin",
    "Strict-Transport-Security": "max-age=31536000",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
TURNED_AWAY = "bingo.turned_away"  # `bingo serve` sets it in the environ of a request whose lane is full.
LONGEST_LENGTH = 20  # The digits of a Content-Length.
_READS = {"GET", "HEAD", "OPTIONS"}


def too_large(request: Request) -> Refusal:
    kilobytes = (request.max_content_length or 0) // 1024
    size = f"{kilobytes} KB" if kilobytes < 1024 else f"{kilobytes // 1024} MB"
    return Refusal("too_large", f"La petición ocupa más de {size}, que es el máximo.")


def secure(response: Response) -> None:
    response.headers.update(SECURITY_HEADERS)
    if response.mimetype == "application/pdf":  # Under the full policy, Safari's viewer shrinks to a strip.
        response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"


def is_from_proxy(request: Request, origin_secret: str | None) -> bool:
    return origin_secret is not None and same_secret(request.headers.get("X-Origin-Secret"), origin_secret)


def admit(request: Request, origin_secret: str | None) -> None:
    if len(request.environ.get("CONTENT_LENGTH", "")) > LONGEST_LENGTH:
        raise Refusal("invalid", "La cabecera Content-Length tiene demasiadas cifras.")
    if (length := request.content_length or 0) > LIMITS.request_bytes:
        request.max_content_length = router.body_limit(request.method, request.path)
        if length > request.max_content_length:
            raise too_large(request)
    request.behind_proxy = is_from_proxy(request, origin_secret)
    if origin_secret and not request.behind_proxy:
        raise Refusal("forbidden", "Esta no es la entrada: usa la dirección pública del sitio.")
    if request.method not in _READS and _is_cross_site(request):
        raise Refusal("cross_site", "La petición viene de otro sitio web, y aquí no se admite.")
    if TURNED_AWAY in request.environ:
        message = "Hay mucha cola en esta ventanilla. Vuelve a intentarlo en unos segundos."
        raise Refusal("unavailable", message, retry_after=5)


def _is_cross_site(request: Request) -> bool:
    if relation := request.headers.get("Sec-Fetch-Site"):
        return relation not in ("same-origin", "none")
    return request.headers.get("Origin", request.ctx.site_url) != request.ctx.site_url

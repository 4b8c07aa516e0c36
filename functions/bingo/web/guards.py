"""What every request must pass before a route sees it, and the headers that every reply carries."""

from werkzeug import Response

from bingo.errors import Refusal
from bingo.rules.keys import same_secret
from bingo.web.call import MAX_BODY_BYTES, Call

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
_READS = {"GET", "HEAD", "OPTIONS"}


def too_large() -> Refusal:
    return Refusal("too_large", f"La petición ocupa más de {MAX_BODY_BYTES // 1024} KB, que es el máximo.")


def secure(response: Response) -> None:
    response.headers.update(SECURITY_HEADERS)
    if response.mimetype == "application/pdf":  # Under the full policy, Safari's viewer shrinks to a strip.
        response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"


def admit(call: Call, origin_secret: str | None) -> None:
    if (call.content_length or 0) > MAX_BODY_BYTES:
        raise too_large()
    if origin_secret:
        if not same_secret(call.headers.get("X-Origin-Secret"), origin_secret):
            raise Refusal("forbidden", "Esta no es la entrada: usa la dirección pública del sitio.")
        call.behind_proxy = True
    if call.method not in _READS and _is_cross_site(call):
        raise Refusal("cross_site", "La petición viene de otro sitio web, y aquí no se admite.")
    if TURNED_AWAY in call.environ:
        message = "Hay mucha cola en esta ventanilla. Vuelve a intentarlo en unos segundos."
        raise Refusal("unavailable", message, retry_after=5)


def _is_cross_site(call: Call) -> bool:
    if relation := call.headers.get("Sec-Fetch-Site"):
        return relation not in ("same-origin", "none")
    return call.headers.get("Origin", call.ctx.site_url) != call.ctx.site_url

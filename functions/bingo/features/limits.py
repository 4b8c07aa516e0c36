"""Rate limits in fixed windows, sized so that a venue behind one address can play."""

from typing import NamedTuple

from bingo.errors import Refusal
from bingo.features.context import Context
from bingo.rules.spanish import counted

MINUTE, HOUR, DAY = 60, 3600, 86400


class Limit(NamedTuple):
    name: str
    most: int
    seconds: int
    excess: str = ""  # Opens the refusal.


CARDS = Limit("cards", 300, MINUTE, "Demasiados cartones")
GROUPS = Limit("groups", 100, HOUR, "Demasiados grupos nuevos")
GAMES = Limit("games", 30, HOUR, "Demasiadas partidas nuevas")
PRINTING = Limit("printing", 120, 10 * MINUTE, "Demasiados lotes e impresiones")
LISTS = Limit("lists", 600, 10 * MINUTE, "Demasiadas listas")
TICKETS = Limit("tickets", 2000, 10 * MINUTE, "Demasiados cartones para móvil")
SHOUTS = Limit("shouts", 10, MINUTE, "Demasiados premios cantados")
WRONG_PASSWORDS = Limit("passwords", 300, 10 * MINUTE, "Demasiadas contraseñas equivocadas")
WRONG_PASSWORDS_FROM_CARD = Limit("card-passwords", 30, 10 * MINUTE, "Demasiadas contraseñas equivocadas")
EMAIL_LINKS = Limit("email-links", 1000, HOUR, "Demasiados correos asociados")
RECOVERIES = Limit("recoveries", 100, HOUR, "Demasiadas peticiones de recuperación")
# Past these two, the reply stays the same and no mail leaves.
MAILS_TO_INBOX = Limit("inbox", 3, HOUR)
MAILS_FROM_SITE = Limit("mails", 250, DAY)


def tally(ctx: Context, limit: Limit, who: str, by: int = 1) -> int:
    """Count a use, and return the uses in this window. `who` is stored only as a keyed hash."""
    window = int(ctx.now().timestamp()) // limit.seconds
    name = f"{limit.name}#{ctx.keys.token('rate', f'{limit.name}:{window}:{who}')}"
    return ctx.store.table.bump(name, (window + 1) * limit.seconds, by)


def allows(ctx: Context, limit: Limit, who: str) -> bool:
    return not ctx.rate_limits or tally(ctx, limit, who) <= limit.most


def spend(ctx: Context, limit: Limit, who: str) -> None:
    if not allows(ctx, limit, who):
        raise _refusal(ctx, limit)


def refund(ctx: Context, limit: Limit, who: str) -> None:
    """Give back a use that came to nothing."""
    if ctx.rate_limits:
        tally(ctx, limit, who, by=-1)


def require_room(ctx: Context, limit: Limit, who: str) -> None:
    """Refuse once the limit is used up, without counting this use. For limits that count only failures."""
    if ctx.rate_limits and tally(ctx, limit, who, by=0) >= limit.most:
        raise _refusal(ctx, limit)


def _refusal(ctx: Context, limit: Limit) -> Refusal:
    seconds = limit.seconds - int(ctx.now().timestamp()) % limit.seconds
    wait = counted(-(-seconds // MINUTE), "minuto", "minutos")
    message = f"{limit.excess} desde tu conexión. Vuelve a intentarlo dentro de {wait}."
    return Refusal("rate_limited", message, retry_after=seconds)

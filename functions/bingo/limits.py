"""Rate limits in fixed windows, sized so that a venue of 1,000 behind one address can play.

A test holds the table in docs/limits.md to these numbers.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from typing import NamedTuple

from bingo.common.spanish import counted
from bingo.context import Context
from bingo.errors import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400


class Limit(NamedTuple):
    name: str
    most: int
    seconds: int
    excess: str = ""  # The first words of the refusal.
    uncounted: tuple[str, ...] = ("invalid", "forbidden", "not_found")  # The refusals that don't use it up.
    # Counted in the process, so that a mark or a poll costs no write. On AWS each instance counts its own.
    in_memory: bool = False
    # Counted apart for each secret, so that a neighbour on the same Wi-Fi can't use it up.
    per_secret: bool = False


CARDS = Limit("cards", 3000, 10 * MINUTE, "Demasiados cartones")
CARD_CHANGES = Limit("card-changes", 600, MINUTE, "Demasiados cambios", in_memory=True, per_secret=True)
NEW_KEYS = Limit("new-keys", 3000, HOUR, "Demasiados cambios de clave")
PICTURES = Limit("pictures", 6000, 10 * MINUTE, "Demasiadas imágenes", in_memory=True)

GROUPS = Limit("groups", 1000, HOUR, "Demasiados grupos nuevos", ("invalid", "forbidden", "name_taken"))
JOINS = Limit("joins", 3000, 10 * MINUTE, "Demasiadas entradas en grupos")
NEW_MEMBERS = Limit(
    "new-members",
    1500,
    DAY,
    "Demasiados miembros nuevos en este grupo",
    ("expired", "card_completed", "already_in_group", "wrong_password", "invalid", "not_found"),
)
WHOLE_BOARDS = Limit("whole-boards", 120, 10 * MINUTE, "Demasiadas búsquedas", in_memory=True)
GROUP_CHANGES = Limit("group-changes", 600, 10 * MINUTE, "Demasiados cambios en el grupo", per_secret=True)
GROUP_READS = Limit("group-reads", 30_000, MINUTE, "Demasiadas consultas", in_memory=True, per_secret=True)

GAMES = Limit("games", 30, HOUR, "Demasiadas partidas nuevas")
GAME_CHANGES = Limit("game-changes", 600, MINUTE, "Demasiados cambios", in_memory=True, per_secret=True)
GAME_READS = Limit("game-reads", 6000, MINUTE, "Demasiadas consultas", in_memory=True, per_secret=True)
ROUNDS = Limit("rounds", 300, HOUR, "Demasiadas rondas", per_secret=True)
CHECKS = Limit("checks", 3000, 10 * MINUTE, "Demasiadas comprobaciones", per_secret=True)
PRINTING = Limit("printing", 120, 10 * MINUTE, "Demasiados lotes e impresiones")
LISTS = Limit("lists", 600, 10 * MINUTE, "Demasiadas listas", uncounted=())
LIST_FILES = Limit("list-files", 60, 10 * MINUTE, "Demasiados archivos", uncounted=())
TICKETS = Limit("tickets", 10_000, 10 * MINUTE, "Demasiados cartones para móvil")
SHOUTS = Limit("shouts", 10, MINUTE, "Demasiados premios cantados")
WRONG_PASSWORDS = Limit("passwords", 300, 10 * MINUTE, "Demasiadas contraseñas equivocadas")
WRONG_PASSWORDS_FROM_CARD = Limit("card-passwords", 30, 10 * MINUTE, "Demasiadas contraseñas equivocadas")

EMAIL_LINKS = Limit("email-links", 5000, HOUR, "Demasiados correos asociados")
RECOVERED_PAGES = Limit("recovered-pages", 3000, HOUR, "Demasiadas consultas")
UNSUBSCRIBES = Limit("unsubscribes", 3000, HOUR, "Demasiadas bajas")
# The one limit that isn't sized for a venue: it keeps one address from using up the site's mail.
RECOVERIES = Limit("recoveries", 30, DAY, "Demasiadas recuperaciones", ("invalid", "mail_unavailable"))
MAILS_TO_INBOX = Limit("inbox", 3, HOUR)  # Past it, the reply stays the same and no mail leaves.
MAILS_FROM_SITE = Limit("mails", 250, DAY)

HEALTH_CHECKS = Limit("health-checks", 600, MINUTE, "Demasiadas consultas", in_memory=True)


def tally(ctx: Context, limit: Limit, who: str, by: int = 1) -> int:
    """Count a use, and return the uses in this window. `who` is stored only as a keyed hash."""
    window = int(ctx.now().timestamp()) // limit.seconds
    hashed = ctx.keys.token("rate", f"{limit.name}:{window}:{who}")
    if limit.in_memory:
        return ctx.counters.bump(limit.name, window, hashed, by)
    return ctx.store.table.bump(f"{limit.name}#{hashed}", (window + 1) * limit.seconds, by)


def allows(ctx: Context, limit: Limit, who: str) -> bool:
    return not ctx.rate_limits or tally(ctx, limit, who) <= limit.most


def spend(ctx: Context, limit: Limit, who: str) -> None:
    if not allows(ctx, limit, who):
        raise _refusal(ctx, limit)


def refund(ctx: Context, limit: Limit, who: str) -> None:
    """Give back a use that came to nothing."""
    if ctx.rate_limits:
        tally(ctx, limit, who, by=-1)


@contextmanager
def counting(ctx: Context, limit: Limit, who: str) -> Iterator[None]:
    """Spend a use on the work inside, and give it back if that ends in a refusal which doesn't count."""
    spend(ctx, limit, who)
    try:
        yield
    except Refusal as refusal:
        if refusal.code in limit.uncounted:
            refund(ctx, limit, who)
        raise


def is_used_up(ctx: Context, limit: Limit, who: str) -> bool:
    return ctx.rate_limits and tally(ctx, limit, who, by=0) >= limit.most


def require_room(ctx: Context, limit: Limit, who: str) -> None:
    """Refuse once the limit is used up, without counting this use. For limits that count only failures."""
    if is_used_up(ctx, limit, who):
        raise _refusal(ctx, limit)


def until_renewed(ctx: Context, limit: Limit, code: str, cause: str) -> Refusal:
    """A refusal that says how long it is until the limit's next window."""
    seconds = limit.seconds - int(ctx.now().timestamp()) % limit.seconds
    minutes, hours = ceil(seconds / MINUTE), ceil(seconds / HOUR)
    wait = f"{hours} horas" if hours > 1 else counted(minutes, "minuto", "minutos")
    return Refusal(code, f"{cause}. Vuelve a intentarlo dentro de {wait}.", retry_after=seconds)


def _refusal(ctx: Context, limit: Limit) -> Refusal:
    return until_renewed(ctx, limit, "rate_limited", f"{limit.excess} desde tu conexión")

"""When things expire. The browser has the same rule, and tests/cases/expiry.json holds both to it."""

from calendar import monthrange
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bingo.definitions import LIMITS

MADRID = ZoneInfo("Europe/Madrid")

# How long an expired card's record stays, so that its owner is told "expired" and not "unknown".
GRACE = timedelta(days=7)


def months_later(moment: datetime, months: int) -> datetime:
    """The same time on Madrid's clock, on the month's last day if that day is missing.

    `fold=0` moves a skipped hour on by one, and takes the first of a repeated hour.
    """
    local = moment.astimezone(MADRID)
    year, month = divmod(local.year * 12 + local.month - 1 + months, 12)
    day = min(local.day, monthrange(year, month + 1)[1])
    return local.replace(year=year, month=month + 1, day=day, fold=0).astimezone(UTC)


def seat_expiry(card_expires_at: datetime) -> datetime:
    """A member keeps their seat until then. Their expired card is kept too, to prove who they are."""
    return months_later(card_expires_at, LIMITS.resting_months)


def card_expiry(created_at: datetime) -> datetime:
    return months_later(created_at, 1)

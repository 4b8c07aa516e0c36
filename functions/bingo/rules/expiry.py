"""When things expire. theme/static/js/rules/calendar.js does the same in the browser."""

from calendar import monthrange
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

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


def card_expiry(created_at: datetime) -> datetime:
    return months_later(created_at, 1)

"""Dates and counts as a reader in Spain expects them, whatever the machine's locale."""

from datetime import datetime

from bingo.common.expiry import MADRID

_MONTHS = (
    "enero", "febrero", "marzo", "abril", "mayo", "junio",
    "julio", "agosto", "septiembre", "octubre", "noviembre", "diciembre",
)  # fmt: skip


def long_date(moment: datetime) -> str:
    local = moment.astimezone(MADRID)
    return f"{local.day} de {_MONTHS[local.month - 1]} de {local.year}"


def month_and_year(moment: datetime) -> str:
    return long_date(moment).partition(" de ")[2]


def date_and_time(moment: datetime) -> str:
    local = moment.astimezone(MADRID)
    article = "la" if local.hour == 1 else "las"
    return f"{long_date(moment)}, a\u00a0{article}\u00a0{local.hour}:{local.minute:02}"


def counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"

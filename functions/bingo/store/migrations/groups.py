"""The steps for groups whose seats went with their cards, and which were kept by a lease.

A seat, its card and that card's email pointer gain twelve months, and the group and its name outlive them.
Until the full pass has rewritten them, the database would still delete them by their old TTL.
"""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Any

import msgspec

from bingo.common.expiry import GRACE, months_later
from bingo.store.table import Key, Reader

Body = dict[str, Any]

_RESTING_MONTHS = 12
_SLACK = timedelta(days=31)
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def seat(body: Body, _key: Key, _table: Reader) -> None:
    """A member had no id. Theirs is made of what never changes, and of nothing that leads to their card."""
    body["memberId"] = _member_id(body)
    del body["number"]


def card(body: Body, _key: Key, table: Reader) -> None:
    """A card may point at a seat that has gone, and mustn't be kept for that."""
    if not _is_seated(body, table):
        del body["place"]


def pointer(body: Body, table: Reader) -> None:
    linked = _read(table, Key(f"card#{body['cardId']}", "card"))
    if linked and body["expiresAt"] and _is_seated(linked, table):
        body["heldUntil"] = _seat_expiry(body)


def group(body: Body, key: Key, table: Reader) -> None:
    """A group may know only the time of its winning bingo, and may hold a second digest of its name.

    Its owner was its longest-standing member. It didn't know when its race began. The oldest card in
    that race stands for it, and with none, the race began after every card that is seated.
    """
    body.pop("claim", None)
    body.pop("lease")
    if "wonAt" in body:
        body.setdefault("lastBingoAt", body["wonAt"])
    seats = [msgspec.json.decode(each.body, type=Body) for each in table.list(key.pk, "seat#")]
    racing = [_issued_by(each) for each in seats if each.get("race", 1) == body.get("race", 1)]
    after_all = max(map(_issued_by, seats), default=_LONG_AGO) + timedelta(milliseconds=1)
    body["raceStartedAt"] = min(racing, default=after_all)
    body["seatsExpireBy"] = max(filter(None, map(_seat_expiry, seats)), default=_LONG_AGO) + _SLACK
    if seats:
        owner = min(seats, key=lambda each: each["seniority"])
        body["ownerId"] = owner.get("memberId") or _member_id(owner)
    body["lastingSeats"] = sum("completedAt" in each for each in seats)


def name(body: Body, _key: Key, table: Reader) -> None:
    key, body["until"] = Key(f"group#{body['groupId']}", "group"), body.pop("lease")
    if holder := _read(table, key):
        if "lease" in holder:
            group(holder, key, table)
        body["until"] = _group_expiry(holder)


def _member_id(seat: Body) -> str:
    unchanging = f"{seat['groupId']}:{seat['number']}:{seat['seniority']}"
    return f"m{seat['number']}-{sha256(unchanging.encode()).hexdigest()[:12]}"


def _read(table: Reader, key: Key) -> Body | None:
    item = table.get(key)
    return msgspec.json.decode(item.body, type=Body) if item else None


def _is_seated(card: Body, table: Reader) -> bool:
    place = card.get("place")
    held = place and _read(table, Key(f"group#{place['groupId']}", f"seat#{place['number']:03}"))
    return bool(held and held["cardId"] == card["id"])


def _moment(value: object) -> datetime:
    return msgspec.convert(value, datetime)


def _issued_by(seat: Body) -> datetime:
    """When its card was issued. For a completed card, a seat knows only the time of its bingo."""
    return (
        months_later(_moment(seat["expiresAt"]), -1)
        if seat.get("expiresAt")
        else _moment(seat["completedAt"])
    )


def _seat_expiry(body: Body) -> datetime | None:
    return months_later(_moment(body["expiresAt"]), _RESTING_MONTHS) if body.get("expiresAt") else None


def _group_expiry(body: Body) -> datetime | None:
    return None if body.get("lastingSeats") else _moment(body["seatsExpireBy"])


def _card_expiry(body: Body) -> datetime | None:
    if "place" in body or "heldUntil" in body:
        return _seat_expiry(body)
    return _moment(body["expiresAt"]) + GRACE if body["expiresAt"] else None


# By kind, how long an upgraded record is kept.
KEPT_UNTIL: dict[str, Callable[[Body], datetime | None]] = {
    "seat": _seat_expiry,
    "card": _card_expiry,
    "card-pointer": _card_expiry,
    "group": _group_expiry,
    "group-name": lambda body: body["until"] and _moment(body["until"]),
}

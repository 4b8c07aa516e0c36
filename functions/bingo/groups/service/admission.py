"""Who may take a seat: a card that is in play and in no other group, and whose player knows the password."""

import secrets
from dataclasses import dataclass, field

from bingo import limits
from bingo.cards.model import Card, card_expired
from bingo.context import Context
from bingo.definitions import LIMITS
from bingo.errors import Refusal
from bingo.groups.model.records import Group, Seat, find_group, seat_key
from bingo.groups.rules.passwords import SALT_BYTES, hash_password, is_password
from bingo.groups.service import seats
from bingo.store.table import Change, Conflict


@dataclass
class JoinAttempt:
    """Someone's offer of a password. A join checks it several times, and hashes it again only if needed."""

    password: str | None
    address: str
    card_id: str
    _passed: set[bytes] = field(default_factory=set)

    def check_password(self, ctx: Context, group: Group) -> None:
        if group.password_hash is None or group.password_hash in self._passed:
            return
        if not self.password:
            raise Refusal("wrong_password", "Este grupo tiene contraseña. Pídesela a quien te invitó.")
        guessers = {
            limits.WRONG_PASSWORDS: f"{group.id}:{self.address}",
            limits.WRONG_PASSWORDS_FROM_CARD: f"{group.id}:{self.address}:{self.card_id}",
        }
        for limit, who in guessers.items():
            limits.require_room(ctx, limit, who)
        if not is_password(group.id, self.password, group.password_hash):
            for limit, who in guessers.items():
                limits.spend(ctx, limit, who)
            raise Refusal("wrong_password", "Esa no es la contraseña del grupo. Revisa las mayúsculas.")
        self._passed.add(group.password_hash)


def hashed(group_id: str, password: str | None) -> bytes | None:
    return hash_password(group_id, password, secrets.token_bytes(SALT_BYTES)) if password else None


def require_free(ctx: Context, card: Card, joining: str, leaves: str | None = None) -> list[Change]:
    """Refuse a card that can't take a seat. Returns the changes that free any seat that it gives up."""
    if card.is_expired(ctx.now()):
        raise card_expired()
    if card.completed_at:
        raise Refusal("card_completed", "Este cartón ya tiene bingo. Para entrar hace falta uno nuevo.")
    if (seat := seats.seat_of(ctx, card)) is None:
        return []
    if seat.group_id == joining:
        raise Conflict  # A copy of this request got in after the card was read.
    group = find_group(ctx, seat.group_id)
    if group and group.id != leaves:
        raise Refusal("already_in_group", "Este cartón ya está en un grupo. Sal de ese primero.")
    return seats.vacating(ctx, group, [seat])


def free_seat(ctx: Context, group_id: str) -> tuple[int, str | None]:
    """A free seat's number, and the version of any lapsed seat that is still stored under it.

    It is chosen at random, so that people who join at once seldom want the same. The search starts with the
    ten or so seats whose keys begin alike, and takes in ten times as many whenever those are all taken.
    """
    pk, start = seat_key(group_id, secrets.randbelow(LIMITS.group_seats))
    for length in range(len("seat#123"), len("seat#") - 1, -1):
        stored = {seat.number: seat for seat in ctx.store.partition(pk, start[:length]).all(Seat)}
        if free := [number for number in _numbers_under(start[:length]) if number not in stored]:
            return secrets.choice(free), None
    if lapsed := [seat for seat in stored.values() if seat.is_gone(ctx.now())]:
        return (seat := secrets.choice(lapsed)).number, seat.version
    raise Refusal("group_full", "El grupo está completo: no queda ningún sitio libre.")


def _numbers_under(prefix: str) -> list[int]:
    """The numbers of the seats whose keys start so. A key has three digits, or four from 1,000 on."""
    digits = prefix.removeprefix("seat#")
    three, four = (range(int(digits.ljust(n, "0")), int(digits.ljust(n, "9")) + 1) for n in (3, 4))
    return [
        number for number in (*three, *(each for each in four if each >= 1000)) if number < LIMITS.group_seats
    ]

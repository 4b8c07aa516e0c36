"""Rewrites every old record of a table. It scans, so no request may run it.

The site can be live meanwhile: each commit is conditional on the versions that were read. Each commit also
leaves the data whole, so the pass can be killed at any point and run again.
"""

import unicodedata
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial

import msgspec
from msgspec.structs import replace

from bingo.common.keys import Keys
from bingo.common.text import visible
from bingo.store.migrations.upgrades import FORMAT, body_of, is_old, upgraded
from bingo.store.retry import retrying, revising
from bingo.store.table import Change, Check, Delete, Item, Key, Put, Table

DONE = Key("meta", "migrated")  # Its format is that of the last pass that reached the end.
_PER_COMMIT = 25  # The largest records that are rewritten then stay well under a transaction's 4 MB.


def migrate(table: Table, keys: Keys) -> int:
    """Run the pass unless one has already finished. Returns how many records it changed."""
    if (done := table.get(DONE)) and done.format >= FORMAT:
        return 0
    changed = 0
    old: list[Item] = []
    name_keys: list[Key] = []
    former_cards: list[tuple[Key, str]] = []  # Each with the seat that it handed on.
    for item in table.scan():
        if item.kind == "group-name":
            name_keys.append(item.key)
        elif item.kind == "seat":
            former_cards += [(item.key, card_id) for card_id, _ in body_of(item).get("formerCards", [])]
        if is_old(item):
            old.append(item)
        if len(old) == _PER_COMMIT:
            changed += _upgrade(table, old)
            old = []
    changed += _upgrade(table, old)
    for name_key in name_keys:
        changed += _commit(table, partial(_name_repairs, table, keys, name_key))
    for seat, card_id in former_cards:
        changed += _commit(table, partial(_noting_former_seat, table, seat, card_id))
    _commit(table, partial(_finishing, table))
    return changed


def reopen(table: Table) -> None:
    """Make the next `migrate` run the pass, because old records may have come in since the last one."""
    _commit(table, lambda: [Delete(DONE, done.version)] if (done := table.get(DONE)) else [])


def is_migrated_from(stored: Item, original: Item) -> bool:
    """Whether nothing but the pass has changed the record. An import that is repeated leaves it alone."""
    return stored.version.startswith(f"{original.version}.")


def _upgrade(table: Table, scanned: Sequence[Item]) -> int:
    def attempt(items: Sequence[Item]) -> int:
        if changes := [_rewriting(upgraded(item, table)) for item in items if is_old(item)]:
            table.commit(changes)
        return len(changes)

    return revising(scanned, lambda: [item for each in scanned if (item := table.get(each.key))], attempt)


def _name_repairs(table: Table, keys: Keys, name_key: Key) -> list[Change]:
    """A name could outlive its group, or be reserved as it was spelled, invisible characters included."""
    if (name := table.get(name_key)) is None:
        return []
    if (group := table.get(Key(f"group#{body_of(name)['groupId']}", "group"))) is None:
        return [Delete(name.key, name.version)]
    digest = keys.token(
        "group-name", unicodedata.normalize("NFC", visible(body_of(group)["name"]).casefold())
    )
    until = group.ttl and datetime.fromtimestamp(group.ttl, UTC)
    wanted = replace(
        _with(name, digest=digest, until=until), key=Key(f"group-name#{digest}", "name"), ttl=group.ttl
    )
    if wanted.key != name.key:
        # If the right key is taken, another group keeps the name, and this one shares it.
        changes: list[Change] = [
            Delete(name.key, name.version),
            *([] if table.get(wanted.key) else [Put(wanted, None)]),
        ]
    else:
        changes = [] if wanted.ttl == name.ttl else [_rewriting(wanted)]
    return changes and [*changes, Check(group.key, group.version)]


def _noting_former_seat(table: Table, seat: Key, card_id: str) -> list[Change]:
    """A card didn't say which seats it had handed on."""
    if (card := table.get(Key(f"card#{card_id}", "card"))) is None:
        return []
    noted = body_of(card).get("formerSeats", [])
    ref = {"groupId": seat.pk.removeprefix("group#"), "number": int(seat.sk.removeprefix("seat#"))}
    return [] if ref in noted else [_rewriting(_with(upgraded(card, table), formerSeats=[ref, *noted]))]


def _with(item: Item, **fields: object) -> Item:
    return replace(item, format=FORMAT, body=msgspec.json.encode(body_of(item) | fields).decode())


def _rewriting(item: Item) -> Put:
    return Put(replace(item, version=f"{item.version}.{FORMAT}"), item.version)


def _finishing(table: Table) -> list[Change]:
    done = table.get(DONE)
    return [Put(Item(DONE, "migrated", FORMAT, str(FORMAT), "{}"), done.version if done else None)]


def _commit(table: Table, changes_needed: Callable[[], Sequence[Change]]) -> int:
    def attempt() -> int:
        if changes := changes_needed():
            table.commit(changes)
        return sum(not isinstance(change, Check) for change in changes)

    return retrying(attempt)

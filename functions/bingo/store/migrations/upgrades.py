"""Turns one stored record of an earlier format into today's shape. Nothing here writes.

The format number alone doesn't say which fields a record has: releases that could write format 2 went on
writing format 1 wherever they could. So each step looks at the record's content. The steps work on plain
JSON, so that a later change to a model can't change what they do.
"""

from base64 import b64decode, b64encode
from collections.abc import Callable
from itertools import takewhile
from typing import Any

import msgspec
from msgspec.structs import replace

from bingo.store.migrations import groups
from bingo.store.table import Item, Key, Reader

FORMAT = 3  # The one that is written.

Body = dict[str, Any]


def is_old(item: Item) -> bool:
    if item.format >= FORMAT or item.kind not in _STEPS:
        return False
    return item.kind != "card" or "place" in body_of(item)  # Only a seat changes a card.


def upgraded(item: Item, table: Reader) -> Item:
    """It keeps its version, so a commit against the result replaces the old record."""
    if not is_old(item):
        return item
    body = body_of(item)
    _STEPS[item.kind](body, item.key, table)
    ttl = item.ttl
    if item.kind in groups.KEPT_UNTIL:
        until = groups.KEPT_UNTIL[item.kind](body)
        ttl = int(until.timestamp()) if until else None
    return replace(item, format=FORMAT, body=msgspec.json.encode(body).decode(), ttl=ttl)


def body_of(item: Item) -> Body:
    return msgspec.json.decode(item.body, type=Body)


def _game(game: Body, key: Key, table: Reader) -> None:
    """A game didn't say which round is being played, or had only a hint that could be behind."""
    game.pop("roundHint", None)
    game["round"] = max((body_of(each)["number"] for each in table.list(key.pk, "play#round#")), default=1)
    if game.get("reserved"):  # Nor did it count its void tickets.
        game["voided"] = sum("void" in body_of(each) for each in table.list(key.pk, "ticket#"))
    if ranges := game.pop("handedOut", None):  # They belonged to the game, and were only for counting.
        game["countedRanges"] = ranges
    if game.get("printed"):  # Only its batches said which serials had been printed.
        game["paper"] = _printed_runs([body_of(each) for each in table.list(key.pk, "batch#")])


def _printed_runs(batches: list[Body]) -> list[list[int]]:
    runs: list[list[int]] = []
    for batch in sorted(batches, key=lambda each: each["firstSerial"]):
        cells = {"3x4": 12, "4x4": 16, "5x5": 25}[batch.get("shape", "3x4")]
        packed = b64decode(batch["packed"])
        for serial, start in enumerate(range(0, len(packed), cells), batch["firstSerial"]):
            if any(packed[start : start + cells]):
                follows = runs and runs[-1][1] == serial - 1
                runs.append([runs.pop()[0] if follows else serial, serial])
    return runs


def _ticket(ticket: Body, key: Key, table: Reader) -> None:
    """A ticket didn't list the rounds in which it had won, and the organiser named it one round at a time.

    It takes the name that the organiser last gave it, erased or let through.
    """
    own = f"#{ticket['serial']}#claimant"
    found = [body_of(each) for each in table.list(key.pk, "play#win#") if each.key.sk.endswith(own)]
    claimants = sorted(found, key=lambda each: each["round"])
    ticket["rounds"] = [each["round"] for each in claimants]
    if (decided := [each for each in claimants if not each.get("isUnvetted")]) and "void" not in ticket:
        ticket["name"] = decided[-1].get("player")
        ticket["isVetted"] = True


def _round(played: Body, key: Key, table: Reader) -> None:
    """A round with no log of undos showed them only by its stamps: the revision that made each call.

    For each revision at which a win was recorded, the calls that have stood since then are logged as an undo.
    The card of a win that was withdrawn is incomplete under those calls, and any other is complete.
    """
    stamps = played.pop("stamps", [])
    played.pop("sparesWins", None)
    if logged := played.pop("takeBacks", None):
        played["undos"] = logged
        return
    claims = table.list(key.pk, f"play#win#{played['number']}#")
    recorded_at = {body_of(upgraded(each, table))["revision"] for each in claims if each.kind == "game-win"}

    def unchanged_since(revision: int) -> str:
        count = len(list(takewhile(lambda stamp: stamp <= revision, stamps)))
        return b64encode(bytes(played.get("calls", [])[:count])).decode()

    played["undos"] = [
        [revision + 1, unchanged_since(revision)]
        for revision in sorted(recorded_at)
        if revision < played["revision"]
    ]


def _win(win: Body, _key: Key, _table: Reader) -> None:
    """A win named its winning call and that call's stamp. No undo since that stamp had touched the call."""
    del win["call"]
    win["revision"] = win.pop("stamp")


def _pointer(pointer: Body, _key: Key, table: Reader) -> None:
    """The pointer to a completed card may lack the date of its bingo."""
    is_undated = pointer["expiresAt"] is None and "completedAt" not in pointer
    if is_undated and (card := table.get(Key(f"card#{pointer['cardId']}", "card"))):
        pointer["completedAt"] = body_of(card)["completedAt"]
    groups.pointer(pointer, table)


_STEPS: dict[str, Callable[[Body, Key, Reader], None]] = {
    "game": _game,
    "game-round": _round,
    "game-win": _win,
    "game-ticket": _ticket,
    "group": groups.group,
    "group-name": groups.name,
    "seat": groups.seat,
    "card": groups.card,
    "card-pointer": _pointer,
}

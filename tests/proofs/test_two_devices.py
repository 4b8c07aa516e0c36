"""The browser's real card state, as two devices against the real application.

HISTORIES=5000 runs more of them. A failure names its seed.
"""

import json
import os
from collections import Counter
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import pytest

from bingo.store.sqlite import SqliteTable
from tests.proofs.two_devices import PAGE, History, Seam
from tests.support.browser import link_to
from tests.support.devices import running, serve
from tests.support.formats import SNAPSHOTS
from tests.support.groups import card_ids, founded
from tests.support.world import World, filled, full_marks

HISTORIES = int(os.environ.get("HISTORIES", "40"))
START = datetime(2027, 1, 10, tzinfo=UTC)


class DropsField(Seam):
    """The device leaves a field out of one kind of request."""

    def __init__(self, method, field):
        self.method, self.field = method, field

    def request(self, request):
        if request["method"] != self.method or request["url"].endswith(("/forget", "/key")):
            return request
        body = json.loads(request["body"])
        body.pop(self.field, None)
        return request | {"body": json.dumps(body)}


class DropsTrail(Seam):
    """The device sends no trail for one of a diploma's fields."""

    def __init__(self, field):
        self.field = field

    def request(self, request):
        if not request["url"].endswith("/complete"):
            return request
        body = json.loads(request["body"])
        body["trails"].pop(self.field, None)
        return request | {"body": json.dumps(body)}


class DiscardsBlindly(Seam):
    """The device overlooks the marks in the card that it reads before discarding it."""

    def reply(self, history, request, reply):
        held = history.do(request["device"], "view")["cards"]
        is_check = any(card["discarded"] and f"{card['id']}?expired" in request["url"] for card in held)
        if not is_check or reply["status"] != 200:
            return reply
        return reply | {"body": json.dumps(json.loads(reply["body"]) | {"marks": [0] * 12})}


class IgnoresLocking(Seam):
    """The page does nothing when it is hidden."""

    def hide(self, history, name):
        pass


class ForgetsRequestId(Seam):
    """The device makes up a `requestId` each time that it asks for a new key."""

    def __init__(self):
        self.numbers = count(10**16)

    def request(self, request):
        if not request["url"].endswith("/key"):
            return request
        return request | {"body": json.dumps({"requestId": str(next(self.numbers))})}


class MistakesOldKeyForLostCard(Seam):
    """The device takes a refused secret to mean that the card has gone."""

    def reply(self, history, request, reply):
        if reply["status"] != 403:
            return reply
        return reply | {"status": 404, "body": json.dumps({"error": "not_found", "message": "No consta."})}


PLANTED = {
    "new key was lost": ForgetsRequestId(),
    "doesn't say so|was cloned": MistakesOldKeyForLostCard(),
    "gone with marks": DiscardsBlindly(),
    "mark was wiped": DropsField("PATCH", "trails"),
    "mark was overwritten": DropsField("POST", "changes"),
    "name is public": DropsTrail("nick"),
    "gender was changed": DropsTrail("feminine"),
    "bingo was not sung": IgnoresLocking(),
}


def run_histories(folder, how_many, seam):
    counts, world = Counter(), World(None)
    with running(folder, PAGE) as devices:
        for seed in range(how_many):
            table = world.table.real = SqliteTable(Path(":memory:"))
            world.clock.time = START
            history = History(world, devices, seed, seam)
            try:
                history.play()
                history.check()
            except AssertionError as failure:
                failure.add_note(f"In the history of seed {seed}.")
                raise
            finally:
                table.close()
            counts += history.referee.counts
    return counts


def test_nothing_is_lost_or_misnamed_in_any_history(tmp_path):
    counts = run_histories(tmp_path, HISTORIES, Seam())
    print(dict(counts))
    exercised = (
        "bingos",
        "discards",
        "rescues",
        "cells cleared",
        "public names",
        "erasures",
        "genders",
        "reply lost",
        "late",
        "new keys",
        "locked",
    )
    assert [each for each in exercised if counts[each] < HISTORIES / 20] == []


@pytest.mark.parametrize("complaint", PLANTED)
def test_the_histories_find_a_planted_fault(tmp_path, complaint):
    with pytest.raises(AssertionError, match=complaint):
        run_histories(tmp_path, 200, PLANTED[complaint])


def test_all_that_a_page_of_format_1_had_yet_to_send_arrives(tmp_path, local_world):
    world = local_world
    group, old = founded(world)
    sung, named, linked, heir = (world.issue() for _ in range(4))
    world.complete(named, nick="Antes")
    world.mark(old, {filled(old)[0]: 1})
    stored = json.loads((SNAPSHOTS[0] / "local-storage.json").read_text(encoding="utf-8"))
    model = json.loads(stored[f"evbingo.card.{stored['evbingo.currentCardId']}"]) | {
        "unsentMarks": {},
        "group": None,
    }
    seat = {"id": group["id"], "name": group["name"], "alias": "Presi"}
    waiting = [
        (old, {"discarded": True, "group": seat, "unsentMarks": {filled(old)[0]: 0}}),
        (
            heir,
            {
                "id": "local-1",
                "secret": None,
                "group": seat,
                "replaces": {"cardId": old["id"], "secret": old["secret"]},
            },
        ),
        (sung, {"marks": full_marks(sung), "sungMarks": full_marks(sung), "unsentNick": "Begoña"}),
        (named, {"sungMarks": full_marks(named), "completedAt": named["createdAt"], "unsentNick": "Después"}),
    ]
    cards = [
        model | {name: card[name] for name in model.keys() & card.keys()} | changes
        for card, changes in waiting
    ]
    storage = {f"evbingo.card.{card['id']}": json.dumps(card) for card in cards}
    storage |= {"evbingo.currentCardId": "local-1", "evbingo.pendingLink": link_to(linked)[1:]}

    with running(tmp_path, PAGE) as devices:
        devices.reset(world)
        devices.send("open", name="A", seed=1, storage=storage)
        devices.send("call", name="A", exported="start", values=[[]])
        while devices.requests:
            devices.answer(devices.requests[0], serve(world, devices.requests[0]))
        view = devices.send("call", name="A", exported="view", values=[])

    [successor] = [card["id"] for card in view["cards"] if "local-1" in card["formerIds"]]
    assert (view["current"], card_ids(world, group)) == (linked["id"], [successor])
    assert world.get(f"/api/cards/{old['id']}").status_code == 404
    assert [world.get(f"/api/cards/{card['id']}").json["nick"] for card in (sung, named)] == [
        "Begoña",
        "Después",
    ]

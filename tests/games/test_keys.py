"""Each route of a game, with each kind of key."""

import pytest

from bingo.http import router
from tests.support.games import Organiser, phrases
from tests.support.guests import Guest
from tests.support.world import ok, refusal

KEYS = {"organiser", "helper", "guest", "other guest", "other game's", "old organiser", "old helper", "none"}
ORGANISER, STAFF = {"organiser"}, {"organiser", "helper"}
ONCE, AGAIN = "a request of sixteen or more", "another request, just as long"

# The ticket has serial 1 and the paper card has 4. {label} and {batch} are the paper's.
REQUESTS = [
    ("GET", "", None, STAFF | {"none"}),
    ("GET", "/live", None, KEYS),
    ("PATCH", "", {"handedOut": [[1, 9]]}, STAFF),
    ("PATCH", "", {"handedOut": [[1, 9]], "title": "Otra"}, ORGANISER),
    ("PATCH", "", {"sponsor": None}, ORGANISER),
    ("DELETE", "", None, ORGANISER),
    ("POST", "/key", {"requestId": AGAIN}, ORGANISER),
    ("POST", "/batches", {"count": 1}, ORGANISER),
    ("GET", "/batches/{batch}", None, STAFF),
    ("PUT", "/calls", {"calls": [*range(1, 21)], "revision": 1}, ORGANISER),
    ("POST", "/rounds", {"revision": 1}, ORGANISER),
    ("POST", "/pauses", None, STAFF),
    ("POST", "/check", {"label": "{label}", "player": "Paco"}, STAFF),
    ("PUT", "/awards/bingo", {"serials": [4]}, STAFF),
    ("DELETE", "/wins/1/line/4", None, ORGANISER),
    ("POST", "/diplomas", {"label": "{label}", "nick": None}, ORGANISER),
    ("POST", "/tickets", {"name": "Ana"}, KEYS),
    ("GET", "/tickets", None, STAFF),
    ("POST", "/tickets/void", {"serials": [1]}, ORGANISER),
    ("GET", "/tickets/1", None, STAFF | {"guest"}),
    ("PATCH", "/tickets/1", {"name": None}, STAFF | {"guest"}),
    ("DELETE", "/tickets/1", None, ORGANISER | {"guest"}),
    ("POST", "/tickets/1/shout", {"prize": "line", "round": 1}, {"guest"}),
]


class Night:
    """A game whose keys were replaced after its cards were dealt."""

    def __init__(self, world):
        old = Organiser(world, phones=3, situations=phrases(20))
        self.guest, other, self.batch = Guest(old), Guest(old), old.batch(1)
        new = ok(old.send("POST", "/key", {"requestId": ONCE}))
        self.host = Organiser(world, old.created | new)
        ok(self.host.call(list(range(1, 21))))
        for card in (*self.batch["cards"], self.guest.card):
            ok(self.host.check(card))
        self.diploma = ok(self.host.diploma(self.guest.card))
        self.keys = {
            "organiser": new["secret"],
            "helper": new["helperSecret"],
            "guest": self.guest.secret,
            "other guest": other.secret,
            "other game's": Organiser(world).created["helperSecret"],
            "old organiser": old.secret,
            "old helper": old.created["helperSecret"],
            "none": None,
        }

    def send(self, key, method, tail, body):
        if body and "label" in body:
            body = body | {"label": self.batch["cards"][0]["label"]}
        path = self.host.path + tail.format(batch=self.batch["id"])
        return self.host.world.call(method, path, body, secret=self.keys[key])


@pytest.mark.parametrize(("method", "tail", "body", "allowed"), REQUESTS)
def test_a_route_takes_these_keys_and_no_others(local_world, method, tail, body, allowed):
    night = Night(local_world)
    before = local_world.items()
    for key in KEYS - allowed:
        assert refusal(night.send(key, method, tail, body)) == (403, "forbidden"), key
    assert local_world.items() == before
    for key in allowed:
        night = Night(local_world)
        reply = night.send(key, method, tail, body)
        assert reply.status_code < 300, key
        if key == "helper":
            secrets = [*filter(None, night.keys.values()), night.diploma["secret"], "token="]
            assert not any(secret in reply.text for secret in secrets)


def test_every_route_of_a_game_is_tried():
    tried = {
        router.match(each[0], f"/api/games/7kq3m9xa{each[1].format(batch='7kq3m9xa')}")[0]
        for each in REQUESTS
    }
    assert tried == {route for route in router.all_routes() if route.pattern.startswith("/api/games/")}


def test_only_a_repeat_takes_the_old_key_and_print_links_stay(local_world):
    night = Night(local_world)
    repeat = ("old organiser", "POST", "/key", {"requestId": ONCE})
    assert ok(night.send(*repeat)) == {
        "secret": night.keys["organiser"],
        "helperSecret": night.keys["helper"],
    }
    assert refusal(night.send("old helper", *repeat[1:])) == (403, "forbidden")
    assert ok(night.send("organiser", "GET", "/batches/{batch}", None)) == night.batch
    ok(night.send("organiser", "POST", "/key", {"requestId": AGAIN}))
    assert refusal(night.send(*repeat)) == (403, "forbidden")

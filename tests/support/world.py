"""The application with a clock that tests can move, and a client that speaks its API."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from threading import Barrier

from werkzeug.test import Client

from bingo import limits
from bingo.common.keys import Keys
from bingo.context import Context, system_clock
from bingo.http.app import Application
from bingo.site.content import load_blocked_words, load_pool
from bingo.store.records import Store
from bingo.store.table import Delete
from tests.support.declared import assert_as_declared
from tests.support.tables import Spy

SECRET = "a server secret for tests, and for nothing else"
SITE = "https://bingo.example"


class Clock:
    """Stands still at the real time until it is moved."""

    def __init__(self):
        self.time = system_clock()

    def __call__(self):
        return self.time

    def advance(self, **span):
        self.time += timedelta(**span)


class World:
    def __init__(self, table, site_url=SITE, site=None):
        self.table = Spy(table)
        self.clock = Clock()
        self.site = site
        self.ctx = Context(
            Store(self.table), Keys(SECRET), load_pool(), site_url, load_blocked_words(), now=self.clock
        )
        self.restart()

    def restart(self, origin_secret=None, **changes):
        """A new application on the same data, with changes to its context."""
        self.ctx = replace(self.ctx, **changes)
        self.app = Application(self.ctx, origin_secret, self.site)

    def call(self, method, path, body=None, *, secret=None, headers=(), address="203.0.113.1", **options):
        headers = dict(headers) | ({} if secret is None else {"Authorization": f"Bearer {secret}"})
        options |= {} if body is None else {"json": body}
        client = Client(self.app, use_cookies=False)
        response = client.open(
            path, method=method, headers=headers, environ_base={"REMOTE_ADDR": address}, **options
        )
        assert_as_declared(response)
        return response

    def get(self, path, **options):
        return self.call("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.call("POST", path, body, **options)

    def delete(self, path, **options):
        return self.call("DELETE", path, **options)

    def issue(self):
        return ok(self.post("/api/cards", {}), 201)

    def mark(self, card, marks):
        return self.call("PATCH", f"/api/cards/{card['id']}", {"marks": marks}, secret=card["secret"])

    def complete(self, card, caused=0, **body):
        body = {"marks": full_marks(card, caused)} | body
        return self.post(f"/api/cards/{card['id']}/complete", body, secret=card["secret"])

    def discard(self, card):
        return self.delete(f"/api/cards/{card['id']}", secret=card["secret"])

    def replace_key(self, card, request_id="sixteen or longer"):
        return self.post(f"/api/cards/{card['id']}/key", {"requestId": request_id}, secret=card["secret"])

    def use_up(self, limit, who="203.0.113.1", *, leaving=0):
        """As if `who` had made all the requests that the limit allows, but for `leaving`."""
        limits.tally(self.ctx, limit, who, by=limit.most - leaving)

    def items(self):
        return sorted(self.table.real.scan(), key=lambda item: item.key)

    def run_ttl(self):
        """What DynamoDB does by itself, with none of our code running."""
        for item in self.items():
            if item.ttl is not None and item.ttl <= self.clock().timestamp():
                self.table.real.commit([Delete(item.key, item.version)])


def filled(card):
    return [index for index, cell in enumerate(card["cells"]) if cell]


def full_marks(card, caused=0):
    kinds = iter([2] * caused + [1] * (6 - caused))
    return [next(kinds) if cell else 0 for cell in card["cells"]]


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json


def refusal(response):
    """The status and the code of a refusal, which must have the documented form."""
    assert set(response.json) == {"error", "message"}, response.text
    assert response.json["message"].endswith(".")
    return response.status_code, response.json["error"]


def at_once(actions):
    """Runs each action in its own thread, all released together."""
    actions = list(actions)
    gate = Barrier(len(actions))

    def run(action):
        gate.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))

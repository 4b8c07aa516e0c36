"""A full group: everyone joins `bingo serve` at once, and then their board is read, there and on moto."""

import tempfile
import time
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import boto3
from moto import mock_aws

from bingo.commands.data_folder import DataFolder
from bingo.features.groups.records import SEATS
from bingo.store import backup
from bingo.store.dynamo import DynamoTable
from tests.bench.client import Client
from tests.bench.figure import Figure
from tests.support.dynamo import create_dynamo_table
from tests.support.groups import standings
from tests.support.process import serving
from tests.support.world import SECRET, World, at_once, ok

SETTINGS = {"BINGO_SECRET": SECRET, "BINGO_RATE_LIMITS": "off"}


def crowd(url):
    """Founds a group and fills it, each member on a connection of their own."""
    client = Client(url)
    owner, *cards = (client.call("POST", "/api/cards", {}) for _ in range(SEATS))
    terms = {"name": "Todos", "joinPolicy": "open", "publicBoard": False, "alias": "Presi"}
    group = client.call("POST", "/api/groups", terms | {"cardId": owner["id"]}, owner["secret"])
    path = f"/api/groups/{group['id']}/members"
    joins = [
        partial(
            Client(url).call, "POST", path, {"cardId": card["id"], "alias": f"Socia {number}"}, card["secret"]
        )
        for number, card in enumerate(cards)
    ]
    started = time.perf_counter()
    at_once(joins)
    return group, owner, time.perf_counter() - started


def poll(url, group, card, **headers):
    with closing(HTTPConnection(url.removeprefix("http://"))) as connection:
        headers |= {"Authorization": f"Bearer {card['secret']}", "Accept-Encoding": "gzip"}
        connection.request("GET", f"/api/groups/{group['id']}/standings?card={card['id']}", headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.getheader("ETag"), len(reply.read())


def on_dynamo(items, group, card):
    """The board's members, and the calls that reading it takes."""
    with mock_aws():
        client, calls = boto3.client("dynamodb"), []
        create_dynamo_table(client, "bingo")
        table = DynamoTable(client, "bingo")
        backup.commit_all(table, backup.changes_to_restore(table, items))
        client.meta.events.register("before-call", lambda model, **_: calls.append(model.name))
        return len(ok(standings(World(table), group, card))["members"]), len(calls)


def figures():
    with tempfile.TemporaryDirectory() as folder:
        with serving(Path(folder), env=SETTINGS) as server:
            group, owner, seconds = crowd(server.url)
            _, tag, size = poll(server.url, group, owner)
            status, _, size_again = poll(server.url, group, owner, **{"If-None-Match": tag})
        with closing(DataFolder(Path(folder) / ".bingo").open_table()) as table:
            items = [item for item in table.scan() if item.kind != "card" or owner["id"] in item.key.pk]
    seated, calls = on_dynamo(items, group, owner)
    yield Figure(f"Seated, after all but the founder of {SEATS} join at once", seated, at_least=SEATS)
    yield Figure("Until the last is in", seconds, "s")
    yield Figure("Store calls for their members-only board", calls, at_most=3)
    yield Figure("That board, compressed", size / 1000, "kB")
    yield Figure("Status when it hasn't changed", status, at_least=304, at_most=304)
    yield Figure("Its body then", size_again, "B", at_most=0)

"""A whole room asks for tickets at one instant, and then shouts at one instant, on each store."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import boto3
from moto import mock_aws

from bingo.store.dynamo import DynamoTable
from bingo.store.sqlite import SqliteTable
from tests.bench.figure import Figure
from tests.support.games import Organiser, squares
from tests.support.guests import ask_for_ticket
from tests.support.tables import create_dynamo_table, one_call_at_a_time
from tests.support.world import World, at_once

PHONES, GUESTS, SHOUTS = 500, 550, 100


def exactly(name, value, wanted):
    return Figure(name, value, at_least=wanted, at_most=wanted)


def crowd(store, table):
    world = World(table)
    host = Organiser(world, phones=PHONES)
    replies = at_once(partial(ask_for_ticket, host, requestId=f"{n:016}") for n in range(GUESTS))
    cards = [reply.json for reply in replies if reply.status_code == 201]
    yield exactly(f"{store}: tickets given to {GUESTS} guests", len(cards), PHONES)
    yield exactly("Different cards among them", len({frozenset(squares(card)) for card in cards}), PHONES)
    told = sum(reply.json.get("error") == "no_tickets" for reply in replies)
    yield exactly("Guests told that none are left", told, GUESTS - PHONES)

    host.call([square["number"] for square in host.created["situations"]])
    body = {"prize": "bingo", "round": 1}
    at_once(
        partial(world.post, f"{host.path}/tickets/{card['serial']}/shout", body, secret=card["secret"])
        for card in cards[:SHOUTS]
    )
    yield exactly(f"Wins that stand, of {SHOUTS} true shouts", len(host.wins()), SHOUTS)


def figures():
    with TemporaryDirectory() as folder:
        yield from crowd("SQLite", SqliteTable(Path(folder) / "bingo.sqlite3"))
    with mock_aws():
        client = one_call_at_a_time(boto3.client("dynamodb"))
        create_dynamo_table(client, "bingo")
        yield from crowd("DynamoDB, on moto", DynamoTable(client, "bingo"))

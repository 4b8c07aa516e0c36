"""A whole room asks for tickets at one instant, and then shouts at one instant, on each store."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import boto3
from moto import mock_aws

from bingo.store.dynamo import DynamoTable
from bingo.store.sqlite import SqliteTable
from tests.bench.figure import Figure
from tests.support.dynamo import create_dynamo_table, one_call_at_a_time
from tests.support.games import Organiser, squares
from tests.support.guests import Guest, ask_for_ticket
from tests.support.world import World, at_once

PHONES, GUESTS, SHOUTS = 500, 550, 100


def exactly(name, value, wanted):
    return Figure(name, value, at_least=wanted, at_most=wanted)


def arriving(store, world):
    host = Organiser(world, phones=PHONES)
    replies = at_once(partial(ask_for_ticket, host, requestId=f"{n:016}") for n in range(GUESTS))
    cards = [reply.json for reply in replies if reply.status_code == 201]
    yield exactly(f"{store}: tickets given to {GUESTS} guests", len(cards), PHONES)
    yield exactly("Different cards among them", len({frozenset(squares(card)) for card in cards}), PHONES)
    told = sum(reply.json.get("error") == "no_tickets" for reply in replies)
    yield exactly("Guests told that none are left", told, GUESTS - PHONES)


def shouting(store, world):
    host = Organiser(world, phones=SHOUTS)
    guests = [Guest(host) for _ in range(SHOUTS)]
    host.call([square["number"] for square in host.created["situations"]])
    at_once(partial(guest.shout, "bingo") for guest in guests)
    yield exactly(f"{store}: wins that stand, of {SHOUTS} shouts", len(host.wins()), SHOUTS)


def figures():
    """Each scene has an empty table, since moto copies all of it for every transaction."""
    for scene in (arriving, shouting):
        with TemporaryDirectory() as folder:
            yield from scene("SQLite", World(SqliteTable(Path(folder) / "bingo.sqlite3")))
        with mock_aws():
            client = one_call_at_a_time(boto3.client("dynamodb"))
            create_dynamo_table(client, "bingo")
            yield from scene("DynamoDB, on moto", World(DynamoTable(client, "bingo")))

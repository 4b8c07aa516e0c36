"""The calls that DynamoDB gets for each of a player's requests, rate limit included."""

import boto3
from moto import mock_aws

from bench.figure import Figure
from bingo.store.dynamo import DynamoTable
from tests.support.dynamo import create_dynamo_table
from tests.support.world import World, filled


def figures():
    with mock_aws():
        client, calls = boto3.client("dynamodb"), []
        create_dynamo_table(client, "bingo")
        client.meta.events.register("before-call", lambda model, **_: calls.append(model.name))
        world = World(DynamoTable(client, "bingo"))
        card = world.issue()
        requests = {
            "issue": (lambda: world.post("/api/cards", {}), 3),
            "mark": (lambda: world.mark(card, {filled(card)[0]: 1}), 2),
            "complete": (lambda: world.complete(card, nick="Begoña"), 3),
            "verify": (lambda: world.get(f"/v/{card['id']}"), 1),
        }
        for name, (request, most) in requests.items():
            calls.clear()
            assert request().status_code in (200, 201)
            yield Figure(f"Store calls to {name}", len(calls), at_most=most)

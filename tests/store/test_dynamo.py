"""What real DynamoDB sends and moto never does."""

import boto3
import pytest
from botocore.stub import Stubber

from bingo.errors import Unavailable
from bingo.store.dynamo import DynamoTable
from bingo.store.table import Conflict, Item, Key, Put

A, B = (Put(Item(Key("p", sk), "thing", 1, f"version-{sk}", "{}"), None) for sk in "ab")


@pytest.fixture
def stub(moto_client):
    with Stubber(boto3.client("dynamodb")) as stubber:
        stubber.table = DynamoTable(stubber.client, "bingo")
        yield stubber


@pytest.mark.parametrize("changes", [[A], [A, B]], ids=["plain", "transaction"])
def test_a_write_that_is_sent_twice_recognises_itself(dynamo, changes):
    table = DynamoTable(dynamo, "bingo")
    table.commit(changes)
    table.commit(changes)
    assert table.list("p") == [change.item for change in changes]


@pytest.mark.parametrize(
    ("reason", "outcome"),
    [("TransactionConflict", Conflict), ("ThrottlingError", Conflict), ("ValidationError", Unavailable)],
)
def test_only_contention_makes_a_cancelled_transaction_worth_retrying(stub, reason, outcome):
    reasons = {"CancellationReasons": [{"Code": "None"}, {"Code": reason}]}
    stub.add_client_error("transact_write_items", "TransactionCanceledException", modeled_fields=reasons)
    with pytest.raises(outcome):
        stub.table.commit([A, B])


def test_a_plain_write_that_meets_a_transaction_is_a_lost_race(stub):
    stub.add_client_error("put_item", "TransactionConflictException")
    with pytest.raises(Conflict):
        stub.table.commit([A])


def test_an_empty_page_is_not_the_end(stub):
    stored = {name: {"S": "x"} for name in ("pk", "sk", "kind", "version", "body")} | {"format": {"N": "1"}}
    stub.add_response("query", {"Items": [], "LastEvaluatedKey": {"pk": {"S": "x"}}})
    stub.add_response("query", {"Items": [stored]})
    assert len(stub.table.list("x")) == 1


def test_a_missing_table_is_an_outage_and_not_a_missing_item(dynamo):
    with pytest.raises(Unavailable):
        DynamoTable(dynamo, "another").get(A.key)

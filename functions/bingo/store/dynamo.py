"""The table in DynamoDB: string keys `pk` and `sk`, TTL attribute `ttl`, no index."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, Any

from botocore.exceptions import BotoCoreError, ClientError

from bingo.errors import Unavailable
from bingo.store.table import Change, Check, Conflict, Delete, Item, Key, Put, check_commit

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

Attributes = Mapping[str, Any]

# Contention, which boto3 never retries. Nothing was written, so it is handled like a lost race.
_CONTENDED = {"TransactionConflict", "ThrottlingError", "ProvisionedThroughputExceeded"}
_COUNTER = "counter"


class DynamoTable:
    def __init__(self, client: "DynamoDBClient", name: str) -> None:
        self._client = client
        self._name = name

    def get(self, key: Key, *, eventual: bool = False) -> Item | None:
        with _reachable():
            reply = self._client.get_item(TableName=self._name, Key=_key(key), ConsistentRead=not eventual)
        return _item(reply["Item"]) if "Item" in reply else None

    def list(self, pk: str, prefix: str = "", *, start: str = "", limit: int | None = None) -> Sequence[Item]:
        condition, values = "pk = :pk", {":pk": {"S": pk}}
        if start > prefix:
            condition += " AND sk BETWEEN :start AND :end"
            values |= {":start": {"S": start}, ":end": {"S": prefix + "\U0010ffff"}}
        elif prefix:
            condition += " AND begins_with(sk, :prefix)"
            values[":prefix"] = {"S": prefix}
        query = {"KeyConditionExpression": condition, "ExpressionAttributeValues": values}
        found = self._pages(self._client.query, query | ({"Limit": limit} if limit else {}))
        return [_item(each) for each in islice(found, limit)]

    def commit(self, changes: Sequence[Change]) -> None:
        check_commit(changes)
        with _reachable():
            try:
                self._write(changes)
            except ClientError as error:
                _raise_unless_already_written(error, changes)

    def bump(self, name: str, ttl: int, by: int = 1) -> int:
        with _reachable():
            reply = self._client.update_item(
                TableName=self._name,
                Key=_key(Key(f"{_COUNTER}#{name}", _COUNTER)),
                UpdateExpression="SET #ttl = if_not_exists(#ttl, :ttl) ADD #count :by",
                ExpressionAttributeNames={"#ttl": "ttl", "#count": "count"},
                ExpressionAttributeValues={":ttl": {"N": str(ttl)}, ":by": {"N": str(by)}},
                ReturnValues="ALL_NEW",
            )
        return int(reply["Attributes"]["count"]["N"])

    def scan(self) -> Iterator[Item]:
        return (_item(found) for found in self._pages(self._client.scan, {}) if found["sk"]["S"] != _COUNTER)

    def skim(self, pk_prefix: str) -> Iterator[tuple[int, str]]:
        request = {
            "ConsistentRead": False,  # Half the price.
            "FilterExpression": "begins_with(pk, :prefix)",
            "ProjectionExpression": "#format, body",  # boto3 takes its time over each attribute.
            "ExpressionAttributeNames": {"#format": "format"},
            "ExpressionAttributeValues": {":prefix": {"S": pk_prefix}},
        }
        found = self._pages(self._client.scan, request)
        return ((int(each["format"]["N"]), each["body"]["S"]) for each in found)

    def _write(self, changes: Sequence[Change]) -> None:
        # A transaction costs twice a plain write, so a lone change goes without one.
        match changes:
            case [Put() as change]:
                self._client.put_item(**self._request(change))
            case [Delete() as change]:
                self._client.delete_item(**self._request(change))
            case _:
                names = {Put: "Put", Delete: "Delete", Check: "ConditionCheck"}
                actions: Any = [{names[type(change)]: self._request(change)} for change in changes]
                self._client.transact_write_items(TransactItems=actions)

    def _request(self, change: Change) -> dict[str, Any]:
        request: dict[str, Any] = {"TableName": self._name, "ReturnValuesOnConditionCheckFailure": "ALL_OLD"}
        request |= (
            {"Item": _attributes(change.item)} if isinstance(change, Put) else {"Key": _key(change.key)}
        )
        if change.expected is None:
            return request | {"ConditionExpression": "attribute_not_exists(pk)"}
        return request | {
            "ConditionExpression": "#version = :version",
            "ExpressionAttributeNames": {"#version": "version"},
            "ExpressionAttributeValues": {":version": {"S": change.expected}},
        }

    def _pages(self, operation: Callable[..., Attributes], request: Attributes) -> Iterator[Attributes]:
        start: Attributes = {}
        while True:
            with _reachable():
                page = operation(TableName=self._name, **{"ConsistentRead": True, **request, **start})
            yield from page["Items"]
            if "LastEvaluatedKey" not in page:  # An empty page is not the end.
                return
            start = {"ExclusiveStartKey": page["LastEvaluatedKey"]}


def _raise_unless_already_written(error: ClientError, changes: Sequence[Change]) -> None:
    """boto3 resends a write whose reply was lost, and the second copy fails against the first."""
    response: Attributes = error.response
    match response["Error"]["Code"]:
        case "ConditionalCheckFailedException":
            reasons = [{"Code": "ConditionalCheckFailed", "Item": response.get("Item", {})}]
        case "TransactionCanceledException":
            reasons = response.get("CancellationReasons", [])
        case "TransactionConflictException":
            raise Conflict from error
        case _:
            raise error
    stored = {reason.get("Item", {}).get("version", {}).get("S") for reason in reasons}
    if any(isinstance(change, Put) and change.item.version in stored for change in changes):
        return
    if any(reason["Code"] == "ConditionalCheckFailed" or reason["Code"] in _CONTENDED for reason in reasons):
        raise Conflict from error
    raise error


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except (BotoCoreError, ClientError) as error:
        raise Unavailable(f"DynamoDB: {error}") from error


def _key(key: Key) -> dict[str, Any]:
    return {"pk": {"S": key.pk}, "sk": {"S": key.sk}}


def _attributes(item: Item) -> dict[str, Any]:
    return {
        **_key(item.key),
        "kind": {"S": item.kind},
        "format": {"N": str(item.format)},
        "version": {"S": item.version},
        "body": {"S": item.body},
        **({} if item.ttl is None else {"ttl": {"N": str(item.ttl)}}),
    }


def _item(found: Attributes) -> Item:
    return Item(
        key=Key(found["pk"]["S"], found["sk"]["S"]),
        kind=found["kind"]["S"],
        format=int(found["format"]["N"]),
        version=found["version"]["S"],
        body=found["body"]["S"],
        ttl=int(found["ttl"]["N"]) if "ttl" in found else None,
    )

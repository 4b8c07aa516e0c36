"""DynamoDB on moto."""

import threading
from functools import partial
from unittest.mock import patch

from moto.core import DEFAULT_ACCOUNT_ID
from moto.dynamodb.exceptions import DynamodbException
from moto.dynamodb.models.dynamo_type import Item
from moto.dynamodb.responses import DynamoHandler

# moto's conditions and transactions are not atomic between threads; DynamoDB's are.
_ONE_AT_A_TIME = threading.RLock()


def create_dynamo_table(client, name):
    client.create_table(
        TableName=name,
        BillingMode="PAY_PER_REQUEST",
        AttributeDefinitions=[{"AttributeName": key, "AttributeType": "S"} for key in ("pk", "sk")],
        KeySchema=[{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
    )


def one_call_at_a_time(client):
    call = client._make_api_call

    def locked(operation, parameters):
        with _ONE_AT_A_TIME:
            return call(operation, parameters)

    client._make_api_call = locked
    return client


class Shortcut:
    """A client that hands each call straight to moto, since signing and encoding it is most of its cost.

    A call that moto refuses has changed nothing, so the real client repeats it and raises the real error.
    """

    def __init__(self, client):
        self._client = client
        self._moto = DynamoHandler()
        self._moto.current_account, self._moto.region = DEFAULT_ACCOUNT_ID, client.meta.region_name

    def __getattr__(self, operation):
        return partial(self._call, operation)

    def _call(self, operation, **parameters):
        # moto copies each item that it reads or might roll back. We never edit one in place, so skip that.
        with _ONE_AT_A_TIME, patch.object(Item, "__deepcopy__", lambda item, _: item):
            self._moto.body = parameters
            try:
                return getattr(self._moto, operation)().result or {}
            except DynamodbException:
                return getattr(self._client, operation)(**parameters)

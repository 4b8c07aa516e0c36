"""Tables for tests: DynamoDB on moto, and a spy that counts, interleaves and fails calls."""

import threading

from moto.core.serialize import AttributePicker

from bingo.errors import Unavailable

_MOTO_LOCK = threading.Lock()


def create_dynamo_table(client, name):
    client.create_table(
        TableName=name,
        BillingMode="PAY_PER_REQUEST",
        AttributeDefinitions=[{"AttributeName": key, "AttributeType": "S"} for key in ("pk", "sk")],
        KeySchema=[{"AttributeName": "pk", "KeyType": "HASH"}, {"AttributeName": "sk", "KeyType": "RANGE"}],
    )


def one_call_at_a_time(client):
    """moto's conditions and transactions are not atomic between threads; DynamoDB's are."""
    call = client._make_api_call

    def locked(operation, parameters):
        with _MOTO_LOCK:
            return call(operation, parameters)

    client._make_api_call = locked
    return client


def hasten_moto():
    """To write a value such as {"S": "a"}, it looks for every other type under every alias."""
    pick = AttributePicker.__call__

    def directly(picker, context):
        is_value = isinstance(context.obj, dict) and context.obj.keys() in ({"S"}, {"N"})
        return context.obj.get(context.key) if is_value else pick(picker, context)

    AttributePicker.__call__ = directly


class Spy:
    """Wraps a table. `calls` names each call made through it."""

    def __init__(self, table):
        self.real = table
        self.calls = []
        self.down = False
        self._hooks = []

    def before(self, method, action, *, skip=0):
        """Run `action` once, just before a call to `method` ("any" for any), letting `skip` of them pass."""
        self._hooks.append({"when": "before", "method": method, "action": action, "skip": skip})

    def after(self, method, action, *, skip=0):
        self._hooks.append({"when": "after", "method": method, "action": action, "skip": skip})

    @property
    def all_hooks_ran(self):
        return not self._hooks

    def __getattr__(self, method):
        def call(*arguments, **named):
            if self.down:
                outage()
            self.calls.append(method)
            self._run_hooks("before", method)
            result = getattr(self.real, method)(*arguments, **named)
            self._run_hooks("after", method)
            return result

        return call

    def _run_hooks(self, when, method):
        for hook in list(self._hooks):
            if hook["when"] == when and hook["method"] in (method, "any"):
                hook["skip"] -= 1
                if hook["skip"] < 0 and any(each is hook for each in self._hooks):
                    self._hooks = [each for each in self._hooks if each is not hook]
                    hook["action"]()


def outage():
    raise Unavailable("injected")

"""What DynamoDB charges for each call, in read and write units."""

from collections import Counter
from math import ceil

from bingo.store.table import Put

INDEX_BYTES = 100
_NAMES = len("pk" + "sk" + "kind" + "format" + "version" + "body")


def size_of(item):
    """As DynamoDB counts it, or a few bytes more: each attribute's name and value."""
    if item is None:
        return 0
    ttl = "" if item.ttl is None else f"ttl{item.ttl}"
    return _NAMES + len(
        f"{item.key.pk}{item.key.sk}{item.kind}{item.format}{item.version}{item.body}{ttl}".encode()
    )


def read_units(items, *, eventual=False):
    return max(1, ceil(sum(map(size_of, items)) / 4096)) / (2 if eventual else 1)


def write_units(change, stored, *, in_transaction):
    largest = max(size_of(stored), size_of(change.item) if isinstance(change, Put) else 0)
    return max(1, ceil(largest / 1024)) * (2 if in_transaction else 1)


class Meter:
    """Wraps a table, and adds to `used` what DynamoDB would charge for each call."""

    def __init__(self, table):
        self._table = table
        self.used = Counter()

    def get(self, key, *, eventual=False):
        item = self._table.get(key)
        self.used.update(calls=1, reads=read_units([item], eventual=eventual))
        return item

    def list(self, pk, prefix="", **options):
        items = self._table.list(pk, prefix, **options)
        self.used.update(calls=1, reads=read_units(items))
        return items

    def commit(self, changes):
        for change in changes:
            stored = self._table.get(change.key)
            self.used["writes"] += write_units(change, stored, in_transaction=len(changes) > 1)
            if isinstance(change, Put):
                self.used["stored"] += size_of(change.item) - size_of(stored) + (0 if stored else INDEX_BYTES)
        self.used["calls"] += 1
        self._table.commit(changes)

    def bump(self, name, ttl, by=1):
        self.used.update(calls=1, writes=1)
        return self._table.bump(name, ttl, by)

    def __getattr__(self, name):
        """The rest is free, or no request uses it."""
        return getattr(self._table, name)

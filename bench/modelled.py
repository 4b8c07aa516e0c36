"""The real application as Lambda runs it, on a model of DynamoDB, in virtual time.

    model = Model()
    model.start(guest, after=2.5)  # A plain function. It calls `model.world`, and may `time.sleep`.
    model.run()

Each visitor is a greenlet that gives way whenever it sleeps or calls the table, so requests overlap as they
would in separate Lambdas. The application's own CPU takes no virtual time. Calls made outside `run`, to set a
scene, take none either and are never throttled.
"""

import heapq
import random
from collections import Counter
from datetime import timedelta
from itertools import count
from math import ceil
from pathlib import Path
from unittest.mock import patch

from greenlet import getcurrent, greenlet

from bench.units import read_units, size_of, write_units
from bingo.errors import Unavailable
from bingo.store.sqlite import SqliteTable
from bingo.store.table import Conflict
from tests.support.world import World

CALL_SECONDS, TRANSACTION_SECONDS = 0.010, 0.030
PAGE_BYTES, PAGE_SECONDS = 2**20, 0.100  # A query gives 1 MB at a time.
UNITS_A_SECOND = {"reads": 3000, "writes": 1000}  # For each partition.
SDK_ATTEMPTS = 3  # As wiring.py sets boto3.


class Model:
    def __init__(self):
        self.seconds = 0.0
        self.table = ModelledTable(self)
        self.world = World(self.table)
        self._due, self._order, self._scheduler = [], count(), None

    @property
    def is_running(self):
        return self._scheduler is not None

    def start(self, visitor, *, after=0.0):
        heapq.heappush(self._due, (self.seconds + after, next(self._order), visitor))

    def sleep(self, seconds):
        if self.is_running:
            self.start(getcurrent(), after=seconds)
            self._scheduler.switch()

    def run(self):
        """Until every visitor has returned. One that raises ends the run."""
        self._scheduler = getcurrent()
        with patch("time.sleep", self.sleep), patch("time.monotonic", lambda: self.seconds):
            began = self.world.clock() - timedelta(milliseconds=round(self.seconds * 1000))
            while self._due:
                self.seconds, _, visitor = heapq.heappop(self._due)
                self.world.clock.time = began + timedelta(milliseconds=round(self.seconds * 1000))
                (visitor if isinstance(visitor, greenlet) else greenlet(visitor)).switch()
        self._scheduler = None


class ModelledTable:
    """`used` counts the units, and the calls that were `throttled` or `overlapped` a transaction."""

    def __init__(self, model):
        self._model = model
        self._table = SqliteTable(Path(":memory:"))
        self._in_transaction = set()
        self._allowances = {}  # By kind and partition: the units that were left, and when.
        self.used = Counter()

    def get(self, key, *, eventual=False):
        """An eventual read gets the item as it was before the call, and a consistent one as it is after."""
        before = self._table.get(key)
        self._call("reads", key.pk, read_units([before], eventual=eventual))
        return before if eventual else self._table.get(key)

    def list(self, pk, prefix="", **options):
        items = self._table.list(pk, prefix, **options)
        size = sum(map(size_of, items))
        pages = max(1, ceil(size / PAGE_BYTES))
        for _ in range(pages):
            self._call("reads", pk, read_units(items) / pages)
            self._model.sleep(PAGE_SECONDS * size / PAGE_BYTES / pages)
        return items

    def bump(self, name, ttl, by=1):
        self._call("writes", f"counter#{name}", 1)
        return self._table.bump(name, ttl, by)

    def commit(self, changes):
        keys, units = {change.key for change in changes}, Counter()
        for change in changes:
            stored = self._table.get(change.key)
            units[change.key.pk] += write_units(change, stored, in_transaction=len(changes) > 1)
        if len(changes) == 1:
            self._call("writes", *units.popitem())
            self._refuse_overlap(keys)
            self._table.commit(changes)
            return
        self._model.sleep(CALL_SECONDS)
        if not all(self._takes("writes", *each) for each in units.items()):
            raise Conflict  # DynamoDB cancels a throttled transaction, and boto3 doesn't repeat it.
        self._refuse_overlap(keys)
        self._in_transaction |= keys
        self._model.sleep(TRANSACTION_SECONDS - CALL_SECONDS)
        self._in_transaction -= keys
        self._table.commit(changes)

    def __getattr__(self, name):
        return getattr(self._table, name)

    def _refuse_overlap(self, keys):
        if keys & self._in_transaction:
            self.used["overlapped"] += 1
            raise Conflict

    def _call(self, kind, pk, units):
        """A call that boto3 repeats when it is throttled."""
        for attempt in range(SDK_ATTEMPTS):
            self._model.sleep(CALL_SECONDS + (random.uniform(0, 2 ** (attempt - 1)) if attempt else 0))
            if self._takes(kind, pk, units):
                return
        raise Unavailable("DynamoDB: throttled")

    def _takes(self, kind, pk, units):
        """A partition saves up one second's units at most. A call that finds any left may overdraw them."""
        if not self._model.is_running:
            return True
        rate, now = UNITS_A_SECOND[kind], self._model.seconds
        left, then = self._allowances.get((kind, pk), (rate, now))
        left = min(rate, left + rate * (now - then))
        if left <= 0:
            self.used["throttled"] += 1
            return False
        self._allowances[kind, pk] = (left - units, now)
        self.used[kind] += units
        return True

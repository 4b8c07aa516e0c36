"""A queue in which addresses take turns, so that however much one has waiting, another waits for little."""

from collections import Counter, deque
from threading import Condition
from typing import Generic, TypeVar

T = TypeVar("T")


class Turns(Generic[T]):
    """One address may have `share` jobs under way at once, and `most` in all, those waiting included."""

    def __init__(self, share: int, most: int) -> None:
        self._share, self._most = share, most
        self._waiting: dict[str, deque[T]] = {}  # The address whose turn is next comes first.
        self._under_way: Counter[str] = Counter()
        self._changed = Condition()
        self._is_closed = False

    def offer(self, address: str, job: T) -> bool:
        """False if the address has no room left."""
        with self._changed:
            if len(self._waiting.get(address, ())) + self._under_way[address] >= self._most:
                return False
            self._waiting.setdefault(address, deque()).append(job)
            if self._under_way[address] < self._share:
                self._changed.notify()
            return True

    def take(self, *, wait: bool = True) -> T | None:
        """The next job, which is under way until `finish`. None once closed, or if it would have to wait."""
        with self._changed:
            while not self._is_closed:
                ready = (each for each in self._waiting if self._under_way[each] < self._share)
                if (address := next(ready, None)) is not None:
                    jobs = self._waiting.pop(address)
                    if len(jobs) > 1:
                        self._waiting[address] = jobs
                    self._under_way[address] += 1
                    return jobs.popleft()
                if not wait:
                    break
                self._changed.wait()
            return None

    def finish(self, address: str) -> None:
        """It wakes no thread, since the one that calls it comes back to `take`."""
        with self._changed:
            self._under_way[address] -= 1
            if not self._under_way[address]:
                del self._under_way[address]
            if address in self._waiting:  # Behind whoever arrived meanwhile.
                self._waiting[address] = self._waiting.pop(address)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()

"""Counters that are kept in this process, and lost with it."""

from collections import Counter
from threading import Lock


class MemoryCounters:
    """Each limit keeps only its latest window, so nothing needs sweeping."""

    def __init__(self) -> None:
        self._by_limit: dict[str, tuple[int, Counter[str]]] = {}
        self._lock = Lock()

    def bump(self, limit: str, window: int, who: str, by: int) -> int:
        with self._lock:
            latest, counts = self._by_limit.get(limit, (None, Counter()))
            if latest != window:
                counts = Counter()
                self._by_limit[limit] = (window, counts)
            counts[who] += by
            return counts[who] or counts.pop(who)

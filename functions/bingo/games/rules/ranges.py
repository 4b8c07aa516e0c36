"""Sets of serials, written as ranges with both ends included. They may overlap, and come in any order."""

from collections.abc import Iterable, Sequence

Range = tuple[int, int]


def includes(ranges: Iterable[Range], serial: int) -> bool:
    return any(first <= serial <= last for first, last in ranges)


def merged(ranges: Iterable[Range]) -> list[Range]:
    """The same set in the fewest ranges, in order. Equal sets give equal lists."""
    joined: list[Range] = []
    for first, last in sorted(ranges):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(joined[-1][1], last))
        else:
            joined.append((first, last))
    return joined


def in_common(one: Sequence[Range], other: Sequence[Range]) -> int:
    """How many serials are in both sets."""
    return _size(one) + _size(other) - _size([*one, *other])


def _size(ranges: Iterable[Range]) -> int:
    return sum(last - first + 1 for first, last in merged(ranges))

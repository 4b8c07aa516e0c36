"""A thousand QR codes whose addresses differ only at the end, for little more than the price of one.

At one version and mask, a code is linear in its data bits: flipping a bit of the data always flips
the same modules. So segno draws the addresses' common start once and each bit of the end once, and a card's
code is the XOR of those. A matrix is one integer here: its rows in turn, each closed by a light module.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import segno

_ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:"  # QR's alphanumeric mode, in order of value.
_ALPHANUMERIC = re.compile(f"[{re.escape(_ALPHABET)}]+")
_AS_DIGITS = bytes.maketrans(b"\0\1", b"01")
_DARK_RUN = re.compile("1+")
_MASK = 2


class Code(NamedTuple):
    side: int
    modules: int

    def runs(self) -> Iterator[tuple[int, int, int]]:
        """Each stretch of dark modules in a row: its column, its row and its length."""
        return runs_in(f"{self.modules:0{self.side * (self.side + 1)}b}", self.side)

    def octets(self) -> bytes:
        """The modules, eight at a time."""
        length = self.side * (self.side + 1)
        return (self.modules << -length % 8).to_bytes(-(-length // 8))


def runs_in(digits: str, side: int, first: int = 0) -> Iterator[tuple[int, int, int]]:
    """The runs in a stretch of a matrix, written in binary, that starts at its module number `first`."""
    for run in _DARK_RUN.finditer(digits):
        row, column = divmod(first + run.start(), side + 1)
        yield column, row, len(run[0])


def encode(url: str) -> Code:
    """Quick for an upper-case address, and right for any."""
    if not _ALPHANUMERIC.fullmatch(url):
        return drawn_by_segno(url)
    common = (url.rfind("/") + 1) // 2 * 2  # Characters are encoded in pairs.
    side, modules = _drawn_once(url[:common].ljust(len(url), "0"))
    for position in range(common, len(url), 2):
        modules ^= _flipped_by(url[position : position + 2], position, (side - 17) // 4)
    return Code(side, modules)


def shared_by(codes: Iterable[Code]) -> dict[int, int]:
    """For each size among the codes, the modules that are dark in all of that size."""
    shared: dict[int, int] = {}
    for side, modules in codes:
        shared[side] = shared.get(side, modules) & modules
    return shared


def drawn_by_segno(text: str, version: int | None = None) -> Code:
    mode = "alphanumeric" if _ALPHANUMERIC.fullmatch(text) else "byte"
    matrix = segno.make_qr(text, error="m", version=version, mode=mode, mask=_MASK, boost_error=False).matrix
    return Code(len(matrix), int(b"".join(bytes(row) + b"\0" for row in matrix).translate(_AS_DIGITS), 2))


_drawn_once = lru_cache(maxsize=2048)(drawn_by_segno)


@lru_cache(maxsize=32_768)
def _flipped_by(pair: str, position: int, version: int) -> int:
    value = 0
    for character in pair:
        value = value * len(_ALPHABET) + _ALPHABET.index(character)
    flipped, zeros = 0, _drawn_once("0" * (position + len(pair)), version).modules
    for bit in (1 << shift for shift in range(value.bit_length()) if value >> shift & 1):
        high, low = divmod(bit, len(_ALPHABET))
        alone = "0" * position + (_ALPHABET[high] + _ALPHABET[low])[-len(pair) :]
        flipped ^= _drawn_once(alone, version).modules ^ zeros
    return flipped

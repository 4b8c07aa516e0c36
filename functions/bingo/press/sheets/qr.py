"""A thousand QR codes whose addresses differ only at the end, for little more than the price of one.

At one version, mask and length, a code is linear in its data bits: flipping a bit of the data always flips
the same modules. So segno draws the addresses' common start once and each bit of the end once, and a card's
code is the XOR of those. A matrix is one integer here: its rows in turn, each closed by a light module.
"""

import re
from collections.abc import Iterator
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
        stride = self.side + 1
        for run in _DARK_RUN.finditer(f"{self.modules:0{self.side * stride}b}"):
            start, end = run.span()
            yield start % stride, start // stride, end - start


def encode(url: str) -> Code:
    """Quick for an upper-case address, and right for any."""
    if not _ALPHANUMERIC.fullmatch(url):
        return drawn_by_segno(url)
    length = len(url)
    common = (url.rfind("/") + 1) // 2 * 2  # Characters are encoded in pairs.
    side, modules = _with_zeros(url[:common], length)
    for position in range(common, length, 2):
        modules ^= _flipped_by(url[position : position + 2], position, length)
    return Code(side, modules)


def drawn_by_segno(text: str) -> Code:
    mode = "alphanumeric" if _ALPHANUMERIC.fullmatch(text) else "byte"
    matrix = segno.make_qr(text, error="m", mode=mode, mask=_MASK, boost_error=False).matrix
    return Code(len(matrix), int(b"".join(bytes(row) + b"\0" for row in matrix).translate(_AS_DIGITS), 2))


@lru_cache(maxsize=2048)
def _with_zeros(start: str, length: int) -> Code:
    return drawn_by_segno(start.ljust(length, "0"))


@lru_cache(maxsize=32_768)
def _flipped_by(pair: str, position: int, length: int) -> int:
    value = 0
    for character in pair:
        value = value * len(_ALPHABET) + _ALPHABET.index(character)
    flipped = 0
    for bit in (1 << shift for shift in range(value.bit_length()) if value >> shift & 1):
        high, low = divmod(bit, len(_ALPHABET))
        alone = "0" * position + (_ALPHABET[high] + _ALPHABET[low])[-len(pair) :]
        flipped ^= _with_zeros(alone, length).modules ^ _with_zeros("", length).modules
    return flipped

"""A shuffle that anyone can repeat from its seed: Fisher-Yates over HMAC-SHA-256."""

import hashlib
import hmac
import struct
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeVar

T = TypeVar("T")

SEED_BYTES = 32
_WORD_RANGE = 2**32


def seed_hash(seed: bytes) -> str:
    """Binds the house to a shuffle without giving it away."""
    return hashlib.sha256(seed).hexdigest()


def _words(seed: bytes, label: str) -> Iterator[int]:
    for block in count():
        yield from struct.unpack(">8I", hmac.digest(seed, f"{label}:{block}".encode(), "sha256"))


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour low numbers.
    unbiased = _WORD_RANGE - _WORD_RANGE % bound
    while (word := next(words)) >= unbiased:
        pass
    return word % bound


def shuffled(items: Sequence[T], seed: bytes, label: str) -> tuple[T, ...]:
    """`label` keeps two shuffles from one seed independent."""
    return tuple(picked(items, seed, label))[::-1]


def picked(items: Sequence[T], seed: bytes, label: str) -> Iterator[T]:
    """The same shuffle from its last item back, worked out only as far as it is read."""
    order = list(items)
    words = _words(seed, label)
    for last in range(len(order) - 1, 0, -1):
        other = _below(last + 1, words)
        order[last], order[other] = order[other], order[last]
        yield order[last]
    yield from order[:1]

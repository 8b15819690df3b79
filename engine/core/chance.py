"""Dice and shuffles that anyone can check once the seed is shown. See docs/formats.md."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

T = TypeVar("T")


def fingerprint(seed: str) -> str:
    """What the table is shown before play, so that the seed cannot be changed afterwards."""
    return hashlib.sha256(seed.encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Chance:
    """A secret key, and how many numbers each named stream has given.

    Every draw returns the chance that follows it, so going back to an old state rolls the same.
    """

    key: str = field(repr=False)
    drawn: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def seeded(cls, seed: str, salt: str = "") -> "Chance":
        return cls(hmac.digest(seed.encode(), salt.encode(), "sha256").hex())

    def below(self, stream: str, limits: Sequence[int]) -> tuple[list[int], "Chance"]:
        """Draw one number from `range(limit)` for each limit."""
        key = bytes.fromhex(self.key)
        first = self.drawn.get(stream, 0)
        # The bias of a remainder of 256 bits is far too small ever to be seen.
        numbers = [
            int.from_bytes(hmac.digest(key, f"{stream}:{counter}".encode(), "sha256")) % limit
            for counter, limit in enumerate(limits, first)
        ]
        return numbers, Chance(self.key, {**self.drawn, stream: first + len(limits)})

    def two_dice(self, stream: str) -> tuple[tuple[int, int], "Chance"]:
        (first, second), after = self.below(stream, (6, 6))
        return (first + 1, second + 1), after

    def shuffled(self, stream: str, items: Sequence[T]) -> tuple[tuple[T, ...], "Chance"]:
        left = list(items)
        picks, after = self.below(stream, range(len(left), 0, -1))
        return tuple(left.pop(pick) for pick in picks), after

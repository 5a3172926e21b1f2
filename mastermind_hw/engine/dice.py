"""Random draws that come out the same on every Python, which only `Random.random` promises."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """A stream of draws. The same seed and purpose always give the same stream."""

    def __init__(self, seed: int, purpose: str = "") -> None:
        self._random = Random(f"{seed}:{purpose}").random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

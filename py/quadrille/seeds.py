"""Seeded chance, and the links that name a board by its seed."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

__all__ = ["MAX_SEED", "Dice", "fresh_seed", "next_seed"]

MAX_SEED = 2**32 - 1
MAX_QUERY_LENGTH = 2_000

T = TypeVar("T")


class Dice:
    """Chance that a seed fixes for good.

    Python promises a stable sequence for `random()` alone, not for `choice` or `shuffle`.
    Shared links and saves outlive Python versions, so everything here is built on `random()`.
    """

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def between(self, low: float, high: float) -> float:
        return low + self._random() * (high - low)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """Pass a sequence, never a set: set order differs between CPython and Pyodide."""
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return deck


def fresh_seed() -> int:
    """An unpredictable seed. Rules never call this: they are handed their seeds."""
    return Random().getrandbits(32)


def next_seed(seed: int) -> int:
    """The seed of the board after this one. The chain meets every seed before it repeats."""
    return (seed * 1_664_525 + 1_013_904_223) & MAX_SEED


class Link(NamedTuple):
    seed: int | None
    level: int | None


class BadLink(ValueError):
    """The address names a board that does not exist."""


def parse_link(query: str, levels: int) -> Link | None:
    """The board that `?seed=N&level=L` asks for, or None if it asks for none."""
    if len(query) > MAX_QUERY_LENGTH:
        raise BadLink("the link is too long")
    pairs = [part.partition("=") for part in query.removeprefix("?").split("&")]

    def number(name: str, low: int, high: int) -> int | None:
        values = {value for key, _, value in pairs if key == name}
        if not values:
            return None
        text = values.pop()
        if values or not (text.isascii() and text.isdigit() and low <= int(text) <= high):
            raise BadLink(f"{name} must be one whole number from {low} to {high}")
        return int(text)

    link = Link(number("seed", 0, MAX_SEED), number("level", 1, levels))
    return None if link == (None, None) else link

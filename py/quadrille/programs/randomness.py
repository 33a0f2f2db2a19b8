"""All of a run's randomness, from the two values that its recording holds."""

from _blake2 import blake2b  # hashlib would add to every start
from os import urandom
from random import Random

BLOCK_SIZE = 64


def new_key() -> str:
    return urandom(32).hex()


class Randomness:
    """`random` follows the seed, so that a link deals the same game to all.

    Anyone could try every seed, so what a program takes for secure follows the key instead.
    """

    def __init__(self, seed: int, key: str) -> None:
        self._seeds, self._key, self._requests = Random(seed), key, 0

    def next_seed(self) -> int:
        return self._seeds.getrandbits(64)

    def next_bytes(self, size: int) -> bytes:
        self._requests += 1
        return self._bytes(self._requests, size)

    def fixed_bytes(self, size: int) -> bytes:
        """The same at each call."""
        return self._bytes(0, size)

    def _bytes(self, request: int, size: int) -> bytes:
        if size < 0:
            raise ValueError("negative argument not allowed")
        starts = range(0, size, BLOCK_SIZE)
        blocks = (blake2b(f"{self._key}:{request}:{start}".encode()).digest() for start in starts)
        return b"".join(blocks)[:size]

"""A number for all that a program has printed, by which a replay is compared with the first run."""

from binascii import crc32

LONGEST_COUNTED = 2**21 - 1  # so that the value stays within the 53 bits that JSON holds


class Checksum:
    def __init__(self) -> None:
        self.length = self._crc = 0

    def add(self, data: bytes) -> None:
        self.length = min(self.length + len(data), LONGEST_COUNTED)
        self._crc = crc32(data, self._crc)

    @property
    def value(self) -> int:
        return self.length << 32 | self._crc


def length_in(value: int) -> int:
    return value >> 32

"""Notices a run that froze the page before the player could do anything.

A freeze after an answer needs none of this, since it leaves the recording's last step unfinished.
"""

from contextlib import suppress

from quadrille.saves.format import encode
from quadrille.saves.store import Storage, StorageError


class StartMarker:
    """A key that is in storage only while a run is starting or replaying."""

    def __init__(self, storage: Storage, key: str) -> None:
        self._storage, self._key, self.is_set = storage, key, False

    def was_left_behind(self) -> bool:
        with suppress(StorageError):
            return self._storage.get(self._key) is not None
        return False

    def set(self) -> None:
        self.is_set = True
        with suppress(StorageError):
            self._storage.set(self._key, encode({}, 1))

    def clear(self) -> None:
        self.is_set = False
        with suppress(StorageError):
            self._storage.remove(self._key)

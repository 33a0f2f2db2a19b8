"""The slots that a game has beside its own: for settings and the like, and for records."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any, TypeVar

from quadrille._keys import Name
from quadrille._shelves import ListedStorage, stored_entries
from quadrille.saves import BadSave, Fields, NewerSave, Save, Slot, StorageError, Trouble, encode

T = TypeVar("T")


class SideSlot(Slot[T]):
    """Remembers its `trouble`, and the save that storage refused, for `try_again`.

    It calls `on_change` when its trouble changes, and with any news for the player.
    """

    _storage: ListedStorage

    def __init__(
        self,
        storage: ListedStorage,
        prefix: str,
        name: Name,
        version: int,
        restore: Callable[[Fields], T],
        on_change: Callable[[Trouble | None], None],
    ) -> None:
        self.trouble: Trouble | None = None
        self._prefix, self._name, self._on_change = prefix, name, on_change
        self._owed: str | None = None
        key = f"{prefix}{name}"
        super().__init__(storage, key, version, restore, self._note, lambda: self._note(None))

    def load(self) -> T | None:
        value = super().load()
        if not self._protected and self.trouble != "cannot_save":
            self._note(None)
        return value

    def save(self, save: Save) -> None:
        self._owed = encode(save, self._version)
        self._write(self._owed)

    def try_again(self) -> None:
        """For when storage works again."""
        self._protected = self._protected and None  # so that what is stored is checked first
        if self._owed is None:
            self._note(None)
        else:
            self._write(self._owed)

    def _note(self, trouble: Trouble | None) -> None:
        if trouble is None:
            self._owed = None
        if trouble == "unreadable_save":  # news, but saving goes on
            self._on_change(trouble)
        elif trouble != self.trouble:
            self.trouble = trouble
            self._on_change(None)


class RecordSlot(SideSlot[T]):
    """Gives and stores the best value that it has met, in whatever tab or backup."""

    best: Callable[[T, T], T]
    is_read_only = False
    _held: tuple[str, T] | None = None  # outlasts a storage that fails

    def load(self) -> T | None:
        stored, restored = super().load(), self._restored()
        rivals = [] if stored is None else [(self._seen or "", stored)]
        self._hold_best([*rivals, *filter(None, [self._held]), *restored.values()])
        if self._held is None:
            return None
        if self._write(self._held[0]):
            for key in restored:
                with suppress(StorageError):
                    self._storage.remove(key)
        return self._held[1]

    def save(self, save: Save) -> None:
        if not self.is_read_only:
            text = encode(save, self._version)
            self._hold_best([*filter(None, [self._held]), (text, self._open(text))])
            self.load()

    def try_again(self) -> None:
        if self.load() is None:
            super().try_again()

    def _hold_best(self, rivals: list[tuple[str, T]]) -> None:
        def better(one: tuple[str, T], other: tuple[str, T]) -> tuple[str, T]:
            best: Any = self.best(one[1], other[1])
            if best in (one[1], other[1]) or not hasattr(best, "to_save"):
                return one if best == one[1] else other
            return encode(best.to_save(), self._version), best

        self._held = reduce(better, rivals) if rivals else None

    def _restored(self) -> dict[str, tuple[str, T]]:
        """What the hub has left here from backups, by key. The unreadable is set aside."""
        found, shelf = {}, self._name._replace(shelf="restored")
        for name, text in stored_entries(self._storage, self._prefix, shelf):
            key = f"{self._prefix}{name}"
            try:
                found[key] = text, self._open(text)
            except (BadSave, NewerSave):
                with suppress(StorageError):
                    self._set_aside(text)
                    self._storage.remove(key)
                    self._report("unreadable_save")
        return found

"""The slots that a game has beside its own: for settings and the like, and for records."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any, Generic, TypeVar

from quadrille.saves.format import (
    BadSave,
    Fields,
    NewerSave,
    Save,
    Trouble,
    check_size,
    encode,
    open_save,
)
from quadrille.saves.keys import Name
from quadrille.saves.store import ListedStorage, Storage, StorageError, stored_entries

T = TypeVar("T")


class Slot(Generic[T]):
    """One place in storage. It reports trouble instead of raising, so that play goes on.

    Get one from `Session.slot`.
    """

    def __init__(
        self,
        storage: Storage,
        key: str,
        version: int,
        restore: Callable[[Fields], T],
        report: Callable[[Trouble], None],
        on_saved: Callable[[], None] = lambda: None,
    ) -> None:
        self.key = key
        self._storage = storage
        self._version = version
        self._restore = restore
        self._report = report
        self._on_saved = on_saved
        self._protected: bool | None = None  # None until the first `load`
        self._seen: str | None = None
        self._seen = self._peek()

    def load(self) -> T | None:
        """What is stored, or None if nothing usable is."""
        is_first, self._protected = self._protected is None, True
        try:
            self._seen = self._storage.get(self.key)
            try:
                value = None if self._seen is None else self._open(self._seen)
            except (BadSave, NewerSave) as error:
                if not is_first or isinstance(error, NewerSave):  # a later release's, or maybe so
                    self._report("newer_save" if is_first else "saved_elsewhere")
                    return None
                self._set_aside(self._seen or "")
                self._storage.remove(self.key)
                self._seen = value = None
                self._report("unreadable_save")
        except StorageError:
            # Whatever is there has been neither read nor copied, so it stays protected.
            self._report("cannot_save")
            return None
        self._protected = False
        return value

    def save(self, save: Save) -> None:
        """Store `save`, unless the slot holds what this tab has not seen or cannot read."""
        self._write(encode(save, self._version))

    def changed_elsewhere(self) -> bool:
        """Whether another tab has written or cleared this slot since we last touched it."""
        return self._peek() != self._seen

    def _peek(self) -> str | None:
        try:
            return self._storage.get(self.key)
        except StorageError:
            return self._seen

    def _open(self, text: str) -> T:
        return open_save(text, self._version, self._restore)

    def _write(self, text: str) -> bool:
        """Whether `text` is now stored."""
        if self._protected is None and not self.changed_elsewhere():
            Slot.load(self)
        if self._protected:
            return False
        try:
            check_size(text)
            stored = self._storage.get(self.key)
            if stored not in (None, self._seen, text):
                self._report("saved_elsewhere")
                return False
            if stored != text:
                self._storage.set(self.key, text)
        except (StorageError, BadSave) as error:
            if isinstance(error, BadSave):
                print(f"{self.key} was not saved: {error}")
            self._report("cannot_save")
            return False
        self._seen = text
        self._on_saved()
        return True

    def _set_aside(self, text: str) -> None:
        number = 1
        while self._storage.get(f"{self.key}:unreadable:{number}") not in (None, text):
            number += 1
        self._storage.set(f"{self.key}:unreadable:{number}", text)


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

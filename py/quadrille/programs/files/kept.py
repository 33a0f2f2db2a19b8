"""The files that a game has written, in a slot of its storage. docs/saves.md gives the format."""

import json
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from quadrille.browser._ffi import js
from quadrille.browser.page import listen
from quadrille.browser.storage import LocalStorage
from quadrille.browser.timing import Timer
from quadrille.programs.files.changes import Changes, FolderChanges, check_changes, size_of
from quadrille.saves import Fields, Slot
from quadrille.saves.format import compact
from quadrille.saves.store import StorageError

SLOT = "written-files"
HOME = Path("/home/pyodide")
LARGEST = 100_000  # bytes in all. Every earlier game holds a copy, and a site has about 5 MB.


class Written(NamedTuple):
    changes: Changes
    writer: int  # the seed of the run that wrote last

    @staticmethod
    def from_save(save: Fields) -> "Written":
        return Written(check_changes(json.loads(save.text("files"))), save.integer("writer"))


class KeptFiles:
    """Stores them soon after a write, and again as the player leaves, for those still open."""

    def __init__(
        self, slot: Slot[Written], on_too_large: Callable[[], None], ignored: Collection[Path] = ()
    ) -> None:
        self.writer: int | None = None  # nothing is stored while there is none, as in a replay
        self._slot, self._on_too_large = slot, on_too_large
        self._stored, self._is_too_large = Written({}, 0), False
        soon = Timer(self.keep)
        self.changes = FolderChanges(HOME, lambda: soon.start(0), ignored)
        self.changes.watch()
        listen(js.window, "pagehide", lambda _: self.keep())
        listen(js.document, "visibilitychange", lambda _: self.keep())

    def load(self) -> Written:
        """Where storage fails, what was last kept lasts for the visit."""
        with suppress(StorageError):
            self._take_restored()
        if self._slot.changed_elsewhere() or self._stored == Written({}, 0):
            self._stored = self._slot.load() or self._stored
        self._is_too_large = False
        return self._stored

    def keep(self) -> None:
        if self.writer is None or (changes := self.changes.now()) == self._stored.changes:
            return
        was_too_large, self._is_too_large = self._is_too_large, size_of(changes) > LARGEST
        if not self._is_too_large:
            self._stored = Written(changes, self.writer)
            self._slot.save({"files": compact(changes), "writer": self.writer})
        elif not was_too_large:
            self._on_too_large()

    def _take_restored(self) -> None:
        """As with a game, a backup's files replace the present ones, which go on a shelf."""
        storage, key = LocalStorage(), self._slot.key
        waiting = [name for name in storage.keys() if name.startswith(f"{key}:restored:")]  # noqa: SIM118
        for name in sorted(waiting, key=lambda name: (len(name), name)):
            if present := storage.get(key):
                storage.set(name.replace(f"{key}:restored:", f"{key}:earlier:"), present)
            storage.set(key, storage.get(name) or "")
            storage.remove(name)

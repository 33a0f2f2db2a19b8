"""How a folder differs from what it held at first, and putting such differences back."""

import os
import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from quadrille.saves import require

Changes = dict[str, str]  # by path: FOLDER, GONE, or a file's bytes in base64
FOLDER, GONE = "(folder)", "(gone)"
WRITES = os.O_WRONLY | os.O_RDWR
# Python's audit events whose first argument is a path that is about to change.
CHANGING = {"os.remove", "os.mkdir", "os.rmdir", "os.truncate", "shutil.rmtree", "sqlite3.connect"}


def check_changes(changes: Any) -> Changes:
    require(type(changes) is dict, "the files are not a table")
    for name, content in changes.items():
        require({"", ".", ".."}.isdisjoint(name.split("/")), "a file lies outside the game")
        if content not in (FOLDER, GONE):
            a2b_base64(content, strict_mode=True)
    return dict(changes)


def size_of(changes: Changes) -> int:
    return sum(len(name) + len(content) * 3 // 4 for name, content in changes.items())


class FolderChanges:
    """Python announces each write before it makes it, so only those paths are ever looked at."""

    def __init__(
        self, home: Path, on_write: Callable[[], None], ignored: Collection[Path] = ()
    ) -> None:
        self._home, self._on_write, self._ignored = home, on_write, ignored
        self._originals: Changes = {}

    def watch(self) -> None:
        sys.addaudithook(self.hear)

    def hear(self, event: str, details: tuple[Any, ...]) -> None:
        if event in CHANGING or (event == "open" and details[2] & WRITES):
            self._note(details[0])
        elif event == "os.rename":
            old, new = (Path(os.fsdecode(name)) for name in details[:2])
            for path in (old, *old.rglob("*")):
                self._note(path)
                self._note(new / path.relative_to(old))

    def now(self) -> Changes:
        found = {name: self._read(name) for name in sorted(self._originals)}
        return {
            name: content for name, content in found.items() if content != self._originals[name]
        }

    def apply(self, changes: Changes) -> None:
        """Makes these the only ones. A file that is right is not touched, as it may be open."""
        for name in changes:
            self._note(self._home / name)
        wanted = self._originals | changes
        wrong = [name for name in sorted(wanted) if self._read(name) != wanted[name]]
        for name in reversed(wrong):
            path = self._home / name
            if path.is_dir() and not any(path.iterdir()):
                path.rmdir()
            elif path.is_file() and wanted[name] in (FOLDER, GONE):
                path.unlink()
        for name in wrong:
            path = self._home / name
            if wanted[name] != GONE:
                (path if wanted[name] == FOLDER else path.parent).mkdir(parents=True, exist_ok=True)
            if wanted[name] not in (FOLDER, GONE):
                path.write_bytes(a2b_base64(wanted[name]))

    def _note(self, place: Any) -> None:
        if isinstance(place, int):  # a file that is open already
            return
        path = Path(os.fsdecode(place)).resolve()
        if self._home in path.parents and path not in self._ignored:
            for one in (path, *path.rglob("*")):
                if (name := one.relative_to(self._home).as_posix()) not in self._originals:
                    self._originals[name] = self._read(name)
            self._on_write()

    def _read(self, name: str) -> str:
        path = self._home / name
        if path.is_file():
            return b2a_base64(path.read_bytes(), newline=False).decode()
        return FOLDER if path.is_dir() else GONE

"""The older steps of recordings, each batch under a key of its own.

A chunk names the one before it, and is itself named by its hash. So it never changes, and tabs,
earlier games and backups can share it.
"""

from _blake2 import blake2b  # hashlib would add to every start
from contextlib import suppress

from quadrille.saves import require
from quadrille.saves.format import decode, encode
from quadrille.saves.store import Storage, StorageError

NAME_START = "steps-"
NAME_LENGTH = len(NAME_START) + 16


def _name_of(text: str) -> str:
    return (NAME_START + blake2b(text.encode()).hexdigest())[:NAME_LENGTH]


class ChunkStore:
    def __init__(self, storage: Storage, prefix: str) -> None:
        self._storage, self._prefix = storage, prefix

    def add(self, previous: str, steps: str) -> str | None:
        """Its name, or None if storage refuses it."""
        text = encode({"previous": previous, "steps": steps}, 1)
        name = _name_of(text)
        try:
            if self._get(name) != text:
                self._storage.set(self._prefix + name, text)
        except StorageError:
            return None
        return name

    def has(self, name: str) -> bool:
        return bool(self._get(name))

    def read(self, name: str) -> list[str]:
        """The steps of each chunk up to this one, the oldest first. Raises BadSave."""
        found = []
        while name:
            text = self._get(name)
            require(_name_of(text) == name, "some steps are missing")
            chunk = decode(text, 1)
            found.append(chunk.text("steps"))
            name = chunk.text("previous")
        return found[::-1]

    def remove_unused(self) -> None:
        """Those that no save leads to. Even a save that cannot be read counts."""
        with suppress(StorageError):
            keys = [key for key in self._storage.keys() if key.startswith(self._prefix)]  # noqa: SIM118
            names = {key.removeprefix(self._prefix) for key in keys}
            unused = {name for name in names if name.startswith(NAME_START)}
            to_read = list(names - unused)
            while unused and to_read:
                for rest in self._get(to_read.pop()).split(NAME_START)[1:]:
                    if (name := (NAME_START + rest)[:NAME_LENGTH]) in unused:
                        unused.remove(name)
                        to_read.append(name)
            for name in unused:
                self._storage.remove(self._prefix + name)

    def _get(self, name: str) -> str:
        try:
            return self._storage.get(self._prefix + name) or ""
        except StorageError:
            return ""

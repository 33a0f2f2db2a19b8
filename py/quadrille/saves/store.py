"""One game's saves as a tab sees them: what is stored, and what it has yet to store."""

from contextlib import suppress
from typing import NamedTuple, Protocol

from quadrille.saves.format import BadSave, check_size, envelope_of
from quadrille.saves.keys import Name, parse_name

# A moment beyond this is a fault in some backup. Counting on from it would overflow a key.
LAST_MOMENT = 10**14


class StorageError(Exception):
    """The storage is denied or full."""


class Storage(Protocol):
    """Texts by key. Any method may raise StorageError."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...


class ListedStorage(Storage, Protocol):
    def keys(self) -> list[str]: ...


class Entry(NamedTuple):
    name: Name
    text: str

    @property
    def envelope(self) -> dict[str, object]:
        try:
            return envelope_of(self.text)
        except BadSave:
            return {"summary": ""}

    @property
    def moment(self) -> int:
        """When it was shelved or last played, or 0 if that is not known."""
        moment = self.name.number if self.name.shelf else self.envelope.get("played")
        return moment if type(moment) is int and 0 < moment < LAST_MOMENT else 0


def stored_entries(storage: ListedStorage, prefix: str, like: Name) -> list[Entry]:
    """By number: all on the shelf that `like` names, or else all of its slot's, links too."""
    found, start = [], prefix + (str(like).removesuffix("0") if like.shelf else like.slot)
    with suppress(StorageError):
        for key in storage.keys():  # noqa: SIM118
            name = parse_name(key.removeprefix(prefix)) if key.startswith(start) else None
            if name and name.slot == like.slot and (text := storage.get(key)):
                found.append(Entry(name, text))
    return sorted(found, key=lambda entry: entry.name.number)


class Shelves:
    """Changes wait here until storage takes them, in an order that can lose nothing.

    First come additions to the shelves, then the slot itself, and removals last.
    """

    def __init__(self, storage: ListedStorage, prefix: str, home: Name) -> None:
        self.home = home
        self.seen: str | None = None  # in the slot, when this tab last read or wrote it
        self.wanted: str | None = None
        self._storage, self._prefix, self._key = storage, prefix, f"{prefix}{home}"
        self._additions: list[Entry] = []
        self._removals: list[Entry] = []

    @property
    def is_settled(self) -> bool:
        return self.wanted == self.seen and not (self._additions or self._removals)

    def read(self) -> str | None:
        """What is in the slot now."""
        try:
            return self._storage.get(self._key)
        except StorageError:
            return self.seen

    def entries(self) -> list[Entry]:
        return self._stored(self.home) + self._additions

    def on(self, shelf: str) -> list[Entry]:
        """This slot's own, the oldest first."""
        added = [entry for entry in self._additions if entry.name.shelf == shelf]
        return self._stored(self.home._replace(shelf=shelf)) + added

    def add(self, shelf: str, number: int, text: str) -> None:
        self._additions.append(Entry(self.home._replace(shelf=shelf, number=number), text))

    def remove(self, entry: Entry) -> None:
        if entry in self._additions:
            self._additions.remove(entry)
        else:
            self._removals.append(entry)

    def store_additions(self) -> None:
        """Raises StorageError. Each save gets a key of its own, so tabs never clash."""
        while self._additions:
            name, text = self._additions[0]
            while self._storage.get(f"{self._prefix}{name}") not in (None, text):
                name = name._replace(number=name.number + 1)
            self._storage.set(f"{self._prefix}{name}", text)
            del self._additions[0]

    def store(self) -> bool:
        """False if the slot holds what this tab has not seen. Raises StorageError or BadSave."""
        stored = self._storage.get(self._key)
        if stored not in (None, self.seen):
            return False
        check_size(self.wanted or "")
        self.store_additions()
        if self.wanted is None and stored is not None:
            self._storage.remove(self._key)
        elif self.wanted is not None and self.wanted != stored:
            self._storage.set(self._key, self.wanted)
        self.seen = self.wanted
        while self._removals:
            name, text = self._removals.pop()
            if self._storage.get(f"{self._prefix}{name}") == text:
                self._storage.remove(f"{self._prefix}{name}")
        return True

    def _stored(self, like: Name) -> list[Entry]:
        stored = stored_entries(self._storage, self._prefix, like)
        return [entry for entry in stored if entry not in self._removals]

"""The slots that have shelves beside them: a game's, and a record's. See docs/saves.md."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, NamedTuple, Protocol, TypeVar

from quadrille.saves import BadSave, NewerSave, Save, Slot, Storage, StorageError, encode

LATEST_KEPT = 5

T = TypeVar("T")


class ListedStorage(Storage, Protocol):
    def keys(self) -> list[str]: ...


class Shelved(NamedTuple, Generic[T]):
    number: int  # for an earlier game, when it was left, in milliseconds since 1970
    text: str
    value: T


def summary_in(text: str | None) -> object:
    """The summary stored in a readable save, or None."""
    return json.loads(text).get("summary") if text else None


class _ShelvedSlot(Slot[T]):
    """Each save on a shelf has a key of its own, `<key>:<shelf>:<number>`, so tabs never clash."""

    _storage: ListedStorage

    def _texts(self, shelf: str) -> dict[int, str]:
        prefix = f"{self.key}:{shelf}:"
        with suppress(StorageError):
            ends = (key[len(prefix) :] for key in self._storage.keys() if key.startswith(prefix))  # noqa: SIM118
            numbers = sorted(int(end) for end in ends if end.isdecimal() and len(end) <= 15)
            return {n: text for n in numbers if (text := self._storage.get(f"{prefix}{n}"))}
        return {}

    def _readable(self, texts: dict[int, str]) -> list[Shelved[T]]:
        found = []
        for number, text in sorted(texts.items()):
            with suppress(BadSave, NewerSave):
                found.append(Shelved(number, text, self._open(text)))
        return found

    def _remove(self, shelf: str, number: int) -> None:
        with suppress(StorageError):
            self._storage.remove(f"{self.key}:{shelf}:{number}")

    def restored(self) -> list[Shelved[T]]:
        """What the hub has left here from backups, oldest first. The unreadable is set aside."""
        texts = self._texts("restored")
        readable = self._readable(texts)
        for number in texts.keys() - {one.number for one in readable}:
            with suppress(StorageError):
                self._set_aside(texts[number])
                self._remove("restored", number)
                self._report("unreadable_save")
        return readable

    def forget_restored(self, restored: Shelved[T]) -> None:
        self._remove("restored", restored.number)


class RecordSlot(_ShelvedSlot[T]):
    """Gives and stores the best value that it has met, in whatever tab or backup."""

    best: Callable[[T, T], T]
    is_read_only = False
    _held: Shelved[T] | None = None  # outlasts a storage that fails

    def load(self) -> T | None:
        stored, restored = super().load(), self.restored()
        rivals = [] if stored is None else [Shelved(0, self._seen or "", stored)]
        self._hold_best([*rivals, *filter(None, [self._held]), *restored])
        if self._held is None:
            return None
        if self._write(self._held.text):
            for one in restored:
                self.forget_restored(one)
        return self._held.value

    def save(self, save: Save) -> None:
        if not self.is_read_only:
            text = encode(save, self._version)
            self._hold_best([*filter(None, [self._held]), Shelved(0, text, self._open(text))])
            self.load()

    def _hold_best(self, rivals: list[Shelved[T]]) -> None:
        self._held = rivals[0] if rivals else None
        for rival in rivals[1:]:
            if self._held and self.best(self._held.value, rival.value) != self._held.value:
                self._held = rival


class GameSlot(_ShelvedSlot[T]):
    """The game being played, and its earlier games."""

    # Earlier games that storage has not taken yet. Until it does, nothing is written over them.
    _unwritten: tuple[tuple[int, str], ...] = ()

    @property
    def text(self) -> str | None:
        """The save that this tab last read or wrote."""
        return self._seen

    def is_behind(self) -> bool:
        return self._peek() not in (None, self._seen)

    def holds(self, text: str) -> bool:
        return self._peek() == text

    def store(self, text: str) -> bool:
        """Whether `text`, and every earlier game, is now stored."""
        return self.store_earlier() and self._write(text)

    def _may_replace(self, stored: str | None, text: str) -> bool:
        """Being behind is no trouble to report: the session follows the other tab."""
        return stored in (None, self._seen)

    def store_earlier(self) -> bool:
        try:
            while self._unwritten:
                number, text = self._unwritten[0]
                while self._storage.get(f"{self.key}:earlier:{number}") not in (None, text):
                    number += 1
                self._storage.set(f"{self.key}:earlier:{number}", text)
                self._unwritten = self._unwritten[1:]
        except StorageError:
            self._report("cannot_save")
        return not self._unwritten

    def earlier_texts(self) -> dict[int, str]:
        return self._texts("earlier") | dict(self._unwritten)

    def earlier(self) -> list[Shelved[T]]:
        """Oldest first. One that cannot be opened is left alone."""
        return self._readable(self.earlier_texts())

    def keep(self, text: str, now: int) -> None:
        """Make a save an earlier game. It counts as the latest even if the clock is wrong."""
        texts = self.earlier_texts()
        self._unwritten += ((max(now, max(texts, default=0) + 1), text),)
        if self.store_earlier():
            for number in (number for number in texts if texts[number] == text):
                self._remove("earlier", number)

    def forget(self, text: str, *, stored_too: bool) -> None:
        self._unwritten = tuple(entry for entry in self._unwritten if entry[1] != text)
        for number, stored in self._texts("earlier").items():
            if stored_too and stored == text:
                self._remove("earlier", number)

    def prune(self, progress: Callable[[T], float]) -> None:
        """Leave the latest few, and the one that got furthest."""
        if len(self.earlier_texts()) > LATEST_KEPT and (games := self.earlier()):
            furthest = max(reversed(games), key=lambda game: progress(game.value))
            for game in games[:-LATEST_KEPT]:
                if game is not furthest:
                    self._remove("earlier", game.number)
                    self._unwritten = tuple(e for e in self._unwritten if e[0] != game.number)

    def recover(self, now: int) -> None:
        """A save that was set aside may open in a later release. It is then an earlier game."""
        for game in self._readable(self._texts("unreadable")):
            self.keep(game.text, now)
            if not self._unwritten:
                self._remove("unreadable", game.number)

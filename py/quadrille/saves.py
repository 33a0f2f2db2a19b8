"""Versioned saves that are checked whole before use and never lost to a failed read."""

import json
from collections.abc import Callable, Mapping
from typing import Generic, Literal, Protocol, TypeVar

__all__ = ["BadSave", "Fields", "Save", "Slot", "require"]

MAX_SAVE_LENGTH = 100_000
# Deep nesting overflows the browser's stack inside the JSON parser, which nothing can catch.
MAX_BRACKETS = 200

T = TypeVar("T")

Save = Mapping[str, int | bool | str | list[int]]
Trouble = Literal["unreadable_save", "newer_save", "cannot_save"]


class BadSave(ValueError):
    """The save describes no state that play could have reached."""


class NewerSave(Exception):
    """A later release wrote the save."""


class StorageError(Exception):
    """The storage is denied or full."""


def require(condition: bool, reason: str) -> None:
    if not condition:
        raise BadSave(reason)


class Fields:
    """A save's values. Each getter raises BadSave unless the value is as described."""

    def __init__(self, values: Mapping[str, object], version: int = 1) -> None:
        self._values = values
        self.version = version

    def integer(self, name: str, low: int = 0, high: int = 2**53) -> int:
        value = self._values.get(name)
        if type(value) is int and low <= value <= high:
            return value
        raise BadSave(f"{name} must be a whole number from {low} to {high}")

    def integers(self, name: str, low: int, high: int) -> list[int]:
        value = self._values.get(name)
        if type(value) is list and all(type(n) is int and low <= n <= high for n in value):
            return list(value)
        raise BadSave(f"{name} must list whole numbers from {low} to {high}")

    def flag(self, name: str) -> bool:
        value = self._values.get(name)
        if type(value) is bool:
            return value
        raise BadSave(f"{name} must be true or false")

    def text(self, name: str) -> str:
        value = self._values.get(name)
        if type(value) is str:
            return value
        raise BadSave(f"{name} must be text")


def encode(save: Save, version: int) -> str:
    return json.dumps({"format": version, "state": save}, separators=(",", ":"))


def decode(text: str, version: int) -> Fields:
    """The fields of a save whose format is at most `version`."""
    require(len(text) <= MAX_SAVE_LENGTH, "the save is too long")
    require(text.count("[") + text.count("{") <= MAX_BRACKETS, "the save is nested too deep")
    try:
        envelope = json.loads(text)
    except ValueError as error:
        raise BadSave("the save is not JSON") from error
    require(type(envelope) is dict, "the save is not an object")
    written = Fields(envelope).integer("format", low=1)
    if written > version:
        raise NewerSave
    require(type(envelope.get("state")) is dict, "the save holds no state")
    return Fields(envelope["state"], written)


class Storage(Protocol):
    """Texts by key. Any method may raise StorageError."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...


class Slot(Generic[T]):
    """One place in storage. It reports trouble instead of raising, so that play goes on."""

    def __init__(
        self,
        storage: Storage,
        key: str,
        version: int,
        restore: Callable[[Fields], T],
        report: Callable[[Trouble], None],
    ) -> None:
        self.key = key
        self._storage = storage
        self._version = version
        self._restore = restore
        self._report = report
        self._seen: str | None = None
        self._protected = False

    def load(self) -> T | None:
        """What is stored, or None if nothing usable is."""
        self._protected = False
        try:
            self._seen = self._storage.get(self.key)
            if self._seen is None:
                return None
            try:
                return self._restore(decode(self._seen, self._version))
            except BadSave:
                self._set_aside(self._seen)
                self._report("unreadable_save")
        except NewerSave:
            self._protected = True
            self._report("newer_save")
        except StorageError:
            # Whatever is there has been neither read nor copied, so it must not be overwritten.
            self._protected = True
            self._report("cannot_save")
        return None

    def save(self, save: Save) -> None:
        if self._protected:
            return
        text = encode(save, self._version)
        try:
            self._storage.set(self.key, text)
            self._seen = text
        except StorageError:
            self._report("cannot_save")

    def changed_elsewhere(self) -> bool:
        """Whether another tab has written or cleared this slot since we last touched it."""
        try:
            return self._storage.get(self.key) != self._seen
        except StorageError:
            return False

    def _set_aside(self, text: str) -> None:
        number = 1
        while self._storage.get(f"{self.key}:unreadable:{number}") not in (None, text):
            number += 1
        self._storage.set(f"{self.key}:unreadable:{number}", text)
        self._storage.remove(self.key)
        self._seen = None

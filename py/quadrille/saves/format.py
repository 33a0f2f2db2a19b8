"""The format of a save: writing it as text, and checking it whole as it is read."""

import json
import re
import sys
from collections.abc import Callable, Mapping
from functools import cache
from math import inf
from typing import TypeVar

MAX_SAVE_LENGTH = 1_000_000
# Deep nesting overflows the browser's stack inside the JSON parser, which nothing can catch.
MAX_DEPTH = 200
_COMPACT = json.JSONEncoder(separators=(",", ":"))  # `json.dumps` would make one for each save

T = TypeVar("T")

Save = Mapping[str, float | bool | str | list[int] | list[float] | list[str]]
"""What `to_save` returns: flat, so that `Fields` can check all of it.

A value that no getter could read is stored all the same, and named in the console at once.
"""


class BadSave(ValueError):
    """The save describes no state that play could have reached."""


class NewerSave(Exception):
    """A later release wrote the save."""


def require(condition: bool, reason: str) -> None:
    """In `from_save`: refuse the save unless `condition` holds."""
    if not condition:
        raise BadSave(reason)


class Fields:
    """A save's values. Each getter raises BadSave unless the value is as described.

    `version` is the format that it was written in. `name in save` tells if it has a value.
    """

    def __init__(self, values: Mapping[str, object], version: int = 1) -> None:
        self._values = values
        self.version = version

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def integer(self, name: str, low: int = 0, high: int = 2**53) -> int:
        """A whole number from `low` to `high`."""
        value = self._values.get(name)
        if type(value) is int and low <= value <= high:
            return value
        raise BadSave(f"{name} must be a whole number from {low} to {high}")

    def integers(self, name: str, low: int, high: int) -> list[int]:
        """A list of whole numbers, each from `low` to `high`."""
        value = self._values.get(name)
        if type(value) is list and all(type(n) is int and low <= n <= high for n in value):
            return list(value)
        raise BadSave(f"{name} must list whole numbers from {low} to {high}")

    def number(self, name: str, low: float = -inf, high: float = inf) -> float:
        """A finite number from `low` to `high`, whole or not."""
        value = self._values.get(name)
        if isinstance(value, int | float) and _is_number(value, low, high):
            return float(value)
        raise BadSave(f"{name} must be a number from {low} to {high}")

    def numbers(self, name: str, low: float = -inf, high: float = inf) -> list[float]:
        """A list of finite numbers, each from `low` to `high`."""
        value = self._values.get(name)
        if type(value) is list and all(_is_number(one, low, high) for one in value):
            return list(map(float, value))
        raise BadSave(f"{name} must list numbers from {low} to {high}")

    def flag(self, name: str) -> bool:
        """True or false."""
        value = self._values.get(name)
        if type(value) is bool:
            return value
        raise BadSave(f"{name} must be true or false")

    def text(self, name: str) -> str:
        """Any text."""
        value = self._values.get(name)
        if type(value) is str:
            return value
        raise BadSave(f"{name} must be text")

    def texts(self, name: str, *, most: float = inf, longest: float = inf) -> list[str]:
        """A list of at `most` so many texts, none with more characters than `longest`."""
        value = self._values.get(name)
        if (
            type(value) is list
            and len(value) <= most
            and all(type(one) is str and len(one) <= longest for one in value)
        ):
            return list(value)
        raise BadSave(f"{name} must list up to {most} texts of up to {longest} characters")


def _is_number(value: object, low: float = -inf, high: float = inf) -> bool:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return low <= value <= high and abs(value) <= sys.float_info.max


def _can_be_read(value: object) -> bool:
    if not isinstance(value, list | tuple):
        return isinstance(value, int | str) or _is_number(value)
    is_whole = set(map(type, value)) <= {int}  # the usual case, and quick however long it is
    return is_whole or all(map(_is_number, value)) or all(isinstance(one, str) for one in value)


@cache  # once is enough
def _report_unreadable(name: object, kind: str) -> None:
    print(
        f'The save\'s field "{name}" holds a {kind} that Fields cannot read back. Save finite '
        "numbers, texts, flags, or a flat list of numbers or of texts.",
        file=sys.stderr,
    )


def compact(value: object) -> str:
    return _COMPACT.encode(value)


def encode(save: Save, version: int, summary: str | None = None, **metadata: object) -> str:
    """`summary` and `metadata` are for the hub, which has no Python to work them out."""
    for name, value in save.items() if isinstance(save, Mapping) else ():
        if not _can_be_read(value):
            _report_unreadable(name, type(value).__name__)
    if summary is not None:
        metadata = {"summary": summary, **metadata}
    return compact({"format": version, "state": save, **metadata})


def _is_shallow(text: str) -> bool:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return True
    depth = 0
    for token in re.finditer(r'"[^"\\]*(?:\\.[^"\\]*)*"?|([\[{])|([\]}])', text):
        if token[1]:
            depth += 1
        elif token[2]:
            depth -= 1
        if depth > MAX_DEPTH:
            return False
    return True


def check_size(text: str) -> None:
    require(len(text) <= MAX_SAVE_LENGTH, "the save is too long")
    require(_is_shallow(text), "the save is nested too deep")


def _parse(text: str) -> dict[str, object]:
    check_size(text)
    try:
        envelope: dict[str, object] = json.loads(text)
    except ValueError as error:
        raise BadSave("the save is not JSON") from error
    require(type(envelope) is dict, "the save is not an object")
    return envelope


def envelope_of(text: str) -> dict[str, object]:
    """A save's state and metadata, unchecked. What is no save has an empty summary."""
    try:
        return _parse(text)
    except BadSave:
        return {"summary": ""}


def decode(text: str, version: int) -> Fields:
    """The fields of a save whose format is at most `version`."""
    envelope = _parse(text)
    written = Fields(envelope).integer("format", low=1)
    if written > version:
        raise NewerSave
    if not isinstance(state := envelope.get("state"), dict):
        raise BadSave("the save holds no state")
    return Fields(state, written)


def open_save(text: str, version: int, restore: Callable[[Fields], T]) -> T:
    """Raises BadSave or NewerSave, and nothing else."""
    fields = decode(text, version)
    try:
        return restore(fields)
    except BadSave:
        raise
    except Exception as error:  # or one bad save would crash every visit
        print(f"A save could not be opened: {error!r}")
        raise BadSave from error

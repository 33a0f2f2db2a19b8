"""Single keys as Linux and macOS give them: on standard input, once termios has set it up."""

import select
import sys
import termios
import time
from collections.abc import Callable
from copy import deepcopy
from math import inf
from typing import Any

from quadrille.programs import desktop
from quadrille.programs.optional.keypresses import keyboard

INPUT_FLAGS, LOCAL_FLAGS = 0, 3  # places in a list of attributes
LINE_MODE = [termios.ICRNL, 0, 0, termios.ICANON | termios.ECHO, 0, 0, [b"\0"] * 32]
FROM_WINDOWS = {
    "\xe0H": "\x1b[A",
    "\xe0P": "\x1b[B",
    "\xe0M": "\x1b[C",
    "\xe0K": "\x1b[D",
    "\b": "\x7f",
}
POLL_SECONDS = 0.01

_real_select = select.select


def install(_current_run: Callable[[], object], _settings: object) -> None:
    vars(termios).update(tcgetattr=_get_attributes, tcsetattr=_set_attributes, tcflush=_flush)
    vars(select).update(select=_select)
    desktop.Keyboard.read_key = staticmethod(_read_key)


def _get_attributes(_file: object = None) -> list[Any]:
    return deepcopy(keyboard().attributes or LINE_MODE)


def _set_attributes(_file: object, _when: int, attributes: list[Any]) -> None:
    keyboard().attributes = deepcopy(attributes)


def _flush(_file: object, _queue: int) -> None:
    keyboard().unread.clear()


def _read_key() -> str | None:
    attributes = _get_attributes()
    if attributes[LOCAL_FLAGS] & termios.ICANON:
        return None
    key = keyboard().read_whole_key()
    if key == "\r" and attributes[INPUT_FLAGS] & termios.ICRNL:
        return "\n"
    return FROM_WINDOWS.get(key, key)


def _select(readers: Any, writers: Any, others: Any, timeout: float | None = None) -> Any:
    asked = [one for one in readers if one in (sys.stdin, 0)]
    if not asked:
        return _real_select(readers, writers, others, timeout)
    if _get_attributes()[LOCAL_FLAGS] & termios.ICANON:
        return asked, [], []  # reading the line will wait for it
    end = time.monotonic() + (inf if timeout is None else timeout)
    while not keyboard().has_key():
        if time.monotonic() >= end:
            return [], [], []
        time.sleep(POLL_SECONDS)
    return asked, [], []

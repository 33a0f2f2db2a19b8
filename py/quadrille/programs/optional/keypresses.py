"""Single keys, for msvcrt and termios. web/programs/keypresses.js listens for them.

Each press is recorded as an answer, with how many times the program had looked for one by then. So
in a replay it comes at the same look.
"""

import sys
from collections.abc import Callable

from quadrille.programs.page import page
from quadrille.programs.run import KEYPRESS, Run


class Keyboard:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.unread: list[str] = []  # an arrow is two characters
        self.attributes: list[object] = []  # as termios has set them
        self._looks = 0

    def has_key(self) -> bool:
        if not self.unread:
            self._looks += 1
            if self._is_key_due():
                self._take_key()
        return bool(self.unread)

    def read(self) -> str:
        if not self.unread:
            self._take_key()
        return self.unread.pop(0)

    def read_whole_key(self) -> str:
        key = self.read() + "".join(self.unread)
        self.unread.clear()
        return key

    def _is_key_due(self) -> bool:
        if not self.run.is_replaying:
            return bool(page().js.keypresses.poll())
        looks, _, _ = self.run.next_recorded_answer().removeprefix(KEYPRESS).partition(KEYPRESS)
        return looks.isdecimal() and 0 < int(looks) <= self._looks

    def _take_key(self) -> None:
        page().js.keypresses.expect(f"{KEYPRESS}{self._looks}{KEYPRESS}")
        with page().in_program(False):
            answer = self.run.ask() or ""
        page().js.keypresses.expect("")
        page().reset_busy_time()
        self.unread, self._looks = list(answer.rpartition(KEYPRESS)[2] or "\r"), 0


_current_run: Callable[[], Run]
_keyboard: Keyboard | None = None


def install(current_run: Callable[[], Run], _settings: object) -> None:
    global _current_run
    _current_run = current_run
    # subprocess takes any system that has msvcrt for Windows, so it has to look first.
    sys.modules["msvcrt"] = None  # type: ignore[assignment]
    __import__("subprocess")
    del sys.modules["msvcrt"]


def keyboard() -> Keyboard:
    """That of the present run."""
    global _keyboard
    if _keyboard is None or _keyboard.run is not _current_run():
        _keyboard = Keyboard(_current_run())
    return _keyboard

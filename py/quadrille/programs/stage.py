"""The page as a program meets it, and how plain Python waits for it. web/programs/ is the far side.

Where the browser can suspend Python, a wait is `run_sync`. Elsewhere Python runs ahead, and the
page plays its output back with the pauses put in.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from time import monotonic
from typing import Any, NamedTuple, Protocol

import js
import pyodide_js
from pyodide.ffi import can_run_sync, create_proxy

from quadrille.browser.page import by_id, ready
from quadrille.programs import files
from quadrille.programs.halting import halt
from quadrille.programs.runtime_patches import wait_for

FRAME = 1 / 60
LONGEST_UNBROKEN = 4.0  # seconds that a program may hold a page which cannot suspend it
ALARM = 14  # SIGALRM


class Plan(NamedTuple):
    folder: str
    entry: str
    neighbours: list[str]  # the author's modules, which come before any others of their names


class EventLoop(Protocol):
    def draw(self) -> None: ...
    def mainloop(self) -> None: ...
    def linger(self) -> None: ...


class Stage:
    def __init__(self) -> None:
        element: Any = by_id("program")
        self.page = element.stage
        self.plan = Plan(**json.loads(element.dataset.plan))
        self.can_block: bool = self.page.canBlock
        self.event_loop: EventLoop | None = None  # once the program has opened a window
        self.on_window: Callable[[], None] = lambda: None
        self._next: tuple[Callable[[], None], str] | None = None  # the run that is to replace it
        self._resume: Callable[[], None] = lambda: None
        self._may_interrupt = False
        self._woken, self._skipped = monotonic(), 0.0
        self._ready = create_proxy(ready)
        if not self.can_block:
            ready()  # or the first prompt would stand over the loading card
        self.page.connect(create_proxy(self._start), create_proxy(lambda: self._resume()))
        __import__("_signal").signal(ALARM, self._interrupt)
        pyodide_js.setInterruptBuffer(self.page.alarm)

    # Starting and ending

    def begin(self, run: Callable[[], None], note: str) -> None:
        """The present run halts as it wakes, and `run` follows it."""
        self._next = run, note
        self.page.restart()

    def _start(self) -> None:
        if self._next:
            (run, note), self._next, self.event_loop = self._next, None, None
            self.page.clear()
            if note:
                self.note(note)
            js.queueMicrotask(self._ready)  # once it first waits
            run()

    @contextmanager
    def program_running(self) -> Iterator[None]:
        self._woken, self._may_interrupt = monotonic(), True
        try:
            yield
        finally:
            self._may_interrupt = False

    def end(self, button: str) -> None:
        self.page.end(button)

    def give_up(self) -> None:
        self.page.giveUp()

    # Text

    def write(self, kind: str, text: str) -> None:
        self.page.write(kind, text)

    def note(self, phrase: str) -> None:
        self.page.note(phrase)

    def last_line(self) -> str:
        return str(self.page.lastLine())

    def ask(self, *, is_secret: bool = False, default: str | None = None) -> str | None:
        """None is the end of input. A question with a `default` can be cancelled, for the same."""
        with self.undisturbed():
            if self.can_block:
                self.page.ask(is_secret, default)
                self._block()
                answer = self.page.takeAnswer()
            else:
                answer, self._woken = self.page.prompt(default), monotonic()
                if not isinstance(answer, str) and default is None:
                    halt("cancelled")
        return answer if isinstance(answer, str) else None

    # Time

    def now(self) -> float:
        return monotonic() + self._skipped

    def sleep(self, seconds: float) -> None:
        self._wait("sleep", seconds)

    def next_frame(self) -> None:
        self._wait("frame", FRAME)

    def wait_for_event(self, seconds: float | None) -> None:
        with self.undisturbed():
            self.page.waitForEvent(None if seconds is None else seconds * 1000)
            if not self.can_block:
                halt("parked")
            self._block()

    def after_waiting(self, resume: Callable[[], None]) -> None:
        """For a program that was parked."""
        self._resume = lambda: None if self._next else resume()
        self.page.resumeAfterWaiting()

    def give_way(self, after: float) -> None:
        """Lets the page paint and listen, if Python has held it for `after` seconds."""
        if self.can_block and monotonic() - self._woken >= after:
            self.sleep(0)

    @contextmanager
    def undisturbed(self) -> Iterator[None]:
        before, self._may_interrupt = self._may_interrupt, False
        try:
            yield
        finally:
            self._may_interrupt = before

    def _wait(self, kind: str, seconds: float) -> None:
        with self.undisturbed():
            if self.can_block:
                getattr(self.page, kind)(seconds * 1000)
                self._block()
            else:
                self._skipped += seconds
                self.page.postpone(seconds * 1000)

    def _block(self) -> None:
        if not self._next:
            wait_for(self.page.waiting)
        self._woken = monotonic()
        if self._next:
            halt("replaced")

    def _interrupt(self, *_: object) -> None:
        """Python calls this between two steps of any loop, whenever the page's alarm has rung."""
        if not self._may_interrupt:
            return
        if self.can_block and can_run_sync():
            with files.interrupted():
                self.sleep(0)
        elif not self.can_block and monotonic() - self._woken > LONGEST_UNBROKEN:
            halt("cannot_block")


stage = cache(Stage)

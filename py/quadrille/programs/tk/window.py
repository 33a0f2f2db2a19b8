"""The window, its timers and its event loop."""

import gc
import json
import sys
from bisect import insort
from collections.abc import Callable
from itertools import count
from types import FrameType
from typing import Any

from quadrille.programs.interpreter import show_error
from quadrille.programs.page import FRAME, page
from quadrille.programs.tk.values import TclError, css_colour

SCREEN = (1600, 1000)  # of which turtle takes 800 by 750, unless it is told a size
REDRAW = 0.0005  # seconds for a step of animation, on top of turtle's delay
CREDIT = 0.05  # how far a program that has been idle may run ahead of its pace
FRAME_JITTER = 0.004
OBJECTS_BETWEEN_COLLECTIONS = (
    200_000  # a picture's items are Python objects here, and hold no cycles
)


def _nothing(*_: object, **__: object) -> None:
    """The page does the laying out, and has no scroll bars or window manager."""


class Widget:
    grid = grid_forget = pack = rowconfigure = columnconfigure = set = _nothing
    xview = yview = xview_moveto = yview_moveto = _nothing

    def __init__(self, master: "Widget", **_: object) -> None:
        self.master, self.tk = master, master.winfo_toplevel()

    def winfo_toplevel(self) -> "Tk":
        return self.tk

    def winfo_width(self) -> int:
        return self.tk.size[0]

    def winfo_height(self) -> int:
        return self.tk.size[1]

    def winfo_screenwidth(self) -> int:
        return SCREEN[0]

    def winfo_screenheight(self) -> int:
        return SCREEN[1]

    def winfo_rgb(self, colour: str) -> tuple[int, ...]:
        if not colour:
            raise TclError('unknown color name ""')
        return tuple(byte * 257 for byte in bytes.fromhex(css_colour(colour)[1:]))

    def after(self, ms: int, function: Callable[..., object] | None = None, *values: object) -> int:
        if function is None:
            self.tk.spend(ms / 1000)
            return 0
        return self.tk.add_timer(ms / 1000, lambda: function(*values))

    def after_idle(self, function: Callable[..., object], *values: object) -> int:
        return self.after(0, function, *values)

    def after_cancel(self, number: int) -> None:
        self.tk.timers[:] = [timer for timer in self.tk.timers if timer[1] != number]

    def update(self) -> None:
        self.tk.take_turn(is_frame=_was_asked_for(sys._getframe(1)))


def _was_asked_for(frame: FrameType | None) -> bool:
    """Whether the program called `update`, as opposed to a turtle that is taking a step."""
    called = "update"
    while frame and frame.f_globals.get("__name__") == "turtle":
        called, frame = frame.f_code.co_name, frame.f_back
    return called == "update"


class Tk(Widget):
    title = wm_protocol = protocol = resizable = attributes = iconbitmap = iconphoto = _nothing
    call = lift = focus_force = minsize = maxsize = overrideredirect = _nothing

    def __init__(self) -> None:
        self.tk, self.size, self.is_destroyed = self, SCREEN, False
        self.surface: Any = None
        self.timers: list[tuple[float, int, Callable[[], object]]] = []
        self._page, self._numbers = page(), count(1)
        self._due = self._page.now()
        self._page.on_window_opened()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        self._page.window = self

    def geometry(self, text: str) -> None:
        width, height = text.replace("-", "+").partition("+")[0].split("x")
        self.size = max(1, int(width)), max(1, int(height))

    def bind(self, sequence: str, *handler: object, **options: object) -> None:
        if sequence != "<Configure>":
            self.surface.bind(sequence, *handler, **options)

    def destroy(self) -> None:
        """The last picture stays."""
        self.draw()
        self.is_destroyed = True

    def draw(self) -> None:
        if self.surface and not self.is_destroyed:
            self.surface.draw()

    def add_timer(self, seconds: float, action: Callable[[], object]) -> int:
        insort(self.timers, (self._page.now() + seconds, number := next(self._numbers), action))
        return number

    def spend(self, seconds: float) -> None:
        """Keeps to a timetable, so that short delays add up to what they say."""
        if (early := self._book(seconds)) > FRAME_JITTER:
            self._page.sleep(early)

    def take_turn(self, *, is_frame: bool) -> None:
        """A program's own updates come 60 a second at most, whatever the display's rate."""
        if self.is_destroyed:
            raise TclError('can\'t invoke "update" command: application has been destroyed')
        self._page.yield_if_busy(after=FRAME)
        self.draw()
        if not is_frame:
            self.spend(REDRAW)
        elif self._book(FRAME) > -FRAME_JITTER:
            self._page.next_frame()
            while self._page.now() < self._due - FRAME_JITTER:
                self._page.next_frame()
        self._handle_events()

    def mainloop(self, _threshold: int = 0) -> None:
        while not self.is_destroyed:
            self._handle_events()
            self.draw()
            if not self.is_destroyed:
                idle = max(0, self.timers[0][0] - self._page.now()) if self.timers else None
                self._page.wait_for_event(idle)

    def mainloop_if_needed(self) -> None:
        """A program that was written in IDLE needs no `done()` for its keys and timers to work."""
        if self.timers or self.surface.is_bound:
            self.mainloop()

    def call_back(self, action: Callable[..., object], *values: object) -> None:
        try:
            action(*values)
        except Exception as error:
            show_error(error, "Exception in Tkinter callback\n")

    def _book(self, seconds: float) -> float:
        now = self._page.now()
        self._due = max(self._due, now - CREDIT) + seconds
        return self._due - now

    def _handle_events(self) -> None:
        """One at a time, since a handler that updates comes back here for the next."""
        while not self.is_destroyed and (event := self._page.js.takeEvent()):
            self.surface.dispatch(json.loads(event))
        now = self._page.now()
        while not self.is_destroyed and self.timers and self.timers[0][0] < now:
            self.call_back(self.timers.pop(0)[2])

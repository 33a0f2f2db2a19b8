"""Tk's event loop: when the drawing is painted, and when handlers and timers are called."""

import json
from bisect import insort
from collections.abc import Callable
from itertools import count
from typing import Any

from quadrille.programs.interpreter import show_error
from quadrille.programs.page import FRAME, page
from quadrille.programs.tk.pace import Pace, Travel
from quadrille.programs.tk.turtles import Turtles

REDRAW = 0.0005  # seconds that a desktop takes for a step of animation, on top of turtle's delay
CREDIT = 0.05  # how far a program that has been idle may run ahead of its timetable
SHORTEST_WAIT = 0.004  # a browser's timers are no finer
UPDATES_OF_A_GAME = 10  # more than it takes to set one up
MOST_UNPACED_STEPS = 30  # so many in a row show that a loop neither waits nor calls `update`


class EventLoop:
    def __init__(self) -> None:
        self.canvas: Any = None  # while a window is open
        self._page, self._turtles = page(), Turtles()
        self._pace, self._travel = Pace(), Travel()
        self._timers: list[tuple[float, int, Callable[[], object]]] = []
        self._timer_numbers = count(1)
        self._due = self._drawn_at = self._page.now()
        self._undrawn_updates = self._updates_in_play = self._unpaced_steps = 0
        self._has_waited = False  # since the program last called `update`
        self._is_looping = self._has_looped = False

    @property
    def is_closed(self) -> bool:
        return self.canvas is None

    def open(self, canvas: object) -> None:
        if self._page.window is not self:
            self._page.on_window_opened()
            self._page.window = self
            self._turtles.defer_redrawing()
        self.canvas = canvas

    def close(self) -> None:
        """The last picture stays."""
        self.draw()
        self.canvas = None
        self._timers.clear()

    def draw(self) -> None:
        self._undrawn_updates, self._drawn_at = 0, self._page.now()
        if self.canvas:
            self._turtles.redraw()
            self.canvas.draw()

    # Timers and handlers

    def add_timer(self, seconds: float, action: Callable[[], object]) -> int:
        def fire() -> None:
            if seconds > 0:
                self._note_wait()
            action()
            self._has_waited = False  # the wait was the timer's, and no other loop's

        number = next(self._timer_numbers)
        insort(self._timers, (self._page.now() + seconds, number, fire))
        return number

    def cancel_timer(self, number: int) -> None:
        self._timers = [timer for timer in self._timers if timer[1] != number]

    def _handle_events(self) -> None:
        """One at a time, since a handler that updates comes back here for the next."""
        while self.canvas and (event := self._page.js.takeEvent()):
            for call in self.canvas.calls_for(json.loads(event)):
                self._call_back(call)
        now = self._page.now()
        while self._timers and self._timers[0][0] < now:
            self._call_back(self._timers.pop(0)[2])

    def _is_timer_due(self) -> bool:
        return bool(self._timers) and self._timers[0][0] <= self._page.now()

    def _call_back(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Exception as error:
            if not self.is_from_closing(error):
                show_error(error, "Exception in Tkinter callback\n")

    def is_from_closing(self, error: BaseException) -> bool:
        """Many a game ends by closing its window under its own loop, and no player sees why."""
        return self.is_closed and type(error).__name__ in ("Terminator", "TclError")

    # The program's own loop

    def update(self, *, handles_events: bool = True) -> None:
        """A loop that has slept since its last update sets its own pace. Any other is given one."""
        has_waited, self._has_waited = self._has_waited, False
        self._unpaced_steps = 0
        if self._updates_in_play <= UPDATES_OF_A_GAME and self.canvas and self.canvas.is_bound:
            self._updates_in_play += 1
        if has_waited or not self.canvas:
            self.redraw()
        else:
            self._pace.observe(self._turtles.coordinates())
            self._undrawn_updates += 1
            share = self._undrawn_updates / self._pace.updates_per_frame
            if share < 1 and self._page.now() - self._drawn_at < FRAME:
                return
            self._finish_frame(min(share, 1) * FRAME)
        if handles_events:
            self._handle_events()

    def _finish_frame(self, seconds: float) -> None:
        """The timetable makes it 60 a second, whatever the display's rate."""
        self.draw()
        self._advance_deadline(seconds)
        self._page.yield_if_busy(after=FRAME)
        while self._page.now() < self._due - SHORTEST_WAIT:
            self._page.next_frame()
        self._drawn_at = self._page.now()

    def step(self) -> None:
        """The update that a turtle makes by itself, as it moves."""
        self._unpaced_steps += 1
        if self._unpaced_steps <= MOST_UNPACED_STEPS or not (self.canvas and self.canvas.is_bound):
            self.redraw()
        else:
            self._undrawn_updates += 1
            frames = self._travel.observe(self._turtles.sprite_places())
            if frames < 1 and self._page.now() - self._drawn_at < FRAME:
                return
            self._travel.reset()
            self._finish_frame(frames * FRAME)
        self._handle_events()

    def redraw(self) -> None:
        self.draw()
        self._page.yield_if_busy(after=FRAME)
        self._spend(REDRAW)

    def sleep(self, seconds: float) -> None:
        if seconds < SHORTEST_WAIT:
            self.delay(seconds)
        else:
            self._note_wait()
            self._page.pause(seconds)

    def delay(self, seconds: float) -> None:
        if seconds > 0:
            self._note_wait()
            self._spend(seconds)

    def _note_wait(self) -> None:
        self._has_waited, self._unpaced_steps = True, 0
        if self._undrawn_updates:
            self.draw()

    def _spend(self, seconds: float) -> None:
        """Keeps to a timetable, so that short delays add up to what they say."""
        if (early := self._advance_deadline(seconds)) > SHORTEST_WAIT:
            self._page.pause(early)

    def _advance_deadline(self, seconds: float) -> float:
        now = self._page.now()
        self._due = max(self._due, now - CREDIT) + seconds
        return self._due - now

    # Tk's loop

    def mainloop(self, *, exits_on_click: bool = False) -> None:
        if self.canvas and not self._has_looped and self._is_game_over(exits_on_click):
            self._page.js.offerPlayAgain()
        self._is_looping = self._has_looped = True
        while self._is_looping and (self.canvas or self._timers):
            self._handle_events()
            if self._undrawn_updates and self._is_timer_due():
                continue  # a loop made of `ontimer(step, 0)` is in the middle of a frame
            self.draw()
            if self._is_looping:
                self._wait_for_event()

    def mainloop_if_needed(self) -> None:
        """A program that was written in IDLE needs no `done()` for its keys and timers to work."""
        if self.canvas and not self._has_looped and (self._timers or self.canvas.is_bound):
            self.mainloop()

    def quit(self) -> None:
        self._is_looping = False

    def _is_game_over(self, exits_on_click: bool) -> bool:
        """Whether this loop only keeps the window open, as it does after a game's own loop."""
        if self._timers:
            return False
        if self._updates_in_play > UPDATES_OF_A_GAME:
            return True
        if exits_on_click:
            keys, items, _ = self.canvas.controls()
            return not (keys or items)
        return not self.canvas.is_bound

    def _wait_for_event(self) -> None:
        idle = max(0, self._timers[0][0] - self._page.now()) if self._timers else None
        if self.canvas:
            self._page.wait_for_event(idle)
        elif idle is not None:
            self._page.pause(idle)

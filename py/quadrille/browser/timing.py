"""Real time: frames, timers and a stopwatch. Each reuses one proxy, so none leaks."""

from collections.abc import Callable
from functools import cache
from math import ceil
from time import monotonic

from quadrille.browser._ffi import create_proxy, js
from quadrille.browser.page import listen, run_handler

__all__ = ["FrameLoop", "Stopwatch", "Timer"]


class _PageClock:
    """Stands still between leaving the page and coming back to it with the Back button."""

    def __init__(self) -> None:
        self._away = 0.0
        self._left_at: float | None = None
        listen(js.window, "pagehide", lambda _: self._leave())
        listen(js.window, "pageshow", lambda _: self._come_back())

    def now(self) -> float:
        return monotonic() - self._away if self._left_at is None else self._left_at

    def _leave(self) -> None:
        self._left_at = self.now()

    def _come_back(self) -> None:
        self._away, self._left_at = monotonic() - self.now(), None


_clock = cache(_PageClock)


class Stopwatch:
    """Measures real time, in a background tab too, but not while the player has left the page."""

    def __init__(self) -> None:
        self._last = _clock().now()

    def lap(self) -> float:
        """Milliseconds since the last lap."""
        before, self._last = self._last, _clock().now()
        return max(0, self._last - before) * 1000


class Timer:
    """Calls `action` once, later. Starting it again replaces the earlier call."""

    def __init__(self, action: Callable[[], object]) -> None:
        self._proxy = create_proxy(lambda: run_handler(action))
        self._handle = 0
        # Pyodide calls an object's method directly, but makes a proxy for each `js.function()`.
        self._window = js.window

    def start(self, ms: float) -> None:
        """Call the action in `ms` milliseconds."""
        self.cancel()
        # Browsers round down, and a timer that is started again for the rest would then spin.
        self._handle = self._window.setTimeout(self._proxy, ceil(ms))

    def cancel(self) -> None:
        """Do not call the action after all."""
        self._window.clearTimeout(self._handle)


class FrameLoop:
    """Calls `frame(ms since the last frame)` for as long as it returns True, then sleeps."""

    def __init__(self, frame: Callable[[float], bool]) -> None:
        self._frame = frame
        self._proxy = create_proxy(self._run)
        self._stopwatch = Stopwatch()
        self._is_scheduled = False
        self._window = js.window  # as in Timer

    def wake(self) -> None:
        """Ask for a frame. It may be called at any time, from `frame` too."""
        if not self._is_scheduled:
            self._stopwatch.lap()
            self._schedule()

    def _schedule(self) -> None:
        self._is_scheduled = True
        self._window.requestAnimationFrame(self._proxy)

    def _run(self, _timestamp: float) -> None:
        self._is_scheduled = False
        if self._frame(self._stopwatch.lap()) and not self._is_scheduled:
            self._schedule()

"""Real time: frames, timers and a stopwatch. Each reuses one proxy, so none leaks."""

from collections.abc import Callable
from time import monotonic

import js
from pyodide.ffi import create_proxy

__all__ = ["FrameLoop", "Stopwatch", "Timer"]


class Stopwatch:
    def __init__(self) -> None:
        self._last = monotonic()

    def lap(self) -> float:
        """Milliseconds since the last lap."""
        before, self._last = self._last, monotonic()
        return (self._last - before) * 1000


class Timer:
    """Calls `action` once, later. Starting it again replaces the earlier call."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._proxy = create_proxy(action)
        self._handle = 0

    def start(self, ms: float) -> None:
        self.cancel()
        self._handle = js.setTimeout(self._proxy, ms)

    def cancel(self) -> None:
        js.clearTimeout(self._handle)


class FrameLoop:
    """Calls `frame(ms since the last frame)` for as long as it returns True, then sleeps."""

    def __init__(self, frame: Callable[[float], bool]) -> None:
        self._frame = frame
        self._proxy = create_proxy(self._run)
        self._stopwatch = Stopwatch()
        self._awake = False

    def wake(self) -> None:
        if not self._awake:
            self._awake = True
            self._stopwatch.lap()
            js.requestAnimationFrame(self._proxy)

    def _run(self, _timestamp: float) -> None:
        self._awake = self._frame(self._stopwatch.lap())
        if self._awake:
            js.requestAnimationFrame(self._proxy)

"""The loop of an action game."""

from collections.abc import Callable

from quadrille.browser.controls import on_leave
from quadrille.browser.timing import FrameLoop
from quadrille.steps import Steps

__all__ = ["StepLoop"]


class StepLoop:
    """While it runs, calls `step(step_ms)` at a steady pace, and `draw()` once a frame.

    A long frame makes no jump. When the player leaves the page it stops, and calls `on_pause`.
    It begins stopped, and asks for no frames then.
    """

    def __init__(
        self,
        step: Callable[[float], object],
        draw: Callable[[], object],
        *,
        step_ms: float = 1000 / 120,
        on_pause: Callable[[], object] = lambda: None,
    ) -> None:
        self._step, self._draw, self._step_ms, self._on_pause = step, draw, step_ms, on_pause
        self._steps, self._frames = Steps(step_ms), FrameLoop(self._frame)
        self._is_running = False
        on_leave(self._pause)

    @property
    def is_running(self) -> bool:
        """False at first, after `stop`, and once the player has left."""
        return self._is_running

    def start(self) -> None:
        """Run from now on. The time for which it stood still does not count."""
        self._is_running = True
        self._frames.wake()

    def stop(self) -> None:
        """No further step is made, even within this frame."""
        self._is_running = False

    def _pause(self) -> None:
        if self._is_running:
            self.stop()
            self._on_pause()

    def _frame(self, ms: float) -> bool:
        for _ in range(self._steps.due(ms)):
            if self._is_running:
                self._step(self._step_ms)
        self._draw()
        return self._is_running

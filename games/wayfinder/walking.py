"""Turning presses, holds and time into steps."""

from collections.abc import Container
from math import ceil

from quadrille.grid import Cell, Direction, step

STEP_MS = 110
HOLD_MS = 240  # a press shorter than this is a tap
EARLY_TURN_MS = 260  # how long a turn is remembered after its key is let go


class Walker:
    def __init__(self) -> None:
        self.stop()

    def stop(self) -> None:
        self._held: list[Direction] = []  # newest last
        self._wait_ms = 0.0
        self._heading: Direction | None = None  # set only while in stride
        self._turn: Direction | None = None
        self._turn_ms = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._held or self._heading)

    @property
    def pending_ms(self) -> int | None:
        """How long until a step may fall due, if one may."""
        return ceil(self._wait_ms) if self.busy else None

    def press(self, direction: Direction, at: Cell, floor: Container[Cell]) -> Direction | None:
        """The step to take now, if any. From a standstill a press steps at once."""
        self.release(direction)
        self._held.append(direction)
        can_go = step(at, direction) in floor
        if self._heading and not can_go:
            self._turn, self._turn_ms = direction, EARLY_TURN_MS
            return None
        # Turning with another key still down keeps the stride. Anything else may be a tap.
        in_stride = self._heading and len(self._held) > 1
        self._heading = direction if in_stride else None
        self._wait_ms = STEP_MS if in_stride else HOLD_MS
        self._turn = None
        return direction if can_go else None

    def release(self, direction: Direction) -> None:
        if direction in self._held:
            self._held.remove(direction)

    def tick(self, ms: float, at: Cell, floor: Container[Cell]) -> Direction | None:
        """The step that falls due, if any. A long frame gives one step, not a leap."""
        self._wait_ms -= ms
        self._turn_ms -= ms
        if self._wait_ms > 0:
            return None
        self._wait_ms = max(self._wait_ms, -STEP_MS / 2) + STEP_MS
        self._heading = self._choose(at, floor)
        if self._turn and self._heading == self._turn:
            self._turn = None
            if len(self._held) == 1 and self._held[0] == self._heading:
                self._wait_ms = max(self._wait_ms, self._turn_ms + HOLD_MS - EARLY_TURN_MS)
        return self._heading

    def _choose(self, at: Cell, floor: Container[Cell]) -> Direction | None:
        if self._turn_ms <= 0:
            self._turn = None
        for direction in (self._turn, *reversed(self._held)):
            if direction and step(at, direction) in floor:
                return direction
        # A thumb that slid to the turn one cell early is carried up to it.
        if self._turn and self._heading:
            ahead = step(at, self._heading)
            if ahead in floor and step(ahead, self._turn) in floor:
                return self._heading
        return None

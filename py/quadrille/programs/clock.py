"""The time as a program reads it during one step.

Storing each reading would make a loop that polls the clock fill the save. So the clock moves by
rule: by each sleep, and by a small tick at each reading. When that runs ahead of real time, the
program waits. When it falls behind, it is corrected, and only the corrections are recorded. Each
one doubles the tick, so that even a slow loop soon needs no more.
"""

from collections.abc import Iterable
from math import ceil
from typing import Protocol

MS, SECOND = 1000, 1_000_000  # times are in microseconds
FIRST_TICK, LONGEST_TICK = 20, 5 * MS
MOST_AHEAD = 10 * MS


class RealTime(Protocol):
    def wall_clock_ms(self) -> int: ...
    def now(self) -> float: ...
    def sleep(self, seconds: float) -> None: ...


class Clock:
    def __init__(self, real: RealTime) -> None:
        self._real = real
        self.begin_step(real.wall_clock_ms())

    def begin_step(
        self, start_ms: int | None = None, recorded: Iterable[tuple[int, int]] | None = None
    ) -> int:
        """Gives its start, by default now. A step with `recorded` corrections never waits."""
        start_ms = start_ms or self._present_ms()
        self.time: int = start_ms * MS
        self.corrections: list[tuple[int, int]] = []  # at which reading, and by how many ms
        self._offset: int = self.time - round(self._real.now() * SECOND)
        self._recorded = None if recorded is None else dict(recorded)
        self._readings, self._tick = 0, FIRST_TICK
        return start_ms

    def read(self) -> int:
        self._readings += 1
        self.time += self._tick
        if self._recorded is None:
            late_ms = self._compare_with_real_time()
        else:
            late_ms = self._recorded.get(self._readings, 0)
        if late_ms:
            self.corrections.append((self._readings, late_ms))
            self.time += late_ms * MS
            self._tick = min(2 * self._tick, LONGEST_TICK)
        return self.time

    def sleep(self, seconds: float) -> None:
        self.time += round(seconds * SECOND)
        if self._recorded is None:
            self._real.sleep(seconds)

    def go_live(self) -> None:
        """For a replay that ends before its step does."""
        self._recorded, self._offset = None, self.time - round(self._real.now() * SECOND)

    def real_time(self) -> int:
        return self._offset + round(self._real.now() * SECOND)

    def _present_ms(self) -> int:
        """Time never goes back, even if the device's clock does."""
        return max(self._real.wall_clock_ms(), self.real_time() // MS, ceil(self.time / MS))

    def _compare_with_real_time(self) -> int:
        """Waits if it is early. Gives the correction that it needs, if any."""
        late = self.real_time() - self.time
        if late < -MOST_AHEAD:
            self._real.sleep(-late / SECOND)
        # The tolerance grows, so corrections get rarer even where the tick can grow no more.
        return late // MS if late > (2 + len(self.corrections)) * MS else 0

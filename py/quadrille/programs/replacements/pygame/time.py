"""`pygame.time`."""

from time import monotonic, sleep

_STARTED = monotonic()


def get_ticks() -> int:
    return round((monotonic() - _STARTED) * 1000)


def wait(milliseconds: int) -> int:
    sleep(max(0, milliseconds) / 1000)
    return milliseconds


delay = wait


class Clock:
    def __init__(self) -> None:
        self._last = get_ticks()

    def tick(self, framerate: float = 0) -> int:
        if framerate:
            wait(round(1000 / framerate) - (get_ticks() - self._last))
        before, self._last = self._last, get_ticks()
        return self._last - before

"""pygame's sound, and the waiting that goes with it. The build refuses a program that uses more."""

from . import mixer, time
from .mixer import error

__all__ = ["error", "init", "mixer", "quit", "time"]


def init() -> tuple[int, int]:
    return 1, 0  # modules that started, and that failed


def quit() -> None:
    mixer.quit()

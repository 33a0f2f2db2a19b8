"""Points every clock and every source of randomness in Python's library at the present run."""

import gc
import os
import random
import sys
import time
from _datetime import date, datetime  # type: ignore[import-not-found]
from _frozen_importlib import _module_locks as importing  # type: ignore[attr-defined]
from collections.abc import Callable
from typing import Any

from quadrille.programs.clock import SECOND
from quadrille.programs.halting import GAMES_FOLDER
from quadrille.programs.run import Run

REAL_TIME, REAL_OS, REAL_SEED = dict(vars(time)), dict(vars(os)), random.Random.seed
clear_type_cache = vars(sys).get("_clear_internal_caches") or sys._clear_type_cache


def install(program_run: Callable[[], Run | None]) -> None:
    """`program_run` gives None while our own code is running, which gets the real thing."""

    def recorded_run() -> Run | None:
        return None if importing and _is_importing_library() else program_run()

    def microseconds() -> int:
        run = recorded_run()
        return run.read_clock() if run else int(REAL_TIME["time_ns"]()) // 1000

    def microseconds_used() -> int:
        run = program_run()
        return microseconds() - run.start_time if run else 0

    def urandom(size: int, /) -> bytes:
        if run := recorded_run():
            return run.read_entropy(size)
        if run := program_run():  # numpy seeds itself as it is imported
            return run.randomness.fixed_bytes(size)
        return bytes(REAL_OS["urandom"](size))

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        if a is None and (run := recorded_run()):
            a = run.randomness.next_seed()
        REAL_SEED(self, a, version)

    _replace_clocks(("time", "monotonic", "perf_counter"), microseconds)
    _replace_clocks(("process_time", "thread_time"), microseconds_used)
    _replace_calendars()
    vars(os).update(urandom=urandom, times=lambda: _times(microseconds_used() / SECOND))
    if "getrandom" in REAL_OS:
        vars(os).update(getrandom=lambda size, flags=0: urandom(size))
    random.Random.seed = seed  # type: ignore[method-assign]
    vars(random).update(_urandom=urandom, seed=vars(random)["_inst"].seed)


def reseed(run: Run) -> None:
    """Puts the shared generators as they would be in a new Python."""
    random.seed(run.randomness.next_seed())
    if numpy := sys.modules.get("numpy.random"):
        numpy.set_bit_generator(numpy.MT19937(int.from_bytes(run.randomness.fixed_bytes(16))))


def _is_importing_library() -> bool:
    """Only a page's first run imports these, so what they read then must not count."""
    tops = {name.partition(".")[0] for name in list(importing)} - {"turtle"}
    return any(
        (top in sys.stdlib_module_names or top == "numpy") and not _is_authors(top) for top in tops
    )


def _is_authors(module: str) -> bool:
    return str(getattr(sys.modules.get(module), "__file__", "")).startswith(GAMES_FOLDER)


def _replace_clocks(names: tuple[str, ...], read: Callable[[], int]) -> None:
    """As with a built-in function, a static method gets no `self` when a class holds it."""
    for name in names:
        vars(time)[name] = staticmethod(lambda: read() / SECOND)
        vars(time)[f"{name}_ns"] = staticmethod(lambda: read() * 1000)


def _replace_calendars() -> None:
    """These read the system's clock from C when they are given no time."""
    now, real = time.time, REAL_TIME
    functions: dict[str, Any] = {
        "clock_gettime": lambda _: now(),
        "clock_gettime_ns": lambda _: time.time_ns(),
        "gmtime": lambda seconds=None: real["gmtime"](now() if seconds is None else seconds),
        "localtime": lambda seconds=None: real["localtime"](now() if seconds is None else seconds),
        "ctime": lambda seconds=None: real["ctime"](now() if seconds is None else seconds),
        "asctime": lambda when=None: real["asctime"](when or time.localtime()),
        "strftime": lambda text, when=None: real["strftime"](text, when or time.localtime()),
    }
    vars(time).update({name: staticmethod(function) for name, function in functions.items()})
    _add_class_method(date, "today", lambda cls: cls.fromtimestamp(now()))
    _add_class_method(datetime, "now", lambda cls, tz=None: cls.fromtimestamp(now(), tz))
    _add_class_method(datetime, "utcnow", lambda cls: cls.utcfromtimestamp(now()))


def _add_class_method(builtin: type, name: str, function: Callable[..., object]) -> None:
    """A subclass would not do: it shows in `repr`, in pickles and in `isinstance`."""
    (attributes,) = gc.get_referents(vars(builtin))
    attributes[name] = classmethod(function)
    clear_type_cache()


def _times(seconds: float) -> object:
    return os.times_result((seconds, 0.0, 0.0, 0.0, seconds))

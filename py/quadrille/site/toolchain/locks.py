"""Sharing the disk with other builds, and with virus scanners."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

PAUSES = (0.1, 0.2, 0.4, 0.8, 1.5, 3.0, 4.0)  # seconds


@contextmanager
def turn_at(folder: Path, name: str) -> Iterator[None]:
    """Waits for other processes. The system frees the lock of one that dies."""
    from filelock import FileLock  # a fresh checkout imports this module before any package

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / f"{name}.lock"):
        yield


def move(source: Path, target: Path) -> Path:
    """Windows refuses to rename what a scanner has open, as it often has a new file."""
    for pause in PAUSES:
        try:
            return source.replace(target)
        except PermissionError:
            time.sleep(pause)
    return source.replace(target)


def made_once(target: Path, make: Callable[[Path], None]) -> Path:
    """`make` writes a file or folder aside, so that an interrupted one is never trusted."""
    if not target.exists():
        with turn_at(target.parent, target.name.partition("-")[0]):
            if not target.exists():
                with tempfile.TemporaryDirectory(
                    dir=target.parent, ignore_cleanup_errors=True
                ) as scratch:
                    make(staged := Path(scratch, target.name))
                    move(staged, target)
    return target

"""Sharing the disk with other builds, and with virus scanners."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

RETRY_DELAYS = (0.1, 0.2, 0.4, 0.8, 1.5, 3.0, 4.0)  # seconds


@contextmanager
def lock(folder: Path, name: str) -> Iterator[None]:
    """Waits for other processes. The system frees the lock of one that dies."""
    from filelock import FileLock  # a fresh checkout imports this module before any package

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / f"{name}.lock"):
        yield


def move(source: Path, target: Path) -> Path:
    """Windows refuses to rename what a scanner has open, as it often has a new file."""
    for delay in RETRY_DELAYS:
        try:
            return source.replace(target)
        except PermissionError:
            time.sleep(delay)
    return source.replace(target)


def cached_path(target: Path, make: Callable[[Path], None]) -> Path:
    """Makes it if it is missing. `make` writes it elsewhere first, so it is never half there."""
    if not target.exists():
        with lock(target.parent, target.name.partition("-")[0]):
            if not target.exists():
                with tempfile.TemporaryDirectory(
                    dir=target.parent, ignore_cleanup_errors=True
                ) as scratch:
                    make(staged := Path(scratch, target.name))
                    move(staged, target)
    return target

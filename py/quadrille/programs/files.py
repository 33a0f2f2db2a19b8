"""A program's written files, as a replay needs them. web/written-files/ stores them.

A `step` names a point in one recording, such as its seed and number of answers. Each stored file
notes the step that wrote it, so a replay can tell its own writes from those of others.
"""

import gc
import json
from binascii import a2b_base64
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from quadrille.saves import require


@cache
def _disk() -> Any:
    return __import__("_quadrille_loader").written_files()


def use_link(link: str) -> None:
    """A linked game, such as "link:7:any", has files of its own. Call this before any run."""
    _disk().useLink(link)


def start(step: str = "") -> None:
    """Gives a new run the newest files. With a `step`, others' changes wait for `begin_step`."""
    gc.collect()  # closes what the last run left open, such as a database
    _disk().start(step)


def snapshot() -> str:
    """A name for the files as they are now. It lasts while a save of this game contains it."""
    return str(_disk().snapshot())


def load_snapshot(name: str) -> bool:
    """Puts a snapshot in place, and stores nothing until `resume`. False if it is missing."""
    gc.collect()
    return bool(_disk().loadSnapshot(name))


def resume(step: str) -> bool:
    """Ends a replay. True if newer files have come in.

    What `step` itself has stored stays hidden, since the program is about to write it again.
    """
    return bool(_disk().resume(step))


def begin_step(step: str) -> bool:
    """Begins the next step. True if files have come in from another tab or a backup."""
    return bool(_disk().beginStep(step))


def store() -> None:
    """At once, for when the page is not about to get a turn."""
    _disk().save()


@contextmanager
def preempted() -> Iterator[None]:
    """For a pause that the program did not ask for, when a file may be half written."""
    _disk().setPreempted(True)
    try:
        yield
    finally:
        _disk().setPreempted(False)


def on_replaced(run_again: Callable[[], None]) -> None:
    """For when the player has restored the files, or chosen other ones."""
    from pyodide.ffi import create_proxy

    _disk().onReplaced(create_proxy(run_again))


def offer_published(is_offered: bool) -> None:
    """Shows "Start with the published files", if any are stored."""
    _disk().offerPublished(is_offered)


def check_table(table: Any) -> dict[str, str]:
    """Format 1 held files in a table: by path, "(folder)", "(gone)", or bytes in base64."""
    require(type(table) is dict, "the files are not a table")
    for path, content in table.items():
        require({"", ".", ".."}.isdisjoint(path.split("/")), "a file lies outside the game")
        if content not in ("(folder)", "(gone)"):
            a2b_base64(content, strict_mode=True)
    return dict(table)


def import_table(table: dict[str, str]) -> str:
    """The name of a snapshot of it."""
    return str(_disk().importTable(json.dumps(table)))

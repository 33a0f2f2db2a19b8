"""For a game with a page of its own that writes files. _quadrille_files.py calls this."""

from collections.abc import Collection
from pathlib import Path

from quadrille.browser._ffi import js
from quadrille.browser.storage import LocalStorage
from quadrille.programs.files.kept import SLOT, KeptFiles, Written
from quadrille.saves import Slot
from quadrille.saves.keys import prefix_of


def keep_files(saves: str, phrases: dict[str, str], ignored: Collection[Path]) -> None:
    """`saves` is what an export files its saves under. The page may have no place for notices."""

    def say(phrase: str) -> None:
        js.dispatchEvent(js.CustomEvent.new("game-problem", detail=phrases[phrase]))

    key = prefix_of(saves or js.location.pathname.removesuffix("index.html")) + SLOT
    slot = Slot(LocalStorage(), key, 1, Written.from_save, say)
    files = KeptFiles(slot, lambda: say("files_too_large"), ignored)
    files.changes.apply(files.load().changes)
    files.writer = 0

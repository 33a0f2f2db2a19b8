"""What the hub must know of a game that can take over its Python. See web/hub/hand-over.js."""

from typing import NamedTuple

from quadrille.site.common.files import Files, Folder
from quadrille.site.pages.policy import Policy
from quadrille.site.runtime.archives import pack

SESSION = "quadrille/browser/session.pyc"


class HandOver(NamedTuple):
    stamp: str  # changes with anything in the page
    policy: Policy  # a page cannot shed one, so the hub's must allow all that this does
    modules: Files


def shared_kit(games: list[HandOver]) -> Files:
    """The part of Quadrille that all of them use, which the hub imports ahead."""
    shared = {
        path: code
        for path, code in (games[0].modules.items() if games else ())
        if path.startswith("quadrille/") and all(path in game.modules for game in games)
    }
    return Folder("kit", {"kit.bin": pack(shared)}).files if SESSION in shared else {}

"""Which games can take over the Python that the hub starts. web/hub/hand-over.js does the rest."""

import re
from typing import NamedTuple

from quadrille.site.inputs.markup import Tag
from quadrille.site.packing.archives import pack
from quadrille.site.packing.program import Program
from quadrille.site.pages.assets import Files, Folder

PINNED = re.compile(r"(script|style)-src [^;]*?('sha256-[^']+')")
SESSION = "quadrille/browser/session.pyc"


class Takeover(NamedTuple):
    """A page cannot shed a policy, so the hub's must allow the game's script and style."""

    stamp: str  # changes with anything in the page
    script_hash: str
    style_hash: str
    modules: Files


def takeover(
    program: Program, modules: Files, usual_config: dict[str, object], tags: list[Tag], stamp: str
) -> Takeover | None:
    """None if it needs more than the hub's interpreter, configuration and policy can give."""
    code = program.code
    policy = next(
        (tag.attributes.get("content", "") for tag in tags if "http-equiv" in tag.attributes), ""
    )
    is_usual = program.settings == usual_config and not (program.files or program.js_modules)
    sees_pyscript = any(map(code.imports, ("pyscript", "polyscript"))) or any(
        "py:all-done" in found.source for found in code.authored.values()
    )
    has_own_scripts = "'unsafe-eval'" in policy or any(
        tag.name == "script" and "src" in tag.attributes for tag in tags
    )
    if not (policy and is_usual) or program.wheels or sees_pyscript or has_own_scripts:
        return None
    script_hash, style_hash = (pin for _, pin in PINNED.findall(policy))
    return Takeover(stamp, script_hash, style_hash, modules)


def shared_kit(games: list[Takeover]) -> Files:
    """The part of Quadrille that all of them use, which the hub imports ahead."""
    shared = {
        path: code
        for path, code in (games[0].modules.items() if games else ())
        if path.startswith("quadrille/") and all(path in game.modules for game in games)
    }
    return Folder("kit", {"kit.bin": pack(shared)}).files if SESSION in shared else {}

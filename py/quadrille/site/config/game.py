"""A game as its author wrote it, whatever its kind. The modules in kinds/ read these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from quadrille.site.common.files import Files, OnDisk
from quadrille.site.config.game_toml import Manifest
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import Configuration
from quadrille.site.config.selection import Selection


class Source(NamedTuple):
    path: str  # in the archive
    text: str
    label: str
    package: str = ""
    is_main: bool = False
    # The author's is a "module" if we compile it, or else a "file". Likewise, others' is
    # "supplied" or from a "package". One that no import names is "unnamed", and may never run.
    role: Literal["module", "file", "supplied", "package", "unnamed"] = "module"

    @property
    def is_authored(self) -> bool:
        return self.role in ("module", "file")


class Contents(NamedTuple):
    assets: Files  # what is published as it is, by name
    cover: bytes | None
    left_out: dict[str, str]  # the reason, by path
    picked: tuple[str, ...] = ()  # for a program that was named as one file, all that goes with it


@dataclass(frozen=True)
class Game:
    manifest: Manifest
    label: str  # its folder, as the author would type it
    contents: Contents
    roots: list[Source]  # the Python that the page runs
    package: str  # what its modules are imported under. With none, they come by [files].
    config: Configuration  # all that holds for it, but only its own packages
    page: str = "index.html"  # a folder's further pages are each read as a game of their own
    imported: tuple[str, ...] = ()  # what the page's code gets without asking
    laid_out: Files = field(default_factory=dict)  # files that Python finds in the game's folder
    neighbours: tuple[str, ...] = ()  # the modules among those
    stand_ins: Mapping[str, Callable[[], list[Source]]] = field(default_factory=dict)  # by module
    package_list: str = '`packages = ["…"]` in pyscript.toml'  # as messages name it


def read_contents(project: Project, game: Manifest, is_asset: Callable[[str], bool]) -> Contents:
    selection = Selection(project, game.folder, game.include, game.exclude)
    found = selection.all_files()
    assets: Files = {name: OnDisk(path) for name, path in found.items() if is_asset(name)}
    cover = found["cover.svg"].read_bytes() if "cover.svg" in found else None
    return Contents(assets, cover, selection.left_out)

"""Everything that one game runs: its modules, files and packages."""

import posixpath
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from quadrille.site.bundle.data_files import data_files
from quadrille.site.bundle.game_code import GameCode
from quadrille.site.bundle.game_modules import Gatherer
from quadrille.site.bundle.media import to_preload, unready_media
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Files, OnDisk
from quadrille.site.common.text import read_text
from quadrille.site.config.editions import Edition
from quadrille.site.config.game import Game, Source
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import Configuration
from quadrille.site.config.selection import Selection
from quadrille.site.packages.resolver import Lock, Packages
from quadrille.site.packages.wheels import Wheel, with_needs
from quadrille.site.runtime.files import Runtime


@dataclass(frozen=True)
class Program:
    game: Game
    code: GameCode
    sources: dict[str, str]  # to compile, by path in the archive
    data: Files  # to pack beside them
    wheels: list[Wheel]  # to install
    unzipped: list[Wheel]  # among the data
    locked: Lock
    preloaded: list[str]
    notes: list[str]
    left_out: dict[str, str]
    read_from: set[Path]  # a link or a configuration may lead out of the game's folder

    @property
    def mistakes(self) -> list[str]:
        """Those after which the build could go on, to find any others."""
        return [*self.game.manifest.mistakes, *self.code.mistakes]

    @property
    def needs_whole_library(self) -> bool:
        """Whether it may import what no scan can see."""
        files = self.game.config.files
        unpacks = any(target.endswith("/*") for _, target in files)
        is_remote = any(isinstance(file, str) and to.endswith(".py") for file, to in files)
        return bool(self.wheels) or unpacks or is_remote or self.code.imports_unknown


def resolve_program(
    project: Project,
    edition: Edition,
    site_config: Configuration,
    runtime: Runtime,
    packages: Packages,
    game: Game,
) -> Program:
    """A package in the site's configuration goes only to the games that import it."""
    own, own_lock = packages.resolve(game.config)
    offered, site_lock = packages.resolve(site_config)
    offered = [wheel for wheel in offered if wheel.name not in {one.name for one in own}]
    listed, provided = _listed_python(project, game.config)
    provided.update(*(wheel.modules for wheel in own + offered))
    # Pyodide's installer would bring the whole library, which weighs a third of the runtime.
    plain = own if game.laid_out and all(wheel.is_plain for wheel in own) else []
    unzipped = {name: data for wheel in plain for name, data in wheel.files().items()}
    code = Gatherer(project, game, runtime, provided, unzipped).gather(listed)
    used = [wheel for wheel in offered if any(map(code.imports, wheel.modules))]

    shared, left_out = _shared_files(project, game, code)
    assets = game.contents.assets if game.package else {}
    helper, data = data_files(project.site, edition, game, code, assets, shared)
    preloaded = to_preload(game.manifest, code, assets)
    return Program(
        game,
        code,
        code.sources | helper,
        data | {f"data/packages/{name}": file for name, file in unzipped.items()},
        wheels=with_needs(used if plain else own + used, offered),
        unzipped=plain,
        locked=own_lock | site_lock,
        preloaded=preloaded,
        notes=[*game.config.notes, *code.notes, *unready_media(code, assets, preloaded)],
        left_out=game.contents.left_out | left_out,
        read_from=_read_from(game, code),
    )


def _read_from(game: Game, code: GameCode) -> set[Path]:
    listed = (file for file, _ in game.config.files + game.config.js_modules)
    own = (*game.contents.assets.values(), *game.laid_out.values())
    assets = (file.path for file in own if isinstance(file, OnDisk))
    paths = {*code.files, *listed, *assets, *game.manifest.folder.iterdir()}
    return {path.resolve() for path in paths if isinstance(path, Path)}


def _shared_files(
    project: Project, game: Game, code: GameCode
) -> tuple[dict[str, Path], dict[str, str]]:
    """The files of the packages that it uses from the site's py/, and those left out."""
    files, left_out = dict[str, Path](), dict[str, str]()
    for top, folder in code.shared.items():
        selection = Selection(project, folder, game.manifest.include, game.manifest.exclude)
        files |= {f"{top}/{name}": path for name, path in selection.all_files().items()}
        left_out |= selection.left_out
    return files, left_out


def _listed_python(project: Project, config: Configuration) -> tuple[list[Source], set[str]]:
    """The modules under [files], and the top-level names that they can be imported by."""
    sources, names = [], set()
    for file, target in config.files:
        parts = posixpath.normpath(target).removeprefix("/home/pyodide/").split("/")
        if target.endswith("/*") and isinstance(file, Path):
            names |= {n.split("/")[0].removesuffix(".py") for n in _names_in(file)} | set(parts)
        elif target.endswith(".py"):
            names |= {part.removesuffix(".py") for part in parts}  # sys.path may be added to
            if isinstance(file, Path):
                label = project.label(file)
                text, package = read_text(file, label), ".".join(parts[:-1])
                sources.append(Source(f"[files]/{target}", text, label, package, role="file"))
    return sources, names


def _names_in(archive: Path) -> list[str]:
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            return zipped.namelist()
    try:
        with tarfile.open(archive) as tarred:
            return [name.removeprefix("./") for name in tarred.getnames()]
    except tarfile.TarError:
        raise BuildError(f"{archive.name} is to be unpacked, but is no zip or tar file.") from None

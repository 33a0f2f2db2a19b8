"""Everything that one game runs: its scripts, modules, files and packages."""

import posixpath
import tarfile
import zipfile
from pathlib import Path

from quadrille.site.errors import BuildError
from quadrille.site.inputs.game_toml import Manifest
from quadrille.site.inputs.plain_page import PlainPage
from quadrille.site.inputs.pyscript_toml import Configuration, read_configuration
from quadrille.site.inputs.selection import Selection
from quadrille.site.inputs.text import read_text
from quadrille.site.packing.data_files import add_data_files
from quadrille.site.packing.game_modules import Gatherer, Source, main_source
from quadrille.site.packing.media import to_preload, unready_media
from quadrille.site.packing.packages import Packages, Wheel
from quadrille.site.packing.runtime import Runtime
from quadrille.site.project import Project

BUILT_IN = ("game.toml", "index.html", "style.css", "cover.svg")


class Program:
    def __init__(
        self,
        project: Project,
        game: Manifest,
        site: Configuration,
        runtime: Runtime,
        packages: Packages,
        *,
        can_fetch: bool,
    ) -> None:
        self.game, label = game, project.label(game.folder)
        self.page = PlainPage(game.folder, label) if game.is_plain else None
        own = self.page.configuration() if self.page else read_configuration(project, game.folder)
        configs = [own] if self.page else [site, own]
        self.settings = {} if self.page else {"name": project.site.name}
        self.settings |= {"plugins": site.settings.get("plugins", [])}
        for config in configs:
            self.settings |= config.settings
        self.files = [entry for config in configs for entry in config.files]
        self.js_modules = [entry for config in configs for entry in config.js_modules]
        selection = Selection(project, game.folder, game.include, game.exclude)
        found = selection.all_files().items()
        self.assets = {name: path.read_bytes() for name, path in found if self._is_asset(name)}

        def resolve(config: Configuration) -> list[Wheel]:
            # Older Pyodides had parts of the standard library as packages.
            names = [name for name in config.packages if not runtime.library.has(name)]
            return packages.resolve(names, config.home, config.label)

        own_wheels = resolve(own)
        site_wheels = [w for w in resolve(site) if w.name not in {o.name for o in own_wheels}]
        self.roots = self._roots(project)
        listed, provided = self._listed_python(project)
        provided.update(*(wheel.modules for wheel in own_wheels + site_wheels))
        self.code = Gatherer(project, game, runtime, provided).gather(self.roots, listed)
        used = [wheel for wheel in site_wheels if any(map(self.code.imports, wheel.modules))]
        self.wheels = packages.with_needs(own_wheels + used, site_wheels)
        self.left_out, shared = selection.left_out, dict[str, Path]()
        for top, folder in self.code.shared.items():
            selection = Selection(project, folder, game.include, game.exclude)
            shared |= {f"{top}/{name}": path for name, path in selection.all_files().items()}
            self.left_out |= selection.left_out
        assets = {} if self.page else self.assets
        self.data = add_data_files(self.code, game.slug, assets, shared, can_fetch=can_fetch)
        self.preloaded = to_preload(game, self.code, assets)
        self.notes = [*(note for config in configs for note in config.notes), *self.code.notes]
        self.notes += unready_media(self.code, assets, self.preloaded)
        if self.page:
            self.code.library |= runtime.library.needed_for(["pyscript"], [])
        if self.page and self.page.is_micropython:
            self.notes.append(f'{label}: type="mpy" runs on Pyodide here, not on MicroPython.')
        if self.code.imports("pyscript") and self.code.mentions("pyworker", "create_named_worker"):
            raise BuildError(f"{label}: Quadrille does not support workers, which it starts.")

    @property
    def needs_whole_library(self) -> bool:
        """Whether it may import what no scan can see."""
        unpacks = any(target.endswith("/*") for _, target in self.files)
        is_remote = any(isinstance(file, str) and to.endswith(".py") for file, to in self.files)
        computes = any(found.imports_unknown for found in self.code.authored.values())
        return bool(self.wheels) or unpacks or is_remote or computes

    def _is_asset(self, name: str) -> bool:
        if self.page:  # which may link to or fetch any of its files
            return name not in ("game.toml", "index.html")
        return name not in BUILT_IN and not name.endswith(".py")

    def _roots(self, project: Project) -> list[Source]:
        if not self.page:
            return [main_source(project, self.game)]
        paths = [f"{project.label(self.game.folder)}/{script.file}" for script in self.page.scripts]
        return [
            Source(path, script.source, path.partition("#")[0], is_main=True)
            for path, script in zip(paths, self.page.scripts, strict=True)
        ]

    def _listed_python(self, project: Project) -> tuple[list[Source], set[str]]:
        """The modules under [files], and the top-level names that they can be imported by."""
        sources, names = [], set()
        for file, target in self.files:
            parts = posixpath.normpath(target).removeprefix("/home/pyodide/").split("/")
            if target.endswith("/*") and isinstance(file, Path):
                names |= {n.split("/")[0].removesuffix(".py") for n in _names_in(file)} | set(parts)
            elif target.endswith(".py"):
                names |= {part.removesuffix(".py") for part in parts}  # sys.path may be added to
                if isinstance(file, Path):
                    label = project.label(file)
                    text, package = read_text(file, label), ".".join(parts[:-1])
                    sources.append(Source(f"[files]/{target}", text, label, package))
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

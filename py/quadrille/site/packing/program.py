"""Everything that one game runs: its scripts, modules, files and packages."""

import json
import posixpath
import tarfile
import zipfile
from pathlib import Path

from quadrille.site.errors import BuildError
from quadrille.site.inputs.game_toml import Manifest
from quadrille.site.inputs.markup import start_tag
from quadrille.site.inputs.plain_page import PlainPage
from quadrille.site.inputs.pyscript_toml import Configuration, read_configuration
from quadrille.site.inputs.text import read_text
from quadrille.site.packing.data_files import add_data_files
from quadrille.site.packing.game_modules import Gatherer, Source, main_source
from quadrille.site.packing.packages import Packages, Wheel
from quadrille.site.packing.runtime import Runtime
from quadrille.site.pages.assets import read_folder
from quadrille.site.project import Project

NOT_ASSETS = ("game.toml", "index.html", "style.css", "cover.svg")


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
        self.settings = {"plugins": site.settings.get("plugins", [])}
        for config in configs:
            self.settings |= config.settings
        self.files = [entry for config in configs for entry in config.files]
        self.js_modules = [entry for config in configs for entry in config.js_modules]
        self.assets = {
            name: data
            for name, data in read_folder(game.folder).items()
            if name not in NOT_ASSETS[: 2 if self.page else None]
            and (self.page or not name.endswith(".py"))
        }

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
        self.data = add_data_files(
            self.code, game.slug, {} if self.page else self.assets, can_fetch=can_fetch
        )
        self.notes = [*(note for config in configs for note in config.notes), *self.code.notes]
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

    def launchers(self, config: dict[str, object]) -> list[str]:
        """The tag that runs each root. Unless the game calls `ready`, the last one does."""
        is_self_readying = any(found.mentions_ready for found in self.code.authored.values())
        scripts = self.page.scripts if self.page else [None]
        tags = []
        for root, script in zip(self.roots, scripts, strict=True):
            is_async = script.is_async if script else self.code.imports("asyncio")
            is_async |= self.code.authored[root.path].awaits
            # Importing asyncio takes a tenth of a second, so a game that never waits is spared it.
            runner = (
                'await __import__("_quadrille_tasks").run_main'
                if is_async
                else '__import__("sitecustomize").run'
            )
            module = "" if script else f"{root.package}.main"
            then_ready = root is self.roots[-1] and not is_self_readying
            code = f"{runner}({root.path!r}, {module!r}, then_ready={then_ready})".replace(
                "<", "\\x3c"
            )
            name = script.tag.name.removeprefix("m") if script else "script"
            attributes = {
                k: v for k, v in (script.tag.attributes if script else {}).items() if k != "src"
            }
            attributes |= {"async": str(is_async).lower(), "config": json.dumps(config)}
            attributes |= {"type": "py"} if name == "script" else {}
            tags.append(f"{start_tag(name, attributes)}{code}</{name}>")
        return tags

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
                    sources.append(
                        Source(
                            f"[files]/{target}", read_text(file, label), label, ".".join(parts[:-1])
                        )
                    )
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

"""Following a game's imports to the Python that its page needs."""

import posixpath
import re
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import OnDisk, text_of
from quadrille.site.common.paths import PACKAGE
from quadrille.site.common.text import read_text
from quadrille.site.inputs.game import Game, Source
from quadrille.site.inputs.project import Project
from quadrille.site.inputs.selection import Selection
from quadrille.site.packing.bytecode import scan_source
from quadrille.site.packing.imports import Import, Scan, as_word, scan
from quadrille.site.packing.not_run import NOT_RUN
from quadrille.site.packing.runtime import Runtime

CANNOT_WORK = {  # modules that import, and the names in them that cannot work in a page
    "threading": ("Thread", "Timer"),
    "concurrent": ("futures.ThreadPoolExecutor", "futures.ProcessPoolExecutor"),
    "multiprocessing": ("Process", "Pool"),
    "subprocess": ("run", "Popen", "call", "check_call", "check_output"),
}
KEEPING_FILES = "quadrille.programs.files.any_game"
LISTS_MODULES = ("pkgutil.iter_modules", "pkgutil.walk_packages")
WORKERS = ("pyscript.PyWorker", "pyscript.create_named_worker")


@dataclass
class GameCode:
    sources: dict[str, str] = field(default_factory=dict)  # by path in the archive
    authored: dict[str, Scan] = field(default_factory=dict)  # all but the kit's, by path
    outside: set[str] = field(default_factory=set)  # the other modules that are imported
    library: set[str] = field(default_factory=set)  # standard modules beyond the boot set
    shared: dict[str, Path] = field(default_factory=dict)  # packages used from the site's py/
    files: set[Path] = field(default_factory=set)  # where the imported modules were read
    listable: dict[str, Path] = field(default_factory=dict)  # modules to lay out as files too
    mistakes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    imports_unknown: bool = False  # by a name that is computed

    def uses(self, *names: str) -> bool:
        """Whether the author's code reaches any of these, or anything inside one."""
        inside = tuple(f"{name}." for name in names)
        return any(
            f"{use}.".startswith(inside) for one in self.authored.values() for use in one.uses
        )

    def says(self, text: str) -> bool:
        return any(as_word(text) in found.words for found in self.authored.values())

    def imports(self, top: str) -> bool:
        return any(name.partition(".")[0] == top for name in self.outside)


class Gatherer:
    """`provided` names the top-level modules that packages and [files] bring.

    `unzipped` holds the files of the packages whose own imports are to be followed.
    """

    def __init__(
        self,
        project: Project,
        game: Game,
        runtime: Runtime,
        provided: Collection[str],
        unzipped: Mapping[str, bytes],
    ) -> None:
        self._unzipped = unzipped
        self._project, self._game, self._runtime, self._provided = project, game, runtime, provided
        own = {game.package: game.manifest.folder} if game.package else {}
        self._homes = {"quadrille": PACKAGE} | own
        self._code = GameCode()
        self._words: set[str] = set()
        self._seen: set[str] = set()
        self._missing: list[tuple[str, Import, str]] = []  # with the importer and the message

    def gather(self, listed: Collection[Source]) -> GameCode:
        """From its roots, and the sources that are `listed` under [files]."""
        code, waiting = self._code, [*self._game.roots, *listed]
        if self._game.package:
            code.sources["games/__init__.py"] = ""
        self._follow_all(waiting)
        if self._game.package and (code.imports_unknown or code.uses(*LISTS_MODULES)):
            self._follow_all(self._unnamed_modules())
        code.library = self._runtime.library.needed_for(
            {*code.outside, *self._game.imported}, self._words
        )
        self._check_missing()
        self._check_what_cannot_work()
        return code

    def _follow_all(self, waiting: list[Source]) -> None:
        self._seen |= {source.path for source in waiting}
        for source in waiting:
            found = self._scan(source)
            if source.role in ("module", "supplied"):
                self._code.sources[source.path] = found.source
            implied = [source.package, source.package.rpartition(".")[0]]
            implied += [KEEPING_FILES] * (
                found.writes and source.is_authored and not self._game.laid_out
            )
            unwritten = (Import(name, 0, lazy=False, required=False) for name in implied)
            for one in (*unwritten, *found.imports):
                for other in self._follow(one, source):
                    if other.path not in self._seen:
                        self._seen.add(other.path)
                        waiting.append(other)

    def _unnamed_modules(self) -> list[Source]:
        """It looks for modules as it runs, so all that it has are laid out as files."""
        manifest = self._game.manifest
        for top, folder in (
            {f"games/{manifest.slug}": manifest.folder} | self._code.shared
        ).items():
            found = Selection(self._project, folder, manifest.include, manifest.exclude).all_files()
            self._code.listable |= {f"{top}/{n}": p for n, p in found.items() if p.suffix == ".py"}
        return [
            Source(
                path,
                text_of(OnDisk(file)).lstrip("\ufeff"),
                path,
                posixpath.dirname(path).replace("/", "."),
                role="unnamed",
            )
            for path, file in self._code.listable.items()
            if path not in self._seen
        ]

    def _scan(self, source: Source) -> Scan:
        try:
            found = scan_for_pyodide(self._runtime.node_modules, source)
        except BuildError as error:
            self._code.mistakes.append(str(error))
            found = Scan("")
        self._words.update(found.words)
        self._code.imports_unknown |= found.imports_unknown and source.role != "supplied"
        if source.is_authored:
            self._code.authored[source.path] = found
        return found

    def _follow(self, one: Import, importer: Source) -> list[Source]:
        module, top = one.module, one.module.partition(".")[0]
        if top in self._game.neighbours and importer.role != "supplied":
            return []
        is_at_hand = module in self._runtime.library.boot or top == "pyodide_js"
        if is_at_hand and importer.role == self._game.roots[0].role == "supplied":
            return []  # what runs a plain program asks nothing of these that would import more
        if top in self._game.stand_ins:
            return self._game.stand_ins[top]()
        if file := self._locate(module):
            self._code.files.add(file)
            is_package, label = file.name == "__init__.py", self._project.label(file)
            source = Source(
                module.replace(".", "/") + ("/__init__.py" if is_package else ".py"),
                read_text(file, label) if file.exists() else "",
                label,
                module if is_package else module.rpartition(".")[0],
                role="supplied" if top == "quadrille" else "module",
            )
            return [source]
        stem = module.replace(".", "/")
        for path in (f"{stem}.py", f"{stem}/__init__.py") & self._unzipped.keys():
            text, package = text_of(self._unzipped[path]), path.rpartition("/")[0].replace("/", ".")
            self._code.outside.add(module)
            return [Source(f"[packages]/{path}", text, path, package, role="package")]
        if top in self._provided or self._runtime.library.has(module):
            self._code.outside.add(module)
        elif one.required and importer.is_authored:
            problem = f"{importer.label}, line {one.line}: {self._why_missing(module)}"
            self._missing.append((importer.path, one, problem))
        return []

    def _locate(self, module: str) -> Path | None:
        top = module.partition(".")[0]
        if not top or f"{module}.".startswith("quadrille.site."):
            return None
        for package, home in self._homes.items():
            if f"{module}.".startswith(f"{package}."):
                return file_of(home, module.removeprefix(package))
        shared = self._project.root / "py"
        if top == "games" or not (file := file_of(shared, module)):
            return None
        if self._runtime.library.has(top):
            label = self._project.label(file)
            raise BuildError(f'{label} would hide the standard module "{top}". Rename it.')
        if (shared / top).is_dir():
            self._code.shared[top] = shared / top
        return file

    def _why_missing(self, module: str) -> str:
        game, (top, second, *_) = self._game.manifest, [*module.split("."), ""]
        if (game.folder / f"{top}.py").exists() or (game.folder / top / "__init__.py").exists():
            if not self._game.package:
                return f'list the files of "{top}" under [files], as PyScript requires.'
            return f'import "{module}" as "games.{game.slug}.{module}".'
        if top == "games" and second != game.slug:
            if second in self._project.game_folders():
                return "Games never import each other. Move what they share to the site's py/."
            return f'there is no games/{second}. If it was renamed, import "games.{game.slug}".'
        if top in ("games", "quadrille") or self._runtime.library.has(top) or self._locate(top):
            return f'there is no module "{module}" that a page can import.'
        if top == "turtle":
            return '"turtle" works in a plain program, whose folder has no index.html.'
        if top in NOT_RUN:
            return NOT_RUN[top]
        if top in sys.stdlib_module_names:
            return (
                f'"{module}" is not in the standard library that Pyodide has: it needs a desktop, '
                "or Python has dropped it. Do without it, or import it under `except ImportError`."
            )
        return (
            f'"{module}" is not in the standard library, the site\'s py/ or a package. '
            f"If it comes from one, add that to {self._game.package_list}."
        )

    def _check_missing(self) -> None:
        """Only an import that is sure to run is an error."""
        sure = surely_run(self._game, self._code.authored) if self._missing else []
        for path, one, problem in self._missing:
            if path in sure and one.is_sure:
                self._code.mistakes.append(problem)
            else:
                self._code.notes.append(f"{problem} The game fails if it reaches that line.")

    def _check_what_cannot_work(self) -> None:
        code, label = self._code, self._game.label
        if code.imports("zoneinfo"):
            if "tzdata" not in self._provided:
                code.mistakes.append(
                    f'{label}: "zoneinfo" finds no time zones in a browser. '
                    f"Add tzdata to {self._game.package_list}."
                )
            code.outside.add("tzdata")
        if code.uses(*WORKERS):
            code.mistakes.append(f"{label}: Quadrille does not support workers, which it starts.")
        for module, names in CANNOT_WORK.items():
            if code.uses(*(f"{module}.{name}" for name in names)):
                code.notes.append(
                    f'{label}: a page cannot start threads or processes, as "{module}" does. '
                    "Use asyncio tasks."
                )


def surely_run(game: Game, scans: Mapping[str, Scan]) -> list[str]:
    """The paths of its main scripts, and of all that importing those is sure to import."""
    modules = {
        re.sub(r"^\[\w+\]/(\./)?|(/__init__)?\.py$", "", path).replace("/", "."): path
        for path in scans
    }
    sure = [root.path for root in game.roots if root.is_main and root.path in scans]
    for path in sure:
        names = [f"{one.module}." for one in scans[path].imports if one.is_sure]
        reached = {p for m, p in modules.items() if any(n.startswith(f"{m}.") for n in names)}
        sure += reached - set(sure)
    return sure


def file_of(home: Path, module: str) -> Path | None:
    stem = home.joinpath(*module.split("."))
    # Listing the folder keeps `Dice` from matching dice.py where case is ignored.
    names = [path.name for path in stem.parent.iterdir()] if stem.parent.is_dir() else []
    if stem != home and f"{stem.name}.py" in names:
        return stem.with_name(f"{stem.name}.py")
    return stem / "__init__.py" if stem.is_dir() and stem.name in names else None


def scan_for_pyodide(node_modules: Path, source: Source) -> Scan:
    found = _scan(node_modules, source.text, source.package, source.is_main)
    if found.error and source.role not in (
        "package",
        "unnamed",
    ):  # which may never import that file
        raise BuildError(f"{source.label}, {found.error}")
    return found


@lru_cache(maxsize=2048)
def _scan(node_modules: Path, text: str, package: str, is_main: bool) -> Scan:
    found = scan(text, package, is_main)
    return scan_source(node_modules, text, package, is_main) if found.error else found

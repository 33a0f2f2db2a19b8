"""Following a game's imports to the Python that its page needs."""

import posixpath
from collections.abc import Collection, Mapping
from pathlib import Path

from quadrille.site.bundle.code_mistakes import cautions, refusals, surely_run, why_missing
from quadrille.site.bundle.game_code import GameCode
from quadrille.site.bundle.scanning import scan_for_pyodide
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import OnDisk, text_of
from quadrille.site.common.paths import PACKAGE
from quadrille.site.common.text import read_text
from quadrille.site.config.game import Game, Source
from quadrille.site.config.project import Project
from quadrille.site.config.selection import Selection
from quadrille.site.runtime.files import Runtime
from quadrille.site.runtime.syntax import Import, Scan

KEEPING_FILES = "quadrille.programs.files.any_game"
LISTS_MODULES = ("pkgutil.iter_modules", "pkgutil.walk_packages")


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
        self._missing: list[tuple[Source, Import]] = []  # each with its importer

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
        if code.imports("zoneinfo"):
            code.outside.add("tzdata")
        self._report_missing()
        code.mistakes += refusals(self._game, code, self._provided)
        code.notes += cautions(self._game, code)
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
            self._missing.append((importer, one))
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

    def _report_missing(self) -> None:
        """Only an import that is sure to run is an error."""
        sure = surely_run(self._game, self._code.authored) if self._missing else []
        for importer, one in self._missing:
            top = one.module.partition(".")[0]
            is_there = self._runtime.library.has(top) or bool(self._locate(top))
            why = why_missing(self._project, self._game, one.module, has_its_package=is_there)
            problem = f"{importer.label}, line {one.line}: {why}"
            if importer.path in sure and one.is_sure:
                self._code.mistakes.append(problem)
            else:
                self._code.notes.append(f"{problem} The game fails if it reaches that line.")


def file_of(home: Path, module: str) -> Path | None:
    stem = home.joinpath(*module.split("."))
    # Listing the folder keeps `Dice` from matching dice.py where case is ignored.
    names = [path.name for path in stem.parent.iterdir()] if stem.parent.is_dir() else []
    if stem != home and f"{stem.name}.py" in names:
        return stem.with_name(f"{stem.name}.py")
    return stem / "__init__.py" if stem.is_dir() and stem.name in names else None

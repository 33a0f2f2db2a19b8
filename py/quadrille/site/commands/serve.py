"""`serve`: the site in memory, rebuilt whenever a source changes."""

import json
import threading
import uuid
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED

from watchfiles import watch

from quadrille.site.build import Built, build, portable_files
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Content, zipped
from quadrille.site.common.paths import PACKAGE, is_by_product
from quadrille.site.config.editions import LIVE
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import read_configuration
from quadrille.site.config.site_toml import FILE
from quadrille.site.output.assembling import BuiltGame
from quadrille.site.output.server import Server
from quadrille.site.pages.frame import BUILD_ID
from quadrille.site.runtime.bytecode import scanner
from quadrille.site.toolchain.node import node_modules

BESIDE_A_PROGRAM = ("requirements.txt", "game.toml")


class LiveSite:
    """Builds at once. A mistake outside any one game is raised."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._zipping = threading.Lock()
        self._unbuilt: set[Path] = set()  # changes that no good build has taken in yet
        self._take(build(project, LIVE, forgives=True), None)
        scanner(node_modules(project.cache))  # so that a syntax error need not wait for it

    def find(self, path: str) -> Content | None:
        if path == "live.json":
            broken = "\n".join(self._mistakes())
            return json.dumps({"build": self._id, "error": self._error, "broken": broken}).encode()
        if path.endswith("-portable.zip"):  # slow to make and seldom wanted, so made on demand
            with self._zipping, suppress(BuildError):
                return zipped(portable_files(self._project), ZIP_DEFLATED)
        build_id, file = self._id.encode(), self._built.files.get(path)
        is_page = path.endswith(".html")
        return bytes(file).replace(BUILD_ID.encode(), build_id) if file and is_page else file

    def rebuild(self, changes: Collection[Path]) -> None:
        """After a mistake outside any one game, the last good site stays up, and shows why."""
        last, self._unbuilt = self._built, self._unbuilt | set(changes)
        kept = _unchanged(last.games, self._unbuilt)
        try:
            built = build(
                self._project, LIVE, forgives=True, unchanged=kept, bytecode=last.bytecode
            )
        except (BuildError, OSError) as error:
            self._error = str(error)
            print(f"error: {error}", flush=True)
        else:
            self._take(built, last)
            print("Rebuilt, but for that." if self._mistakes() else "Rebuilt.", flush=True)

    def shows(self, path: Path) -> bool:
        """Whether it is published as it is beside the hub, or a program names it."""
        label = self._project.label(path)
        return label in self._built.files or label in self._built.summary.picked

    def _take(self, built: Built, last: Built | None) -> None:
        self._built, self._id, self._error, self._unbuilt = built, uuid.uuid4().hex, "", set()
        said = [
            (one.summary.warnings, one.summary.left_out, one.summary.picked)
            for one in (built, last)
            if one
        ]
        if said[0] not in said[1:]:
            built.summary.print_warnings()
        for mistake in self._mistakes():
            print(f"error: {mistake}", flush=True)

    def _mistakes(self) -> list[str]:
        mistakes = (game.mistake for game in self._built.games.values())
        return list(dict.fromkeys(filter(None, mistakes)))


def _unchanged(games: dict[Path, BuiltGame], changes: set[Path]) -> dict[Path, BuiltGame]:
    """Any game may depend on a file outside the games, or include another's template."""
    owners = [games.keys() & change.parents for change in changes]
    is_part = any(path.suffix == ".html" and path.name != "index.html" for path in changes)
    if is_part or not all(owners):
        return {}
    edited, real = set[Path]().union(*owners), {change.resolve() for change in changes}
    return {
        folder: game
        for folder, game in games.items()
        if folder not in edited
        and game.programs
        and all(real.isdisjoint(one.read_from) for one in game.programs)
    }


def is_source(project: Project, path: Path) -> bool:
    if loose := project.loose:
        home = loose.parent if loose.is_file() else loose
        if path.is_relative_to(home) and not is_by_product(path.relative_to(home)):
            return loose.is_dir() or path.suffix == ".py" or path.name in BESIDE_A_PROGRAM
    named: list[Path | None] = [project.root / n for n in (FILE, "pyscript.toml", "index.html")]
    with suppress(BuildError):  # the build reports a bad configuration
        config = read_configuration(project)
        named.append(project.site.icon)
        named += [f.resolve() for f, _ in config.files + config.js_modules if isinstance(f, Path)]
    return path in named or any(
        path.is_relative_to(folder) and not is_by_product(path.relative_to(folder))
        for folder in (project.root / "games", project.root / "py", PACKAGE)
    )


def show_output(text: str) -> None:
    """What a page printed. It must not be able to steer the terminal."""
    print("".join(c if c.isprintable() or c in "\n\t" else " " for c in text), flush=True)


def _watched(project: Project) -> list[Path]:
    """A program that is one file may lie in a home folder, which is too big to watch whole."""
    if project.loose and project.loose.is_file():
        home = project.loose.parent
        return [home, *(folder for folder in home.glob("[!.]*") if folder.is_dir())]
    return [project.loose or project.root, PACKAGE]


def serve(project: Project, port: int) -> None:
    # The server comes first, so that a taken port is reported at once.
    with Server(lambda path: site.find(path), port, on_post=show_output) as server:
        batches = watch(
            *_watched(project),
            recursive=not (project.loose and project.loose.is_file()),
            watch_filter=None,
            rust_timeout=200,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        next(batches)  # watching begins here, so an edit during the first build is not missed
        site = LiveSite(project)
        with server.in_background(), suppress(KeyboardInterrupt):
            print(f"Play at {server.url} (Ctrl+C stops; edits reload the page)", flush=True)
            for changes in batches:
                paths = [Path(path) for _, path in changes]
                if edits := [
                    path for path in paths if is_source(project, path) or site.shows(path)
                ]:
                    site.rebuild(edits)

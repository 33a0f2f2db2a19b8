"""`serve`: the site in memory, rebuilt whenever a source changes."""

import json
import threading
import uuid
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from zipfile import ZIP_DEFLATED

from watchfiles import watch

from quadrille.site.build import BuildCache, BuiltSite, build
from quadrille.site.commands.publish import portable_files
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import Content, zipped
from quadrille.site.common.paths import PACKAGE, is_hidden_or_temporary
from quadrille.site.config.editions import LIVE
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import read_config
from quadrille.site.config.site_toml import FILE
from quadrille.site.games.steps import BuiltGame
from quadrille.site.output.server import Server
from quadrille.site.pages.context import BUILD_ID
from quadrille.site.runtime.bytecode import scanner
from quadrille.site.toolchain.node import node_modules

BESIDE_A_PROGRAM = ("requirements.txt", "game.toml")


class LiveSite:
    """Builds at once. An error outside any one game is raised."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._zip_lock = threading.Lock()
        self._pending: set[Path] = set()  # changes that no good build has taken in yet
        self._publish(build(project, LIVE, keep_going=True), None)
        scanner(node_modules(project.cache))  # so that a syntax error need not wait for it

    def find(self, path: str) -> Content | None:
        if path == "live.json":
            errors = {"siteError": self._site_error, "gameErrors": "\n".join(self._built.errors)}
            return json.dumps({"build": self._id, **errors}).encode()
        if path.endswith("-portable.zip"):  # slow to make and seldom wanted, so made on demand
            with self._zip_lock, suppress(BuildError):
                return zipped(portable_files(self._project), ZIP_DEFLATED)
        build_id, file = self._id.encode(), self._built.files.get(path)
        is_page = path.endswith(".html")
        return bytes(file).replace(BUILD_ID.encode(), build_id) if file and is_page else file

    def rebuild(self, changes: Collection[Path]) -> None:
        """After an error outside any one game, the last good site stays up, and shows why."""
        previous = self._built
        self._pending.update(changes)
        cache = BuildCache(_unchanged(previous.games, self._pending), previous.bytecode)
        try:
            built = build(self._project, LIVE, keep_going=True, cache=cache)
        except (BuildError, OSError) as error:
            self._site_error = str(error)
            print(f"error: {error}", flush=True)
        else:
            self._publish(built, previous)
            print("Rebuilt, but for that." if built.errors else "Rebuilt.", flush=True)

    def publishes(self, path: Path) -> bool:
        """Whether it is published as it is beside the hub, or a program names it."""
        label = self._project.label(path)
        return label in self._built.files or label in self._built.summary.loose_files

    def _publish(self, built: BuiltSite, previous: BuiltSite | None) -> None:
        self._built, self._id, self._site_error = built, uuid.uuid4().hex, ""
        self._pending.clear()
        if not previous or replace(built.summary, games={}) != replace(previous.summary, games={}):
            built.summary.print_report()
        for error in built.errors:
            print(f"error: {error}", flush=True)


def _unchanged(games: list[BuiltGame], changes: set[Path]) -> dict[Path, BuiltGame]:
    """Any game may depend on a file outside the games, or include another's template."""
    folders = {game.path for game in games}
    owners = [folders.intersection(change.parents) for change in changes]
    is_partial = any(path.suffix == ".html" and path.name != "index.html" for path in changes)
    if is_partial or not all(owners):
        return {}
    edited, resolved = set[Path]().union(*owners), {change.resolve() for change in changes}
    return {
        game.path: game
        for game in games
        if not (game.path in edited or game.errors)
        and all(resolved.isdisjoint(page.input_files) for page in game.pages)
    }


def is_source(project: Project, path: Path) -> bool:
    if loose := project.loose:
        folder = loose.parent if loose.is_file() else loose
        if path.is_relative_to(folder) and not is_hidden_or_temporary(path.relative_to(folder)):
            return loose.is_dir() or path.suffix == ".py" or path.name in BESIDE_A_PROGRAM
    named: list[Path | None] = [project.root / n for n in (FILE, "pyscript.toml", "index.html")]
    with suppress(BuildError):  # the build reports a bad configuration
        config = read_config(project)
        named.append(project.site.icon)
        named += [file.resolve() for file in config.local_files]
    return path in named or any(
        path.is_relative_to(folder) and not is_hidden_or_temporary(path.relative_to(folder))
        for folder in (project.root / "games", project.root / "py", PACKAGE)
    )


def show_output(text: str) -> None:
    """What a page printed. It must not be able to steer the terminal."""
    print("".join(c if c.isprintable() or c in "\n\t" else " " for c in text), flush=True)


def _watched(project: Project) -> list[Path]:
    """A program that is one file may lie in a home folder, which is too big to watch whole."""
    if project.loose and project.loose.is_file():
        folder = project.loose.parent
        return [folder, *(child for child in folder.glob("[!.]*") if child.is_dir())]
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
                    path for path in paths if is_source(project, path) or site.publishes(path)
                ]:
                    site.rebuild(edits)

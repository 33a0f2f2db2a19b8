"""`serve`: the site in memory, rebuilt whenever a source changes."""

import json
import threading
import time
import uuid
from contextlib import suppress

from quadrille.site.builder import PORTABLE_ZIP, Builder, build_portable_zip
from quadrille.site.compiler import compile_sources
from quadrille.site.errors import BuildError
from quadrille.site.node import node_modules
from quadrille.site.output import Files
from quadrille.site.project import PACKAGE, Project, files_under
from quadrille.site.reading import read_toml
from quadrille.site.server import Server

POLL_SECONDS = 0.15


class LiveSite:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._compiled: dict[tuple[str, str], bytes] = {}
        self._files: Files = {}
        self._build = ""
        self._error = ""
        self._zipping = threading.Lock()

    def find(self, path: str) -> bytes | None:
        if path == "live.json":
            return json.dumps({"build": self._build, "error": self._error}).encode()
        if path == PORTABLE_ZIP:  # slow to make and seldom wanted, so made on demand
            with self._zipping, suppress(BuildError):
                return build_portable_zip(self._project)
        return self._files.get(path)

    def build(self) -> None:
        build = uuid.uuid4().hex
        files = Builder(self._project, "live", self._compile).build({"build": build})
        self._files, self._build, self._error = files, build, ""

    def rebuild(self) -> None:
        """After a mistake the last good site stays up, and its pages show the message."""
        try:
            self.build()
            print("Rebuilt.", flush=True)
        except (BuildError, OSError) as error:
            self._error = str(error)
            print(f"error: {error}", flush=True)

    def _compile(self, sources: dict[str, str]) -> Files:
        """Compile once. What is edited later goes as source, since Node takes seconds to start."""
        if not self._compiled:
            compiled = compile_sources(node_modules(self._project), sources)
            self._compiled = {(path, text): compiled[path + "c"] for path, text in sources.items()}
        files = {}
        for path, text in sources.items():
            if bytecode := self._compiled.get((path, text)):
                files[path + "c"] = bytecode
            else:
                files[path] = text.encode()
        return files


def snapshot(project: Project) -> dict[str, tuple[int, int]]:
    """The time and size of every source."""
    config = project.source("pyscript.toml")
    sources = [config, project.source("index.html"), *files_under(PACKAGE)]
    sources += files_under(project.root / "games")
    with suppress(BuildError, TypeError, AttributeError):  # the build reports a bad configuration
        tables = read_toml(config)
        named = [*tables.get("files", ()), *tables.get("js_modules", {}).get("main", ())]
        sources += [config.parent / name for name in named]
    seen = {}
    for path in sources:
        with suppress(OSError):  # editors delete and rename as they save
            seen[str(path)] = path.stat().st_mtime_ns, path.stat().st_size
    return seen


def serve(project: Project, port: int) -> None:
    site = LiveSite(project)
    server = Server(site.find, port)  # first, so that a taken port is reported at once
    with server:
        seen = snapshot(project)
        site.build()
        with server.in_background(), suppress(KeyboardInterrupt):
            print(f"Play at {server.url} (Ctrl+C stops; edits reload the page)", flush=True)
            while True:
                time.sleep(POLL_SECONDS)
                if (now := snapshot(project)) != seen:
                    seen = now
                    site.rebuild()

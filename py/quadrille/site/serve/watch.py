"""`serve`: the site in memory, rebuilt whenever a source changes."""

import json
import threading
import uuid
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from quadrille.site.builder import Builder, build_portable_zip
from quadrille.site.errors import BuildError
from quadrille.site.inputs.pyscript_toml import read_configuration
from quadrille.site.inputs.site_toml import FILE
from quadrille.site.packing.bytecode import compile_sources
from quadrille.site.pages.assets import Files
from quadrille.site.pages.editions import LIVE
from quadrille.site.project import PACKAGE, Project, is_by_product
from quadrille.site.serve.server import Server
from quadrille.site.toolchain.node import node_modules


class LiveSite:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._compiled: dict[tuple[str, str], bytes] = {}
        self._files: Files = {}
        self._build = ""
        self._error = ""
        self._broken = ""  # the mistakes that stop single games
        self._said: object = None
        self._zipping = threading.Lock()

    def find(self, path: str) -> bytes | None:
        if path == "live.json":
            return json.dumps(
                {"build": self._build, "error": self._error, "broken": self._broken}
            ).encode()
        if path.endswith("-portable.zip"):  # slow to make and seldom wanted, so made on demand
            with self._zipping, suppress(BuildError):
                return build_portable_zip(self._project).get(path)
        return self._files.get(path)

    def build(self) -> None:
        build = uuid.uuid4().hex
        builder = Builder(self._project, LIVE, self._compile, forgives=True)
        files = builder.build({"build": build}, warn=False)
        said = builder.summary.warnings, builder.summary.left_out
        if said != self._said:
            builder.summary.print_warnings()
        self._said = said
        self._broken = "\n".join(dict.fromkeys(builder.broken.values()))
        self._files, self._build, self._error = files, build, ""
        for mistake in dict.fromkeys(builder.broken.values()):
            print(f"error: {mistake}", flush=True)

    def rebuild(self) -> None:
        """After a mistake outside any one game, the last good site stays up, and shows why."""
        try:
            self.build()
            print("Rebuilt, but for that." if self._broken else "Rebuilt.", flush=True)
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

    def shows(self, path: Path) -> bool:
        """Whether it is one of the files that are published as they are, beside the hub."""
        return self._project.label(path) in self._files


def is_source(project: Project, path: Path) -> bool:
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


def serve(project: Project, port: int) -> None:
    site = LiveSite(project)
    server = Server(
        site.find, port, on_post=show_output
    )  # first, so that a taken port is reported at once
    with server:
        batches = watch(
            project.root,
            PACKAGE,
            watch_filter=None,
            rust_timeout=200,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        next(batches)  # watching begins here, so an edit during the first build is not missed
        site.build()
        with server.in_background(), suppress(KeyboardInterrupt):
            print(f"Play at {server.url} (Ctrl+C stops; edits reload the page)", flush=True)
            for changes in batches:
                paths = [Path(path) for _, path in changes]
                if any(is_source(project, path) or site.shows(path) for path in paths):
                    site.rebuild()

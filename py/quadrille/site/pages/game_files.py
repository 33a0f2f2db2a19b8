"""The files that one game's page needs, and what its loader is told of them."""

from pathlib import Path

from quadrille.site.inputs.addresses import address_of
from quadrille.site.packing.archives import pack
from quadrille.site.packing.media import is_sound
from quadrille.site.packing.program import Program
from quadrille.site.pages.assets import Files, Folder
from quadrille.site.pages.page_maker import PageMaker

# The folder that a page's <base> names lies two levels below the hub.
ROOT = "../../"


class GameFiles:
    def __init__(self, maker: PageMaker, program: Program, modules: Files) -> None:
        """`modules` are the program's own, compiled."""
        runtime, slug = maker.runtime, program.game.slug
        self._program = program
        self._listed: Files = {}
        # A game without a hub takes its place. PyScript reads addresses from the page, not <base>.
        self.folder, self.up = (f"games/{slug}/", ROOT) if maker.has_hub else ("", "./")
        self.assets = Folder(slug, program.assets)
        self.config = self._config() | {"interpreter": self.up + maker.urls["interpreter"]}

        whole = [runtime.whole_library] if program.needs_whole_library else []
        library = {} if whole else runtime.library.files(program.code.library)
        archive = Folder(f"{slug}-code", {"game.bin": pack(modules | library | program.data)})
        wheels = [Folder("package", {f"{one.file}.bin": one.data}) for one in program.wheels]
        sounds = [self.assets.path + name for name in program.preloaded if is_sound(name)]
        fetched = {
            "runtime": maker.runtime_files,
            f"{slug}-code": archive.files
            | self._listed
            | {p: self.assets.files[p] for p in sounds},
            **{f"more-{number}": one.files for number, one in enumerate([*whole, *wheels])},
        }
        self.needs = dict(self.assets.files)
        self.carriers: list[str] = []
        for name, files in fetched.items():
            self.needs |= (delivered := maker.edition.deliver(name, files))
            self.carriers += [path for path in delivered if path not in files]
        self.data: dict[str, object] = {
            "slug": slug,
            "urls": maker.urls,
            "archives": [path for folder in (archive, *whole) for path in folder.files],
            "wheels": [path for folder in wheels for path in folder.files],
            "lock": runtime.lock,
            "hasFs": program.code.imports("pyscript") and program.code.mentions("fs"),
        }

    def _config(self) -> dict[str, object]:
        program = self._program
        config: dict[str, object] = dict(program.settings)
        if program.files:
            config["files"] = {self._publish(file): target for file, target in program.files}
        if program.js_modules:
            config["js_modules"] = {
                "main": {self._publish_module(f): n for f, n in program.js_modules}
            }
        return config

    def _publish(self, file: Path | str) -> str:
        if isinstance(file, str):
            return file
        # Numbered, or two files of one name and content would become one entry.
        folder = Folder(f"files-{len(self._listed)}", {file.name: file.read_bytes()})
        self._listed |= folder.files
        return address_of(f"{self.up}{folder.path}{file.name}")

    def _publish_module(self, file: Path | str) -> str:
        """One in the game's folder stays among the modules that it may import."""
        home, own = self._program.game.folder.resolve(), self.assets
        if isinstance(file, str) or not file.resolve().is_relative_to(home):
            return self._publish(file)
        self._listed |= {p: data for p, data in own.files.items() if p.endswith((".js", ".mjs"))}
        return address_of(self.up + own.path + file.resolve().relative_to(home).as_posix())

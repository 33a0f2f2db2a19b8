"""One game's page, and the files that it needs."""

import posixpath
import re
from functools import partial
from pathlib import Path

from quadrille.site.errors import BuildError
from quadrille.site.inputs.addresses import address_of, addresses_in_css
from quadrille.site.inputs.markup import find_tags
from quadrille.site.inputs.plain_page import PlainPage
from quadrille.site.inputs.text import read_text
from quadrille.site.packing.media import is_sound
from quadrille.site.packing.program import Program
from quadrille.site.packing.runtime import pack
from quadrille.site.pages import checks, policy
from quadrille.site.pages.assets import Files, Folder
from quadrille.site.pages.launchers import launchers
from quadrille.site.pages.page_maker import PageMaker, style_sheet
from quadrille.site.project import WEB

# The folder that a page's <base> names lies two levels below the hub.
ROOT = "../../"


class GamePage:
    def __init__(self, maker: PageMaker, program: Program, modules: Files, label: str) -> None:
        """`modules` are the program's own, compiled. `label` names its folder."""
        self._maker, self._program, self._label = maker, program, label
        runtime, game = maker.runtime, program.game
        self._own = Folder(game.slug, program.assets)
        self._listed: Files = {}
        self.notes: list[str] = []
        # A game without a hub takes its place. PyScript reads addresses from the page, not <base>.
        self._folder, self._up = (f"games/{game.slug}/", ROOT) if maker.has_hub else ("", "./")

        whole = [runtime.whole_library] if program.needs_whole_library else []
        library = {} if whole else runtime.library.files(program.code.library)
        archive = Folder(f"{game.slug}-code", {"game.pack": pack(modules | library | program.data)})
        interpreter = Folder("boot", {"interpreter.js": read_text(WEB / "interpreter.js").encode()})
        wheels = [Folder("package", {wheel.file: wheel.data}) for wheel in program.wheels]
        urls = {
            "interpreter": interpreter.path + "interpreter.js",
            "pyodide": runtime.pyodide.path,
            "pyscript": runtime.pyscript.path + "core.js",
            "library": runtime.python.path + "library.pack",
            "archives": [path for folder in (archive, *whole) for path in folder.files],
            "wheels": [path for folder in wheels for path in folder.files],
        }
        config = self._config() | {"interpreter": f"{self._up}{urls['interpreter']}"}
        fetched = {
            "runtime": runtime.files | interpreter.files,
            f"{game.slug}-code": archive.files | self._listed | self._sounds(),
            **{f"more-{number}": one.files for number, one in enumerate([*whole, *wheels])},
        }
        delivered = [maker.edition.deliver(name, files) for name, files in fetched.items()]
        self._needs = {
            path: data for files in (*delivered, self._own.files) for path, data in files.items()
        }
        has_fs = program.code.imports("pyscript") and program.code.mentions("fs")
        self._data = {"slug": game.slug, "urls": urls, "lock": runtime.lock, "hasFs": has_fs}
        self._launchers = launchers(program, config)
        self._values: dict[str, object] = {
            "game": game,
            "say": game.phrases,
            "base": self._up + self._own.path,
            "here": self._folder + maker.edition.page_name,
            "pictures": [(n, "./" + address_of(n)) for n in program.preloaded if not is_sound(n)],
            "sounds": [(n, "./" + address_of(n)) for n in program.preloaded if is_sound(n)],
            "carriers": [
                p
                for files, plain in zip(delivered, fetched.values(), strict=True)
                for p in files
                if p not in plain
            ],
            "config": config,
            "launchers": self._launchers,
            "frame_script": "" if maker.edition.is_hosted else maker.scripts.frame,
            "has_session": "quadrille/browser/session.py" in program.code.sources,
        }

    def files(self) -> Files:
        plain = self._program.page
        page, needs = self._plain(plain) if plain else self._templated()
        for name, data in self._program.assets.items():
            if name.endswith(".css"):
                self._check_css(name, data.decode(errors="replace"))
            if name.endswith(".html") and b"core.js" in data:
                self.notes.append(f"{self._label}/{name}: only index.html is given our runtime.")
        return needs | {f"{self._folder}index.html": page.encode()}

    def _sounds(self) -> Files:
        paths = [self._own.path + name for name in self._program.preloaded if is_sound(name)]
        return {path: self._own.files[path] for path in paths}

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
        return address_of(f"{self._up}{folder.path}{file.name}")

    def _publish_module(self, file: Path | str) -> str:
        """One in the game's folder stays among the modules that it may import."""
        home = self._program.game.folder.resolve()
        if isinstance(file, str) or not file.resolve().is_relative_to(home):
            return self._publish(file)
        self._listed |= {
            p: data for p, data in self._own.files.items() if p.endswith((".js", ".mjs"))
        }
        return address_of(self._up + self._own.path + file.resolve().relative_to(home).as_posix())

    def _templated(self) -> tuple[str, Files]:
        program, maker = self._program, self._maker
        folder, index = program.game.folder, f"{self._label}/index.html"
        css = (
            read_text(folder / "style.css", f"{self._label}/style.css")
            if (folder / "style.css").exists()
            else ""
        )
        has_media = program.code.mentions("image", "audio", "src") or re.search(
            "<(img|audio|video)", read_text(folder / "index.html")
        )
        remote = (file for file, _ in program.files + program.js_modules if isinstance(file, str))
        page, needs = maker.render(
            f"games/{program.game.slug}/index.html",
            self._needs,
            root=ROOT,
            home=folder,
            css=style_sheet("screens") + style_sheet("shell") + css,
            script=maker.scripts.media * bool(has_media) + maker.scripts.game,
            data=self._data,
            make_policy=partial(
                policy.strict_policy,
                may_eval=program.code.mentions("run_js"),
                hosts=policy.hosts_in(remote),
            ),
            values=self._values,
        )
        if self._launchers[0] not in page:
            raise BuildError(f'{index} runs no Python. Begin it with {{% extends "game.html" %}}.')
        tags = [tag for tag in find_tags(page) if tag.name != "style"]
        self.notes += checks.clashing_ids(index, tags)
        self.notes += checks.missing_files(index, checks.addresses_in_tags(tags), program.assets)
        self._check_css("style.css", css)
        return page, needs

    def _plain(self, plain: PlainPage) -> tuple[str, Files]:
        program, maker = self._program, self._maker
        core_css = maker.runtime.node_modules / "@pyscript/core/dist/core.css"
        style = Folder("pyscript-style", {"core.css": core_css.read_bytes()})
        texts = {
            n: d.decode(errors="replace")
            for n, d in program.assets.items()
            if n.endswith((".js", ".mjs", ".css"))
        }
        python = [found.source for found in program.code.authored.values()]
        programs = python + [text for name, text in texts.items() if not name.endswith(".css")]
        addresses = list(checks.addresses_in_tags(plain.tags))
        remote = [file for file, _ in program.files + program.js_modules if isinstance(file, str)]
        inline = [tag.text for tag in plain.tags if tag.name == "script"]
        addresses += [
            a for text in (*inline, *texts.values()) for a in checks.addresses_imported(text)
        ]
        hosts = policy.hosts_in(
            [*python, *texts.values(), *inline, *(f'"{a}' for a in addresses + remote)]
        )
        script = maker.scripts.plain + maker.scripts.media + maker.scripts.game
        rules = policy.plain_policy(script, plain.tags, programs, hosts)
        has_icon = any("icon" in tag.attributes.get("rel", "") for tag in plain.tags)
        (head, _), (foot, needs) = (
            maker.render(
                template,
                self._needs | style.files,
                root=ROOT,
                home=program.game.folder,
                css=style_sheet("screens"),
                script=script,
                data=self._data | {"isPlain": True},
                make_policy=lambda *_: rules,
                values=self._values | {"title": program.game.title, "has_icon": has_icon},
            )
            for template in ("plain-head.html", "plain-foot.html")
        )
        self.notes += checks.missing_files(f"{self._label}/index.html", addresses, program.assets)
        return plain.rewritten(head, foot, self._launchers, f"{ROOT}{style.path}core.css"), needs

    def _check_css(self, name: str, css: str) -> None:
        addresses, assets = addresses_in_css(css), self._program.assets
        self.notes += checks.missing_files(
            f"{self._label}/{name}", addresses, assets, posixpath.dirname(name)
        )

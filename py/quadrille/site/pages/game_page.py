"""One game's page, from its template or from a stock PyScript page."""

import posixpath
import re
from functools import partial

from quadrille.site.errors import BuildError
from quadrille.site.inputs.addresses import address_of, addresses_in_css
from quadrille.site.inputs.game_toml import site_phrases
from quadrille.site.inputs.markup import find_tags
from quadrille.site.inputs.plain_page import PlainPage
from quadrille.site.inputs.site_toml import hub_phrases
from quadrille.site.inputs.text import read_text
from quadrille.site.packing.media import is_sound
from quadrille.site.packing.program import Program
from quadrille.site.pages import checks, policy
from quadrille.site.pages.assets import Files, Folder, fingerprint
from quadrille.site.pages.fonts import message_font
from quadrille.site.pages.game_files import ROOT, GameFiles
from quadrille.site.pages.launchers import launchers
from quadrille.site.pages.page_maker import PageMaker, style_sheet
from quadrille.site.pages.takeover import Takeover, takeover

UNSTAMPED = "0" * 10 + "-unstamped"


class GamePage:
    def __init__(self, maker: PageMaker, program: Program, modules: Files, label: str) -> None:
        """`modules` are the program's own, compiled. `label` names its folder."""
        self._maker, self._program, self._label = maker, program, label
        self._modules = modules
        self.game = game = program.game
        self.parts = parts = GameFiles(maker, program, modules)
        self.notes: list[str] = []
        self.takeover: Takeover | None = None
        self._needs = parts.needs
        self._data = parts.data | {"font": message_font(game.language)}
        self._launchers = launchers(program, parts.config)
        has_session = "quadrille/browser/session.py" in program.code.sources
        self._has_backup = has_session and not maker.has_hub
        hub_words = hub_phrases(maker.site, game.language) if self._has_backup else {}
        if self._has_backup:
            self._data |= {"name": game.slug, "title": game.title, "say": hub_words}
        media = [(name, "./" + address_of(name)) for name in program.preloaded]
        self._values: dict[str, object] = {
            "game": game,
            "say": game.phrases,
            "english": site_phrases("en"),
            "base": parts.up + parts.assets.path,
            "here": parts.folder + maker.edition.page_name,
            "pictures": [one for one in media if not is_sound(one[0])],
            "sounds": [one for one in media if is_sound(one[0])],
            "carriers": parts.carriers,
            "config": parts.config,
            "launchers": self._launchers,
            "frame_script": "" if maker.edition.is_hosted else maker.scripts.frame,
            "has_session": has_session,
            "hub_words": hub_words,
        }

    def files(self) -> Files:
        plain = self._program.page
        page, needs = self._plain(plain) if plain else self._templated()
        for name, data in self._program.assets.items():
            if name.endswith(".css"):
                self._check_css(name, data.decode(errors="replace"))
            if name.endswith(".html") and b"core.js" in data:
                self.notes.append(f"{self._label}/{name}: only index.html is given our runtime.")
        return needs | {f"{self.parts.folder}index.html": page.encode()}

    def _templated(self) -> tuple[str, Files]:
        program, maker, scripts = self._program, self._maker, self._maker.scripts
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
            script=scripts.media * bool(has_media)
            + scripts.game
            + scripts.backup * self._has_backup,
            data=self._data | {"stamp": UNSTAMPED},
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
        stamp = fingerprint({"page": page.encode()})
        self.takeover = takeover(program, self._modules, maker.config, tags, stamp)
        return page.replace(UNSTAMPED, stamp), needs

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

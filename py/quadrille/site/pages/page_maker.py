"""What every page of an edition is made with."""

from collections.abc import Callable, Mapping
from pathlib import Path

from quadrille.site.inputs.pyscript_toml import Configuration
from quadrille.site.inputs.text import read_text
from quadrille.site.packing.runtime import Runtime
from quadrille.site.pages.assets import Files, Folder
from quadrille.site.pages.editions import Edition
from quadrille.site.pages.fonts import resolve_fonts
from quadrille.site.pages.icons import Icons
from quadrille.site.pages.policy import strict_policy
from quadrille.site.pages.scripts import bundle
from quadrille.site.pages.templating import Templates
from quadrille.site.project import WEB, Project


def style_sheet(name: str) -> str:
    return read_text(WEB / "styles" / f"{name}.css")


class PageMaker:
    def __init__(
        self,
        project: Project,
        edition: Edition,
        runtime: Runtime,
        config: Configuration,
        *,
        has_hub: bool,
    ) -> None:
        self.site = project.site
        self.has_hub = has_hub
        self.edition = edition
        self.runtime = runtime
        self.scripts = bundle(runtime.node_modules, edition.name, edition.worker)
        self.templates = Templates(project)
        self.icons = Icons(self.site)
        self.data: dict[str, object] = {}  # for every page's script
        self.config = {"name": self.site.name, "plugins": []} | config.settings
        helpers = {"interpreter.js": read_text(WEB / "interpreter.js"), "xz.js": self.scripts.xz}
        boot = Folder("boot", {name: text.encode() for name, text in helpers.items()})
        self.runtime_files = runtime.files | boot.files
        self.urls = {
            "interpreter": boot.path + "interpreter.js",
            "xz": boot.path + "xz.js",
            "pyodide": runtime.pyodide.path,
            "pyscript": runtime.pyscript.path + "core.js",
            "library": runtime.python.path,
        }

    def render(
        self,
        template: str,
        needs: Files,
        *,
        root: str,
        home: Path,
        css: str,
        script: str,
        data: Mapping[str, object],
        values: Mapping[str, object],
        make_policy: Callable[[str, str], str] = strict_policy,
    ) -> tuple[str, Files]:
        """The page, and all the files that it needs."""
        edition = self.edition
        style = resolve_fonts(css, home, self.runtime.node_modules, root, edition.publish_font)
        icon = self.icons.main
        saves = f"@{self.site.id}/" if edition.saves_by_id else None
        needs = needs | style.fonts | {icon: self.icons.files[icon]}
        # The loader and the service worker learn from this what belongs to the page.
        sizes = {name: len(needs[name]) for name in sorted(needs)}
        page = self.templates.render(
            template,
            script=script,
            css=style.css,
            policy=make_policy(script, style.css) if edition.has_policy else None,
            data={"root": root if self.has_hub else "./", "saves": saves, "sizes": sizes}
            | self.data
            | dict(data),
            root=root,
            edition=edition.name,
            index=edition.page_name,
            icons=self.icons.path,
            icon=icon,
            picture=self.icons.picture,
            site=self.site,
            site_url=self.site.url,
            is_copy=edition.is_copy,
            has_hub=self.has_hub,
            saves=saves,
            **values,
        )
        return page, needs

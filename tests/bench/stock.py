"""The start-up baseline: the same page and game, as source, on PyScript as it comes."""

import json
import re
from pathlib import Path

from quadrille.site.build import BuiltSite
from quadrille.site.bundle.resolve import ResolvedGame
from quadrille.site.common.files import Files, text_of
from quadrille.site.config.project import Project
from quadrille.site.games.template import TemplateGame
from quadrille.site.toolchain.node import node_modules

OUR_START_UP = r'<meta http-equiv[^>]*>|<script [^>]*type="py".*</script>'
REMOVE_WARNING = 'document.getElementById("shell-altered").remove()'
LOADER = {"_quadrille_loader.py": 'import js\ndef ready(): js.performance.mark("game-ready")'}


def template_games(built: BuiltSite) -> list[ResolvedGame]:
    pages = (page for game in built.games for page in game.pages)
    return [page for page in pages if isinstance(page.game, TemplateGame)]


def stock_runtime(modules: Path) -> Files:
    return {
        f"stock/{name}/{file.name}": file.read_bytes()
        for name, folder in (("pyodide", "pyodide"), ("pyscript", "@pyscript/core/dist"))
        for file in (modules / folder).iterdir()
        if file.is_file() and file.suffix != ".map"
    }


def stock_site(project: Project, built: BuiltSite) -> Files:
    site = {path: data for path, data in built.files.items() if path != "sw.js"}
    site |= stock_runtime(node_modules(project.cache))
    for resolved in template_games(built):
        game, sources = resolved.game.manifest, resolved.sources | LOADER
        site |= {f"stock/source/{path}": text.encode() for path, text in sources.items()}
        config = {
            "interpreter": "../../stock/pyodide/pyodide.mjs",
            "files": {f"../../stock/source/{path}": path for path in sources},
        }
        start_up = (
            f"<script>{REMOVE_WARNING}</script>"
            '<script type="module" src="../../stock/pyscript/core.js"></script>'
            f"<script type=\"py\" config='{json.dumps(config)}'>"
            f"import games.{game.slug}.main</script>"
        )
        path = f"games/{game.slug}/index.html"
        page = re.sub(OUR_START_UP, "", text_of(site[path]), flags=re.DOTALL)
        site[path] = page.replace("</body>", start_up + "</body>").encode()
    return site

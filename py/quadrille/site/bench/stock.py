"""The start-up baseline: the same page and game, as source, on PyScript as it comes."""

import json
import re
from pathlib import Path

from quadrille.site.builder import Builder
from quadrille.site.packing.runtime import load_runtime
from quadrille.site.pages.assets import Files
from quadrille.site.project import Project
from quadrille.site.toolchain.node import node_modules

OUR_START_UP = r'<meta http-equiv[^>]*>|<script [^>]*type="py".*</script>'


def stock_runtime(modules: Path) -> Files:
    return {
        f"stock/{name}/{file.name}": file.read_bytes()
        for name, folder in (("pyodide", "pyodide"), ("pyscript", "@pyscript/core/dist"))
        for file in (modules / folder).iterdir()
        if file.is_file() and file.suffix != ".map"
    }


def stock_site(project: Project, built: Files) -> Files:
    runtime = load_runtime(node_modules(project))
    site = {path: data for path, data in built.items() if path != "sw.js"}
    site |= stock_runtime(runtime.node_modules)
    for program in Builder(project).programs:
        if program.page:
            continue
        game, sources = program.game, program.code.sources
        site |= {f"stock/source/{path}": text.encode() for path, text in sources.items()}
        config = {
            "interpreter": "../../stock/pyodide/pyodide.mjs",
            "files": {f"../../stock/source/{path}": path for path in sources},
        }
        start_up = (
            '<script type="module" src="../../stock/pyscript/core.js"></script>'
            f"<script type=\"py\" config='{json.dumps(config)}'>"
            f"import games.{game.slug}.main</script>"
        )
        path = f"games/{game.slug}/index.html"
        page = re.sub(OUR_START_UP, "", built[path].decode(), flags=re.DOTALL)
        site[path] = page.replace("</body>", start_up + "</body>").encode()
    return site

"""Deriving a page's PyScript configuration from pyscript.toml."""

import json
from typing import Any

from quadrille.site.errors import BuildError
from quadrille.site.inputs.text import read_toml
from quadrille.site.pages.assets import Files, Folder
from quadrille.site.project import Project

REFUSED = {
    "interpreter": "the build supplies the pinned Pyodide",
    "version": "the build supplies the pinned Pyodide",
    "packages": "it would download packages from another site",
    "fetch": "list the files under [files]",
}


def read_configuration(project: Project) -> tuple[dict[str, Any], Files]:
    """The configuration, with its local files renamed as the site publishes them, and those."""
    source = project.source("pyscript.toml")
    config = read_toml(source)
    published: Files = {}

    def publish(table: object, where: str) -> dict[str, Any]:
        if not isinstance(table, dict):
            raise BuildError(f'pyscript.toml: "{where}" must be a table.')
        renamed = {}
        for name, value in table.items():
            file = source.parent / name
            if not file.is_file():
                raise BuildError(f'pyscript.toml: "{name}" under [{where}] is not a local file.')
            # Numbered, or two files of one name and content would become one entry.
            folder = Folder(f"files-{len(published)}", {file.name: file.read_bytes()})
            published.update(folder.files)
            renamed[f"../../{folder.path}{file.name}"] = value
        return renamed

    for key, reason in REFUSED.items():
        if key in config:
            raise BuildError(f'pyscript.toml: leave "{key}" out: {reason}.')
    if "files" in config:
        config["files"] = publish(config["files"], "files")
    if isinstance(modules := config.get("js_modules"), dict) and "main" in modules:
        modules["main"] = publish(modules["main"], "js_modules.main")
    return json.loads(json.dumps(config, default=str)), published  # JSON has no dates

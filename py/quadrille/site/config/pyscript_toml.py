"""Reading a PyScript configuration: the site's pyscript.toml, or a game's own."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from quadrille.site.common.errors import BuildError
from quadrille.site.common.text import parse_settings, read_text
from quadrille.site.config.project import Project

PINNED = ("interpreter", "version")
NAMES = ("pyscript.toml", "pyscript.json")


@dataclass
class Configuration:
    """In `files` and `js_modules`, a source is a local file or else another site's address."""

    home: Path
    label: str
    settings: dict[str, Any] = field(default_factory=dict)  # whatever PyScript gets as it is
    packages: list[str] = field(default_factory=list)
    files: list[tuple[Path | str, str]] = field(default_factory=list)
    js_modules: list[tuple[Path | str, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_configuration(project: Project, folder: Path | None = None) -> Configuration:
    """The site's, or that of the game in `folder`, which need not have one."""
    candidates = [folder / name for name in NAMES] if folder else [project.source(NAMES[0])]
    if file := next(filter(Path.is_file, candidates), None):
        label = project.label(file)
        return parse_configuration(
            read_text(file, label), file.parent, label, may_name_runtime=False
        )
    return Configuration(folder or project.root, "")


def usual_settings(site_name: str, site_config: Configuration) -> dict[str, Any]:
    """What PyScript gets for the hub, and for a game that adds nothing."""
    return {"name": site_name, "plugins": []} | site_config.settings


def parse_configuration(
    text: str, home: Path, label: str, *, may_name_runtime: bool
) -> Configuration:
    values = parse_settings(text, label, is_json=text.lstrip().startswith("{"))
    config = Configuration(home, label)
    for key in (key for key in PINNED if values.pop(key, None) is not None):
        if not may_name_runtime:
            raise BuildError(f'{label}: leave "{key}" out: the build supplies the pinned Pyodide.')
        config.notes.append(f'{label}: "{key}" is ignored: the page runs on the pinned Pyodide.')

    def table(owner: dict[str, Any], key: str, of: type = str) -> dict[str, Any]:
        found = owner.pop(key, {})
        if not isinstance(found, dict) or not all(isinstance(v, of) for v in found.values()):
            raise BuildError(f'{label}: "{key}" must be a table{" of texts" * (of is str)}.')
        return found

    def source(name: str, where: str) -> Path | str:
        if re.match(r"(https?:)?//", name):
            config.notes.append(f"{label}: {name} cannot be self-hosted, so it needs the network.")
            return name
        if not (file := home / name.partition("?")[0].lstrip("/")).is_file():
            raise BuildError(f'{label}: "{name}" under [{where}] is not a local file.')
        return file

    entries = [*_expanded(table(values, "files")), *_fetched(values.pop("fetch", []), label)]
    config.files = [(source(name, "files"), target) for name, target in entries]
    modules = table(table(values, "js_modules", dict), "main").items()
    config.js_modules = [(source(name, "js_modules.main"), target) for name, target in modules]
    config.packages = values.pop("packages", [])
    if not isinstance(config.packages, list) or not all(
        isinstance(n, str) for n in config.packages
    ):
        raise BuildError(f'{label}: "packages" must be a list of names, such as ["chess"].')
    for name in config.packages:
        if "://" in name or (name.endswith(".whl") and not (home / name).is_file()):
            raise BuildError(f'{label}: the package "{name}" is neither a name nor a local wheel.')
    config.settings = json.loads(json.dumps(values, default=str))  # JSON has no dates
    return config


def _expanded(files: dict[str, str]) -> list[tuple[str, str]]:
    """With each {placeholder} filled in, and each target a whole path."""
    placeholders: dict[str, str] = {}
    entries = []
    for pair in files.items():
        name, target = (re.sub(r"\{.+?\}", lambda m: placeholders.get(m[0], m[0]), t) for t in pair)
        if re.fullmatch(r"\{[^{}]+\}", pair[0]) and pair[0] not in placeholders:
            placeholders[name] = target
        else:
            is_folder = not target or target.endswith("/")
            entries.append((name, target + PurePosixPath(name).name * is_folder))
    return entries


def _fetched(fetch: Any, label: str) -> list[tuple[str, str]]:
    """PyScript's older way to list files."""
    entries = []
    try:
        for one in fetch:
            origin, folder = one.get("from", ""), one.get("to_folder", ".")
            for name in one.get("files", ()):
                entries.append((f"{origin.rstrip('/') or '.'}/{name}", f"{folder}/{name}"))
            if "files" not in one:
                entries.append((origin, f"{folder}/{one.get('to_file', origin.split('/')[-1])}"))
    except (AttributeError, TypeError):
        raise BuildError(f'{label}: "fetch" must be a list of tables.') from None
    return entries

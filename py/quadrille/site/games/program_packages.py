"""The packages that a plain program needs."""

import re
import sys
from collections.abc import Collection
from importlib.metadata import packages_distributions, version
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from quadrille.site.common.errors import BuildError
from quadrille.site.common.text import read_text
from quadrille.site.config.project import Project
from quadrille.site.games.program_files import Module

REQUIREMENTS = "requirements.txt"
# Beginners list these for turtle's sake, but the packages of these names are something else.
MISTAKEN = ("turtle", "pythonturtle", "tk", "tkinter")


def packages_of(
    project: Project, path: Path, modules: list[Module], neighbours: Collection[str]
) -> list[str]:
    """Without a list, a loose program gets what it has in this Python, and any gets colorama."""
    file = (path.parent if path.is_file() else path) / REQUIREMENTS
    if file.exists():
        return _listed(file, project.label(file))
    imports = (one for module in modules for one in module.scan.imports)
    tops = {one.module.partition(".")[0] for one in imports if one.required and not one.conditional}
    tops -= {*sys.stdlib_module_names, *neighbours, "quadrille"}
    installed = packages_distributions() if project.loose and tops else {}
    pinned = {f"{name}=={version(name)}" for top in tops for name in installed.get(top, ())}
    return sorted(pinned | (tops - installed.keys()) & {"colorama"})


def _listed(file: Path, label: str) -> list[str]:
    packages = []
    for number, line in enumerate(read_text(file, label).split("\n"), 1):
        if text := re.sub(r"(^|\s)#.*", "", line).strip():
            try:
                requirement = Requirement(text)
            except InvalidRequirement:
                requirement = None
            if not requirement or requirement.url:
                raise BuildError(
                    f'{label}, line {number}: "{text}" is not a package with or without a '
                    'version, such as "colorama==0.4.6". Options and addresses cannot be used.'
                )
            packages += [text] * (requirement.name.lower() not in MISTAKEN)
    return packages

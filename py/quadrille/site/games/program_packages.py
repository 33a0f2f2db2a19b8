"""The packages that a plain program needs."""

import re
import sys
from importlib.metadata import packages_distributions, version
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement

from quadrille.site.bundle.imports import ImportGraph
from quadrille.site.common.errors import BuildError
from quadrille.site.common.text import read_text
from quadrille.site.config.project import Project

REQUIREMENTS = "requirements.txt"
# Beginners list these for turtle's sake, but the packages of these names are something else.
IGNORED = ("turtle", "pythonturtle", "tk", "tkinter")


def packages_of(project: Project, folder: Path, graph: ImportGraph) -> list[str]:
    """Without a list, a loose program gets what it has in this Python, and any gets colorama."""
    file = folder / REQUIREMENTS
    if file.exists():
        return _listed(file, project.label(file))
    imports = (one.statement for one in graph.external)
    tops = {one.top_level_name for one in imports if one.required and not one.conditional}
    tops -= {*sys.stdlib_module_names, "quadrille"}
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
            if requirement.name.lower() not in IGNORED:
                packages.append(text)
    return packages

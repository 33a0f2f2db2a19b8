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
from quadrille.site.config.pyscript_toml import PyScriptConfig
from quadrille.site.games.program_modules import replaced_modules
from quadrille.site.packages.distribution import packages_by_module
from quadrille.site.toolchain.node import node_modules

REQUIREMENTS = "requirements.txt"
# Beginners list these for turtle's sake, but the packages of these names are something else.
IGNORED = ("turtle", "pythonturtle", "tk", "tkinter")


def packages_of(project: Project, entry: Path, graph: ImportGraph) -> PyScriptConfig:
    """Those of its requirements.txt, or without one, those that its imports call for."""
    folder, file = entry.parent, entry.with_name(REQUIREMENTS)
    replaced = replaced_modules(graph)
    if file.exists():
        label = project.label(file)
        return PyScriptConfig(folder, label, packages=_listed(file, label, {*IGNORED, *replaced}))

    imports = (one.statement for one in graph.external)
    modules = {one.top_level_name for one in imports if one.required and not one.conditional}
    modules -= {*sys.stdlib_module_names, *replaced, "quadrille"}
    config = PyScriptConfig(folder, project.label(entry))
    installed = packages_distributions() if project.loose and modules else {}
    in_pyodide = packages_by_module(node_modules(project.cache) / "pyodide")
    for module in sorted(modules):
        ours = in_pyodide.get(module)
        # Compiled code runs only as Pyodide has built it.
        if ours and (module not in installed or not ours.file.endswith("-any.whl")):
            config.packages.append(ours.name)
            config.warnings.append(
                f"{config.label}: it gets {ours.name} {ours.version}, the version that Pyodide has."
            )
        elif module in installed:
            config.packages += [f"{name}=={version(name)}" for name in installed[module]]
        elif module == "colorama":
            config.packages.append(module)
    return config


def _listed(file: Path, label: str, ignored: set[str]) -> list[str]:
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
            if requirement.name.lower() not in ignored:
                packages.append(text)
    return packages

"""The Python that a PyScript configuration lists under [files]."""

import posixpath
import tarfile
import zipfile
from pathlib import Path

from quadrille.site.bundle.imports import Source
from quadrille.site.common.errors import BuildError
from quadrille.site.common.text import read_text
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import PyScriptConfig


def listed_modules(project: Project, config: PyScriptConfig) -> tuple[dict[str, Source], set[str]]:
    """The modules by name, and every top-level name that the listed files may be imported by."""
    sources, names = {}, set()
    for file, target in config.files:
        parts = posixpath.normpath(target).removeprefix("/home/pyodide/").split("/")
        if target.endswith("/*") and isinstance(file, Path):
            names |= {n.split("/")[0].removesuffix(".py") for n in _names_in(file)} | set(parts)
        elif target.endswith(".py"):
            names |= {part.removesuffix(".py") for part in parts}  # sys.path may be added to
            if isinstance(file, Path):
                name = ".".join(parts).removesuffix(".py").removesuffix(".__init__")
                label, package = project.label(file), ".".join(parts[:-1])
                text = read_text(file, label)
                sources[name] = Source(f"[files]/{target}", text, label, package, is_compiled=False)
    return sources, names


def _names_in(archive: Path) -> list[str]:
    if zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            return zipped.namelist()
    try:
        with tarfile.open(archive) as tarred:
            return [name.removeprefix("./") for name in tarred.getnames()]
    except tarfile.TarError:
        raise BuildError(f"{archive.name} is to be unpacked, but is no zip or tar file.") from None

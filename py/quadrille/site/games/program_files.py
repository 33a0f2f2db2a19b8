"""Which files make up a plain program."""

import re
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from quadrille.site.bundle.game_modules import file_of
from quadrille.site.bundle.scanning import scan_for_pyodide
from quadrille.site.bundle.unsupported import NOT_RUN
from quadrille.site.common.errors import BuildError
from quadrille.site.common.text import read_text
from quadrille.site.config.game import Source
from quadrille.site.config.project import Project
from quadrille.site.config.selection import Selection
from quadrille.site.runtime.files import load_library
from quadrille.site.runtime.syntax import Scan
from quadrille.site.toolchain.node import node_modules

NEEDS_A_PAGE = ("js", "pyscript", "quadrille.browser", "games")
LONGEST_NAME = 200  # a longer string is prose or data, and names no file
# Pygame Zero hands a program these, so it may import nothing.
PYGAME_ZERO = {"Actor", "screen.blit", "screen.draw", "screen.fill"}


class Module(NamedTuple):
    name: str  # its path within the program's folder
    source: Source
    scan: Scan


def entry_in(project: Project, folder: Path) -> Path:
    scripts = [file for file in folder.glob("*.py") if not file.name.startswith(("test_", "_"))]
    if (folder / "main.py").exists() or len(scripts) == 1:
        return folder / "main.py" if len(scripts) != 1 else scripts[0]
    label = project.label(folder)
    raise BuildError(f"{label}/index.html is missing, and so is the main.py of a plain program.")


def imported_modules(project: Project, entry: Path) -> list[Module]:
    """The entry, and each neighbour that it reaches. What we do not run is refused here."""
    files, sure, modules = [entry], {entry}, list[Module]()
    for file in files:
        name, label = file.relative_to(entry.parent).as_posix(), project.label(file)
        package = name.rpartition("/")[0].replace("/", ".")
        source = Source(f"[program]/{name}", _source_of(file, label), label, package, file == entry)
        scan = scan_for_pyodide(node_modules(project.cache), source)
        modules.append(Module(name, source._replace(role="file"), scan))
        for one in scan.imports:
            parts = one.module.split(".")
            found = [_neighbour(project, entry, parts[: n + 1]) for n in range(len(parts))]
            files += [other for other in found if other and other.exists() and other not in files]
            sure.update(filter(None, found) if one.is_sure and file in sure else ())
            if not found[0] and one.required and one.is_sure and file in sure:
                _check_import(project, entry, f"{label}, line {one.line}", one.module)
    main = modules[0].scan
    is_given = {"screen", "Actor", "*"}.isdisjoint(main.defines)  # as Pygame Zero gives them
    if is_given and "draw" in main.defines and PYGAME_ZERO & set(main.uses):
        raise BuildError(f"{modules[0].source.label}: {NOT_RUN['pgzero']}")
    return modules


def _source_of(file: Path, label: str) -> str:
    """Read as Python reads it. It is published in UTF-8, so any other encoding is unsaid."""
    try:
        text = decode_source(file.read_bytes())
    except (SyntaxError, UnicodeDecodeError):
        text = read_text(file, label)
    return re.sub(r"\A((?:#.*\n|\n)?)[ \t]*#.*coding[:=].*", r"\1#", text)


def _neighbour(project: Project, entry: Path, parts: list[str]) -> Path | None:
    """As on a desktop, a folder with no __init__.py gives way to the library."""
    file = file_of(entry.parent, ".".join(parts))
    is_standard = parts[0] == "turtle" or load_library(node_modules(project.cache)).has(parts[0])
    if file and not file.exists() and (is_standard or not any(file.parent.rglob("*.py"))):
        return None
    if file == entry and is_standard:
        label = project.label(entry)
        raise BuildError(f'{label} would hide the standard module "{parts[0]}". Rename it.')
    return file


def _check_import(project: Project, entry: Path, place: str, module: str) -> None:
    if (top := module.partition(".")[0]) in NOT_RUN:
        raise BuildError(f"{place}: {NOT_RUN[top]}")
    if f"{module}.".startswith(tuple(f"{name}." for name in NEEDS_A_PAGE)):
        page = project.label(entry.with_name("index.html"))
        raise BuildError(f'{page} is missing. A game that imports "{top}" needs a page of its own.')


def folder_files(selection: Selection, slug: str) -> dict[str, Path]:
    """Less what a build that was typed in that folder has put there."""
    made = ("dist/", "dist-portable/", f"{slug}.zip")
    return {name: file for name, file in selection.all_files().items() if not name.startswith(made)}


def named_files(folder: Path, modules: list[Module], selection: Selection) -> dict[str, Path]:
    """Each file that a text in the program names, perhaps within a folder that another names.

    An f-string stands for all that it could name, unless it begins with a field.
    """
    short = (text for one in modules for text in one.scan.texts if len(text) < LONGEST_NAME)
    texts = {text.removeprefix("./").strip("/") for text in short}
    names = {text for text in texts if text and {"", ".", ".."}.isdisjoint(text.split("/"))}
    patterns = [_pattern(name) for name in names if re.match(r"[^*]+\*.*\.\w+$", name)]
    steps = {"/".join(name.split("/")[:end]) for name in names for end in range(1, 8)}
    found: dict[str, Path] = {}
    homes = {folder, *((folder / module.name).parent for module in modules)}
    waiting = [(home, "") for home in sorted(homes)]  # with the way there that a text must spell
    for place, way in waiting:
        for path in sorted(place.iterdir()):
            spelt, name = way + path.name, path.relative_to(folder).as_posix()
            if path.is_dir() and spelt in steps and not path.is_symlink():
                waiting += [(path, f"{spelt}/")] + [(path, "")] * (spelt in names)
            elif path.is_file() and (spelt in names or any(p.fullmatch(spelt) for p in patterns)):
                found |= {name: path} if selection.allows(name) else {}
    return found


def _pattern(name: str) -> re.Pattern[str]:
    return re.compile("[^/]+".join(map(re.escape, name.split("*"))))

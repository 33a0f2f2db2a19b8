"""Which files of a game's folder are published.

In a site, that is the whole folder. Any other may be somebody's desktop, and a loose file in games/
lies among other people's, so there it is only the files that the game names.
"""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from quadrille.site.common.files import OnDisk, text_of
from quadrille.site.common.paths import is_python
from quadrille.site.common.urls import file_named, urls_in_css
from quadrille.site.config.game_toml import Manifest
from quadrille.site.config.project import Project
from quadrille.site.config.selection import Selection, left_out_error
from quadrille.site.runtime.bytecode import scan_source
from quadrille.site.toolchain.node import node_modules

LONGEST_NAME = 200  # a longer string is prose or data, and names no file
ON_AUTHORS_MACHINE = re.compile(r"[a-z]:/|/users/|/home/")  # as in web/programs/paths.js
WEB_SOURCES = (".html", ".htm", ".css", ".js", ".mjs", "pyscript.toml", "pyscript.json")


class PublishedFiles(NamedTuple):
    found: dict[str, Path]  # by name within the game's folder
    left_out: dict[Path, str]  # with the reason


def published_files(
    project: Project, manifest: Manifest, sources: list[Path], names: Iterable[str] = ()
) -> PublishedFiles:
    """`sources` are the page, styles and modules that the game is known to be made of.

    `names` are those of files that it may want, though no string spells them out.
    """
    folder = manifest.folder
    selection = Selection(project, folder, manifest.include, manifest.exclude)
    if project.is_site and manifest.path.is_dir():
        return PublishedFiles(selection.all_files(), selection.left_out)

    found = {file.relative_to(folder).as_posix(): file for file in sources if file.is_file()}
    found |= selection.included_files()
    strings, scanned = set(names), set[str]()
    while unscanned := found.keys() - scanned:
        for name in unscanned:
            for text in _strings_in(project, found[name]):
                strings |= {text, file_named(text, posixpath.dirname(name))}
        scanned |= unscanned
        found |= _files_named(strings, folder, selection)
    return PublishedFiles(dict(sorted(found.items())), selection.left_out)


def errors_if_left_out(project: Project, manifest: Manifest, needed: Iterable[Path]) -> list[str]:
    """What a game cannot do without is never published against the rules, nor left out unsaid."""
    errors = (left_out_error(project, file, manifest) for file in needed)
    return list(filter(None, errors))


def _strings_in(project: Project, file: Path) -> Iterator[str]:
    """With * for each field of an f-string or a template literal."""
    strings: list[str] = []
    if is_python(file):
        strings += scan_source(node_modules(project.cache), text_of(OnDisk(file)), "", True).strings
    elif file.name.lower().endswith(WEB_SOURCES):
        text = text_of(OnDisk(file))
        pieces = [piece for quote in "\"'`" for piece in text.split(quote)]
        pieces += urls_in_css(text) + re.findall(r"=([^\s\"'>]+)", text)
        strings += [re.sub(r"\$?\{\w[^{}]*\}", "*", piece) for piece in pieces]
    return (text for text in strings if len(text) < LONGEST_NAME)


def _files_named(strings: set[str], root: Path, selection: Selection) -> dict[str, Path]:
    """Each file that a string names, perhaps within a folder that another names.

    A string with * stands for all that it could name, unless it begins with one. Letter case does
    not count, as on Windows and macOS.
    """
    paths = {_relative_path(text, root) for text in strings}
    names = {path for path in paths if {"", ".", ".."}.isdisjoint(path.split("/"))}
    patterns = [_pattern(name) for name in names if re.match(r"[^*]+\*.*\.\w+$", name)]
    folders = {"/".join(name.split("/")[:end]) for name in names for end in range(1, 8)}
    found: dict[str, Path] = {}
    queue = [(root, "")]  # each folder, with the prefix by which a string would name its files
    for folder, prefix in queue:
        for path in sorted(folder.iterdir()):
            spelt, name = prefix + _fold(path.name), path.relative_to(root).as_posix()
            if path.is_dir() and spelt in folders and not path.is_symlink():
                queue.append((path, f"{spelt}/"))
                if spelt in names:
                    queue.append((path, ""))
            is_named = spelt in names or any(pattern.fullmatch(spelt) for pattern in patterns)
            if is_named and path.is_file() and selection.allows(name):
                found[name] = path
    return found


def _relative_path(text: str, root: Path) -> str:
    """Of a path on the author's machine, the longest ending that `root` has."""
    path = re.sub(r"[\\/]+", "/", _fold(text))
    if ON_AUTHORS_MACHINE.match(path):
        parts, here = path.split("/"), {_fold(entry.name) for entry in root.iterdir()}
        start = next((at for at, part in enumerate(parts) if part in here), -1)
        return "/".join(parts[start:])
    # An f-string such as f"{folder}/words.txt" puts the program's own folder first.
    return path.removeprefix("*/").removeprefix("./").strip("/")


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _pattern(name: str) -> re.Pattern[str]:
    return re.compile("[^/]+".join(map(re.escape, name.split("*"))))

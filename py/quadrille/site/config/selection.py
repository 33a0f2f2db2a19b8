"""Which of an author's files may be published, and why the others may not."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from quadrille.site.config.discovery import find_games
from quadrille.site.config.game_toml import Manifest, read_manifest
from quadrille.site.config.project import Project

# Patterns as in .gitignore, in lower case. What matches the first list is not worth a word.
CLUTTER = GitIgnoreSpec.from_lines(
    [
        "__pycache__/",
        ".*_cache/",
        ".git/",
        ".gitignore",
        ".gitkeep",
        ".ds_store",
        "thumbs.db",
        "desktop.ini",
        "test_*.py",
        "conftest.py",
        "*.quadrille-id",
    ]
)
UNWANTED = {
    reason: GitIgnoreSpec.from_lines(patterns.split())
    for reason, patterns in {
        "private": "*.env .env* *.pem *.key *.p12 *.pfx *.kdbx id_rsa* id_ed25519* credentials "
        "credentials.json secrets.json secrets.toml secrets.y*ml secrets.ini secrets.py",
        "hidden": ".*",
        "a by-product": r"*~ \#*# *.bak *.old *.orig *.rej *.swp *.tmp *.log *.pyc "
        "node_modules/ venv/",
        "an editor's source": "*.psd *.xcf *.kra *.ai *.ase *.aseprite *.blend *.blend1 *.aup3",
        "tests": "tests/",
    }.items()
}


class Selection:
    """The files of `folder` that may be published. `include` overrules our reasons not to."""

    def __init__(
        self,
        project: Project,
        folder: Path,
        include: Iterable[str] = (),
        exclude: Iterable[str] = (),
    ) -> None:
        self.project, self.folder = project, folder
        self.left_out: dict[Path, str] = {}  # with the reason, for each that was asked about
        self._include = {line: GitIgnoreSpec.from_lines([line]) for line in include}
        self._exclude = GitIgnoreSpec.from_lines(exclude)

    def all_files(self) -> dict[str, Path]:
        return dict(self._walk(self.folder, [self.folder.resolve()]))

    def included_files(self, skipped: GitIgnoreSpec = CLUTTER) -> dict[str, Path]:
        """Only those that `include` names. The rest of the folder goes unmentioned."""
        if not self._include:
            return {}
        patterns, found = GitIgnoreSpec.from_lines(self._include), list[str]()
        for parent, folders, files in os.walk(self.folder):
            folders[:] = [
                path.name
                for path in (Path(parent, name) for name in folders)
                if not (skipped.match_file(self._name(path)) or _is_virtual_environment(path))
            ]
            found += filter(patterns.match_file, (self._name(Path(parent, n)) for n in files))
        wanted = (name for name in sorted(found) if not skipped.match_file(name))
        return {name: self.folder / name for name in wanted if self.allows(name)}

    def allows(self, name: str) -> bool:
        """Whether the file of this name passes. If not, that is noted."""
        path, reason = self.folder, ""
        for part in name.split("/"):
            path /= part
            reason = self._reason_against(path, inherited=reason)
            if reason and not self._has_included_part(path):
                break
        if reason:
            self.left_out[self.folder / name] = reason
        return not reason

    def _walk(
        self, folder: Path, ancestors: list[Path], inherited: str = ""
    ) -> Iterator[tuple[str, Path]]:
        for path in sorted(folder.iterdir(), key=lambda path: path.name):
            if CLUTTER.match_file(self._name(path).lower()):
                continue
            if not path.exists() or path.resolve() in ancestors:
                self.left_out[path] = "a link that leads nowhere"
                continue
            reason = self._reason_against(path, inherited)
            if reason and not self._has_included_part(path):
                self.left_out[path] = reason
            elif path.is_dir():
                yield from self._walk(path, [*ancestors, path.resolve()], reason)
            elif path.is_file():
                yield self._name(path), path

    def _reason_against(self, path: Path, inherited: str) -> str:
        """`inherited` is the reason against its folder, if there is one."""
        name = self._name(path)
        if self._exclude.match_file(name):
            return "excluded"
        patterns = [one for one in self._include.values() if one.match_file(name)]
        # Including a folder does not include the secrets in it.
        if any(not one.match_file(self._name(path.parent)) for one in patterns):
            return ""
        if _is_virtual_environment(path):
            return "a virtual environment"
        names = [_with_slash(path, path.name)]
        if path.is_symlink():
            target, roots = path.resolve(), (self.folder.resolve(), self.project.root.resolve())
            root = next((root for root in roots if target.is_relative_to(root)), None)
            if not root:
                return "a link that leads out of the site"
            names.append(_with_slash(path, target.relative_to(root).as_posix()))
            if self._exclude.match_file(names[-1]):
                return "excluded"
        for reason, unwanted in UNWANTED.items():
            if any(unwanted.match_file(one.lower()) for one in names):
                return reason
        return "" if patterns else inherited

    def _has_included_part(self, path: Path) -> bool:
        name = self._name(path)
        return path.is_dir() and any(line.lstrip("/").startswith(name) for line in self._include)

    def _name(self, path: Path) -> str:
        if path == self.folder:
            return ""
        return _with_slash(path, path.relative_to(self.folder).as_posix())


def _with_slash(path: Path, name: str) -> str:
    return f"{name}/" if path.is_dir() else name


def _is_virtual_environment(path: Path) -> bool:
    return os.path.isfile(path / "pyvenv.cfg")  # noqa: PTH113 (it never raises)


def left_out_error(project: Project, file: Path, game: Manifest | None = None) -> str:
    """The error to stop with if a page needs this file and it may not be published, or else ""."""
    file = Path(os.path.abspath(file))  # noqa: PTH100 (links are to be judged, not followed)
    selection, settings = _selection_around(project, file, game)
    name = file.relative_to(selection.folder).as_posix()
    if not file.exists() or selection.allows(name):
        return ""
    reason = selection.left_out[file]
    if reason == "excluded":
        cure = f"take it out of `exclude` in {settings}"
    else:
        cure = f'name it in {settings}: include = ["{name}"]'
    return (
        f"{project.label(file)} is left out ({reason}), but the game needs it. Anything in a page "
        f"is public: every visitor can read it. Do without it, or to publish it anyway, {cure}"
    )


def _selection_around(project: Project, file: Path, game: Manifest | None) -> tuple[Selection, str]:
    """The rules that hold for a file, and the name of the settings file that can change them."""
    if game and file.is_relative_to(game.folder):
        folder = game.folder
    elif owner := next((one for one in find_games(project) if file.is_relative_to(one.path)), None):
        folder, game = owner.folder, read_manifest(project, owner)
    elif game and file.is_relative_to(shared := project.root / "py"):
        folder = shared if file.parent == shared else shared / file.relative_to(shared).parts[0]
    else:
        site = project.site
        folder = project.root if file.is_relative_to(project.root) else file.parent
        return Selection(project, folder, site.include, site.exclude), "quadrille.toml"
    settings = project.label(game.folder / "game.toml")
    if project.is_shared(game.folder):
        settings = f'quadrille.toml, under [games."{game.path.name}"]'
    return Selection(project, folder, game.include, game.exclude), settings

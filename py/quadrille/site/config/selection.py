"""Which of an author's files are published, and why the others are not."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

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
        self._project, self._folder = project, folder
        self._homes = [project.root.resolve(), folder.resolve()]
        self._include = {line: GitIgnoreSpec.from_lines([line]) for line in include}
        self._exclude = GitIgnoreSpec.from_lines(exclude)
        self.left_out: dict[str, str] = {}  # the reason, by path as the author would type it

    def all_files(self) -> dict[str, Path]:
        return dict(self._walk(self._folder, [self._folder.resolve()]))

    def allows(self, name: str) -> bool:
        """Whether the file of this name passes. If not, that is noted."""
        path = self._folder / name
        steps = [*reversed(path.parents[: name.count("/")]), path]
        inherited = ""
        for step in steps:
            inherited = self._objection(step, inherited)
        if inherited:
            self.left_out[self._project.label(path)] = inherited
        return not inherited

    def _walk(
        self, folder: Path, above: list[Path], inherited: str = ""
    ) -> Iterator[tuple[str, Path]]:
        for path in sorted(folder.iterdir(), key=lambda path: path.name):
            name = self._name(path)
            if CLUTTER.match_file(name.lower()):
                continue
            if not path.exists() or path.resolve() in above:
                reason = "a link that leads nowhere"
            elif not (reason := self._objection(path, inherited)) and path.is_file():
                yield name, path
            elif path.is_dir() and (not reason or self._has_included_part(name)):
                yield from self._walk(path, [*above, path.resolve()], reason)
                continue
            if reason:
                self.left_out[self._project.label(path) + "/" * path.is_dir()] = reason

    def _objection(self, path: Path, inherited: str) -> str:
        name = self._name(path)
        if self._exclude.match_file(name):
            return "excluded"
        wanting = [one for one in self._include.values() if one.match_file(name)]
        # Including a folder does not include the secrets in it.
        if any(not one.match_file(self._name(path.parent)) for one in wanting):
            return ""
        target = path.resolve()
        names = [path.name + "/" * path.is_dir()]
        if path.is_symlink():
            home = next((home for home in self._homes if target.is_relative_to(home)), None)
            if not home:
                return "a link that leads out of the site"
            names.append(target.relative_to(home).as_posix() + "/" * path.is_dir())
        for reason, patterns in UNWANTED.items():
            if any(patterns.match_file(one.lower()) for one in names):
                return reason
        return "" if wanting else inherited

    def _has_included_part(self, folder: str) -> bool:
        return any(line.lstrip("/").startswith(folder) for line in self._include)

    def _name(self, path: Path) -> str:
        name = path.relative_to(self._folder).as_posix()
        return "" if name == "." else name + "/" * path.is_dir()

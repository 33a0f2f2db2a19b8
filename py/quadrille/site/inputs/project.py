"""Where a project's sources, games and caches are."""

import os
from dataclasses import dataclass
from pathlib import Path

from quadrille.site.common.paths import BUNDLED, has_files
from quadrille.site.inputs.site_toml import BUNDLED_GAMES, Site, read_site


@dataclass(frozen=True)
class Project:
    """The folder being built. What it lacks comes from BUNDLED, which is never written to."""

    root: Path

    @property
    def cache(self) -> Path:
        return Path(os.environ.get("QUADRILLE_CACHE") or self.root / ".quadrille").resolve()

    @property
    def is_checkout(self) -> bool:
        return self.root.resolve() == BUNDLED

    @property
    def site(self) -> Site:
        """Read anew each time, since `serve` outlives edits."""
        return read_site(self.root)

    def source(self, name: str) -> Path:
        own = self.root / name
        return own if own.exists() else BUNDLED / name

    def game_folders(self) -> dict[str, Path]:
        """By slug. A folder that holds only Python's caches, as git leaves them, is no game."""
        own = sorted((self.root / "games").glob("[!._]*"))
        if self.is_checkout:
            own = [folder for folder in own if folder.name not in BUNDLED_GAMES]
        folders = [*(BUNDLED / "games" / slug for slug in self.site.bundled), *own]
        return {f.name: f for f in folders if f.is_dir() and has_files(f)}

    def label(self, path: Path) -> str:
        """A path as the author would type it."""
        for base in (self.root, BUNDLED):
            if path.is_relative_to(base):
                return path.relative_to(base).as_posix()
        return str(path)

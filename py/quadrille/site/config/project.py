"""Where a project's sources and caches are."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from quadrille.site.common.paths import BUNDLED, name_of
from quadrille.site.config.program_id import id_file, read_id
from quadrille.site.config.site_toml import FILE, Site, read_site


@dataclass(frozen=True)
class Project:
    """The folder being built. What it lacks comes from BUNDLED, which is never written to."""

    root: Path
    loose: Path | None = None  # a file or folder, anywhere, that is built as the only game
    only: str | None = None  # the slug of the site's game that is built without the others
    skipped: frozenset[str] = frozenset()  # the slugs of games that are left out, for their errors

    @property
    def cache(self) -> Path:
        return Path(os.environ.get("QUADRILLE_CACHE") or self.root / ".quadrille").resolve()

    @property
    def is_checkout(self) -> bool:
        return self.root.resolve() == BUNDLED

    @property
    def has_hub(self) -> bool:
        return self.loose is None and self.only is None

    @property
    def is_site(self) -> bool:
        """Whether what is built lies in a site's games/, as opposed to anywhere on a disk."""
        if self.loose is None:
            return True
        games = self.loose.parent
        is_site = games.parent in (self.root, BUNDLED) or (games.parent / FILE).exists()
        return self.loose.is_dir() and games.name == "games" and is_site

    @property
    def site(self) -> Site:
        """Read anew each time, since `serve` outlives edits."""
        site = read_site(self.root)
        if self.loose is None:
            return site
        is_known = self.is_site and (site.id or self.loose.name in site.bundled)
        site = replace(site, name=name_of(self.loose), url="", id=site.id or "no-site-id")
        if is_known and not id_file(self.loose).exists():
            return site
        return replace(site, id=read_id(self.loose), shared_id=site.id)

    @property
    def lock_folder(self) -> Path:
        """A loose game leaves the site's own lock alone."""
        return self.cache if self.loose else self.root

    def is_shared(self, folder: Path) -> bool:
        """Whether it is the site's games/, where loose files by many authors lie side by side."""
        return self.loose is None and folder == self.root / "games"

    def source(self, name: str) -> Path:
        own = self.root / name
        return own if own.exists() else BUNDLED / name

    def label(self, path: Path) -> str:
        """A path as the author would type it."""
        for base in (self.root, BUNDLED, *(self.loose.parents[:1] if self.loose else ())):
            if path.is_relative_to(base):
                return path.relative_to(base).as_posix()
        return str(path)

"""Where a project's sources, games and caches are."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from quadrille.site.common.errors import BuildError
from quadrille.site.common.paths import BUNDLED, has_files, name_of, slug_of
from quadrille.site.config.program_id import id_file, read_id
from quadrille.site.config.site_toml import BUNDLED_GAMES, FILE, Site, read_site
from quadrille.site.config.tables import suggestion


@dataclass(frozen=True)
class Project:
    """The folder being built. What it lacks comes from BUNDLED, which is never written to."""

    root: Path
    loose: Path | None = None  # a file or folder, anywhere, that is built as the only game
    only: str | None = None  # the slug of the site's game that is built without the others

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

    def source(self, name: str) -> Path:
        if self.loose and name.startswith(folder := f"games/{slug_of(self.loose)}/"):
            return self.loose / name.removeprefix(folder)
        own = self.root / name
        return own if own.exists() else BUNDLED / name

    def game_folders(self) -> dict[str, Path]:
        """By name. A folder that holds only Python's caches, as git leaves them, is no game."""
        if self.loose:
            return {slug_of(self.loose): self.loose}
        own = sorted((self.root / "games").glob("[!._]*"))
        if self.is_checkout:
            own = [folder for folder in own if folder.name not in BUNDLED_GAMES]
        folders = [*(BUNDLED / "games" / slug for slug in self.site.bundled), *own]
        return {f.name: f for f in folders if f.is_dir() and has_files(f)}

    def folders_to_build(self) -> list[Path]:
        folders: dict[str, Path] = {}
        for folder in self.game_folders().values():
            other = folders.setdefault(slug_of(folder), folder)
            if other != folder:
                names = f"games/{other.name} and games/{folder.name}"
                raise BuildError(f"{names} would share an address.")
        if self.only is None:
            return list(folders.values())
        if self.only not in folders:
            hint = suggestion(self.only, folders, "games") if folders else "The site has none yet."
            raise BuildError(f'There is no game "{self.only}". {hint}')
        return [folders[self.only]]

    def label(self, path: Path) -> str:
        """A path as the author would type it."""
        for base in (self.root, BUNDLED, *(self.loose.parents[:1] if self.loose else ())):
            if path.is_relative_to(base):
                return path.relative_to(base).as_posix()
        return str(path)

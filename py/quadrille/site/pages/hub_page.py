"""The hub, its covers, and the files that an author keeps beside their own."""

import zlib

from quadrille.site.inputs.beside_hub import files_beside
from quadrille.site.inputs.game_toml import Manifest
from quadrille.site.inputs.selection import Selection
from quadrille.site.pages.assets import Files, Folder
from quadrille.site.pages.page_maker import PageMaker, style_sheet
from quadrille.site.project import Project


def portable_zip_name(project: Project) -> str:
    return f"{project.site.slug}-portable.zip"


def hue_of(name: str) -> int:
    return zlib.crc32(name.encode()) % 360


class HubPage:
    def __init__(self, project: Project, maker: PageMaker, games: list[Manifest]) -> None:
        self._project, self._maker, self._games = project, maker, games
        self._selection = Selection(project, project.root, maker.site.include, maker.site.exclude)
        self.left_out = self._selection.left_out

    def files(self) -> Files:
        project, maker = self._project, self._maker
        covers = Folder("covers", {f"{game.slug}.svg": self._cover(game) for game in self._games})
        page, needs = maker.render(
            "index.html",
            covers.files,
            root="./",
            home=project.root,
            css=style_sheet("hub"),
            script=maker.scripts.hub,
            data={"name": maker.site.slug, "say": maker.site.phrases},
            values={
                "games": self._games,
                "covers": covers.path,
                "portable_zip": portable_zip_name(project),
                "say": maker.site.phrases,
            },
        )
        return files_beside(project, page, self._selection) | needs | {"index.html": page.encode()}

    def _cover(self, game: Manifest) -> bytes:
        own = Selection(self._project, game.folder, game.include, game.exclude)
        if (game.folder / "cover.svg").exists() and own.allows("cover.svg"):
            return (game.folder / "cover.svg").read_bytes()
        cover = self._maker.templates.render(
            "cover.svg", hue=hue_of(game.slug), initial=game.title[:1]
        )
        return cover.encode()

"""The hub, its covers, and the files that an author keeps beside their own."""

import zlib
from functools import partial

from quadrille.site.inputs.beside_hub import files_beside
from quadrille.site.inputs.game_toml import Manifest
from quadrille.site.inputs.selection import Selection
from quadrille.site.inputs.site_toml import waiting_words
from quadrille.site.pages.assets import Files, Folder
from quadrille.site.pages.page_maker import PageMaker, style_sheet
from quadrille.site.pages.policy import strict_policy
from quadrille.site.pages.takeover import Takeover, shared_kit
from quadrille.site.project import Project

LARGEST_COPY = 1_000_000


def portable_zip_name(project: Project) -> str:
    return f"{project.site.slug}-portable.zip"


def hue_of(name: str) -> int:
    return zlib.crc32(name.encode()) % 360


def _is_worth_a_copy(name: str, file: bytes) -> bool:
    """A host may refuse a file that has no extension, such as CNAME."""
    return len(file) <= LARGEST_COPY and "." in name[1:]


class HubPage:
    def __init__(self, project: Project, maker: PageMaker, games: list[Manifest]) -> None:
        self.copied: list[str] = []  # the files with plain names that work offline
        self._project, self._maker, self._games = project, maker, games
        self._selection = Selection(project, project.root, maker.site.include, maker.site.exclude)
        self.left_out = self._selection.left_out

    def files(
        self, takeovers: dict[str, Takeover], weights: dict[str, int], licences: bytes
    ) -> Files:
        """`weights` holds the bytes of each game's own files."""
        project, maker = self._project, self._maker
        covers = Folder("covers", {f"{game.slug}.svg": self._cover(game) for game in self._games})
        data: dict[str, object] = {"name": maker.site.slug, "say": maker.site.phrases}
        data |= waiting_words(maker.site, {game.slug: game.language for game in self._games})
        kit = shared_kit(list(takeovers.values()))
        if maker.edition.starts_ahead:
            data |= {"urls": maker.urls, "lock": maker.runtime.lock, "config": maker.config}
            data["stamps"] = {slug: one.stamp for slug, one in takeovers.items()}
            data["runtime"] = {path: len(file) for path, file in maker.runtime_files.items()}
            data |= {"weights": weights, "archives": list(kit)}
        render = partial(
            maker.render,
            "index.html",
            root="./",
            home=project.root,
            css=style_sheet("font") + style_sheet("hub"),
            script=maker.scripts.hub,
            data=data,
            make_policy=partial(
                strict_policy,
                script_hashes={one.script_hash for one in takeovers.values()},
                style_hashes={one.style_hash for one in takeovers.values()},
            ),
            values={
                "games": self._games,
                "covers": covers.path,
                "portable_zip": portable_zip_name(project),
                "say": maker.site.phrases,
            },
        )
        page, needs = render(covers.files | kit)
        beside = files_beside(project, page, self._selection)
        if not maker.edition.is_copy:  # the worker keeps only files that are named by content
            plain = beside | {"licences.txt": licences}
            copies = {name: file for name, file in plain.items() if _is_worth_a_copy(name, file)}
            self.copied = sorted(copies)
            page, needs = render(covers.files | kit | Folder("copies", copies).files)
        return beside | needs | {"index.html": page.encode()}

    def _cover(self, game: Manifest) -> bytes:
        own = Selection(self._project, game.folder, game.include, game.exclude)
        if (game.folder / "cover.svg").exists() and own.allows("cover.svg"):
            return (game.folder / "cover.svg").read_bytes()
        cover = self._maker.templates.render(
            "cover.svg", hue=hue_of(game.slug), initial=game.title[:1]
        )
        return cover.encode()

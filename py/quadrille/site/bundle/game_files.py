"""The files that one game's page needs, and what its loader is told of them."""

from dataclasses import dataclass
from pathlib import Path

from quadrille.site.bundle.carriers import carrier
from quadrille.site.bundle.media import is_large_media, is_sound
from quadrille.site.bundle.program import Program
from quadrille.site.common.files import Files, Folder, OnDisk, weight
from quadrille.site.common.urls import address_of, folder_of, way_up
from quadrille.site.config.editions import Edition
from quadrille.site.config.game import Game
from quadrille.site.runtime.archives import pack
from quadrille.site.runtime.files import Runtime


@dataclass(frozen=True)
class Packed:
    program: Program
    modules: Files  # the program's own, compiled
    folder: str  # where its page and the author's files are published
    root: str  # the way from its page to the site's root
    needs: Files  # to start, and to play offline
    on_demand: Files  # fetched only if the game uses them
    weight: int  # of its needs, less the runtime and the spare library
    carriers: list[str]
    archives: list[str]
    wheels: list[str]
    spare: str  # the rest of the library, which is fetched only if Python asks for it
    config: dict[str, object]  # PyScript's


def pack_game(
    edition: Edition, runtime: Runtime, has_hub: bool, program: Program, modules: Files
) -> Packed:
    game, slug = program.game, program.game.manifest.slug
    folder = folder_of(slug, has_hub=has_hub)
    root = way_up(folder + game.page)
    assets = {folder + name: file for name, file in game.contents.assets.items()}
    whole = [runtime.whole_library] if program.needs_whole_library else []
    library = {} if whole else runtime.library.files(program.code.library)
    spare = runtime.whole_library.files if game.manifest.spare_library and not whole else {}
    if spare:
        library["spare.txt"] = " ".join(sorted(runtime.library.beyond_boot)).encode()
    archive = Folder(f"{slug}-code", {"game.bin": pack({**modules, **library, **program.data})})
    wheels = [Folder("package", {f"{one.file}.bin": one.published()}) for one in program.wheels]
    config, listed = _publish_listed(game, folder, assets, root)
    preloaded = [folder + name for name in program.preloaded]
    sounds = {path: assets[path] for path in preloaded if is_sound(path)}
    fetched = {
        "runtime": runtime.files,
        f"{slug}-code": archive.files | listed | sounds,
        **({"spare": spare} if spare else {}),
        **{f"more-{number}": one.files for number, one in enumerate([*whole, *wheels])},
    }
    parts = {n: files if edition.is_hosted else carrier(n, files) for n, files in fetched.items()}
    delivered = {path: file for files in parts.values() for path, file in files.items()}
    shared = parts["runtime"] | parts.get("spare", {})
    own = assets if game.page == "index.html" else {}  # which lists them for all its pages
    on_demand = {
        path: file
        for path, file in own.items()
        if is_large_media(path, file) and path not in preloaded
    }
    needs = {path: file for path, file in own.items() if path not in on_demand} | delivered
    return Packed(
        program,
        modules,
        folder,
        root,
        needs,
        on_demand,
        weight({path: file for path, file in needs.items() if path not in shared}),
        carriers=[] if edition.is_hosted else list(delivered),
        archives=[path for one in (archive, *whole) for path in one.files],
        wheels=[path for one in wheels for path in one.files],
        spare=next(iter(spare), ""),
        config=config | {"interpreter": root + runtime.urls["interpreter"]},
    )


def _publish_listed(
    game: Game, place: str, assets: Files, root: str
) -> tuple[dict[str, object], Files]:
    """The configuration, pointed at published copies of the files that it lists, and those."""
    listed, home = Files(), game.manifest.folder.resolve()

    def publish(file: Path | str) -> str:
        if isinstance(file, str):
            return file
        # Numbered, or two files of one name and content would become one entry.
        folder = Folder(f"files-{len(listed)}", {file.name: OnDisk(file)})
        listed.update(folder.files)
        return address_of(f"{root}{folder.path}{file.name}")

    def publish_module(file: Path | str) -> str:
        """One in the game's folder stays among the modules that it may import."""
        if isinstance(file, str) or not file.resolve().is_relative_to(home):
            return publish(file)
        listed.update({p: data for p, data in assets.items() if p.endswith((".js", ".mjs"))})
        return address_of(root + place + file.resolve().relative_to(home).as_posix())

    config: dict[str, object] = dict(game.config.settings)
    if game.config.files:
        config["files"] = {publish(file): target for file, target in game.config.files}
    if game.config.js_modules:
        config["js_modules"] = {"main": {publish_module(f): n for f, n in game.config.js_modules}}
    return config, listed

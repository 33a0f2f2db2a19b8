"""The files that one game's page needs, and what its loader is told of them."""

from dataclasses import dataclass
from pathlib import Path

from quadrille.site.common.files import Files, Folder, OnDisk, weight
from quadrille.site.inputs.addresses import address_of
from quadrille.site.inputs.editions import Edition
from quadrille.site.inputs.game import Game
from quadrille.site.packing.archives import pack
from quadrille.site.packing.carriers import carrier
from quadrille.site.packing.media import is_large_media, is_sound
from quadrille.site.packing.program import Program
from quadrille.site.packing.runtime import Runtime


@dataclass(frozen=True)
class Packed:
    program: Program
    modules: Files  # the program's own, compiled
    assets_path: str
    needs: Files  # to start, and to play offline
    on_demand: Files  # fetched only if the game uses them
    weight: int  # of its needs, less the runtime
    carriers: list[str]
    archives: list[str]
    wheels: list[str]
    config: dict[str, object]  # PyScript's


def pack_game(
    edition: Edition, runtime: Runtime, up: str, program: Program, modules: Files
) -> Packed:
    """`up` leads from its page to the site's root."""
    game, slug = program.game, program.game.manifest.slug
    assets = Folder(slug, game.contents.assets)
    whole = [runtime.whole_library] if program.needs_whole_library else []
    library = {} if whole else runtime.library.files(program.code.library)
    archive = Folder(f"{slug}-code", {"game.bin": pack({**modules, **library, **program.data})})
    wheels = [Folder("package", {f"{one.file}.bin": one.data}) for one in program.wheels]
    config, listed = _publish_listed(game, assets, up)
    preloaded = [assets.path + name for name in program.preloaded]
    sounds = {path: assets.files[path] for path in preloaded if is_sound(path)}
    fetched = {
        "runtime": runtime.files,
        f"{slug}-code": archive.files | listed | sounds,
        **{f"more-{number}": one.files for number, one in enumerate([*whole, *wheels])},
    }
    delivered = Files()
    for name, files in fetched.items():
        delivered |= files if edition.is_hosted else carrier(name, files)
    on_demand = {
        path: file
        for path, file in assets.files.items()
        if is_large_media(path, file) and path not in preloaded
    }
    needs = {path: file for path, file in assets.files.items() if path not in on_demand} | delivered
    return Packed(
        program,
        modules,
        assets.path,
        needs,
        on_demand,
        weight({path: file for path, file in needs.items() if path not in runtime.files}),
        carriers=[] if edition.is_hosted else list(delivered),
        archives=[path for folder in (archive, *whole) for path in folder.files],
        wheels=[path for folder in wheels for path in folder.files],
        config=config | {"interpreter": up + runtime.urls["interpreter"]},
    )


def _publish_listed(game: Game, assets: Folder, up: str) -> tuple[dict[str, object], Files]:
    """The configuration, pointed at published copies of the files that it lists, and those."""
    listed, home = Files(), game.manifest.folder.resolve()

    def publish(file: Path | str) -> str:
        if isinstance(file, str):
            return file
        # Numbered, or two files of one name and content would become one entry.
        folder = Folder(f"files-{len(listed)}", {file.name: OnDisk(file)})
        listed.update(folder.files)
        return address_of(f"{up}{folder.path}{file.name}")

    def publish_module(file: Path | str) -> str:
        """One in the game's folder stays among the modules that it may import."""
        if isinstance(file, str) or not file.resolve().is_relative_to(home):
            return publish(file)
        listed.update({p: data for p, data in assets.files.items() if p.endswith((".js", ".mjs"))})
        return address_of(up + assets.path + file.resolve().relative_to(home).as_posix())

    config: dict[str, object] = dict(game.config.settings)
    if game.config.files:
        config["files"] = {publish(file): target for file, target in game.config.files}
    if game.config.js_modules:
        config["js_modules"] = {"main": {publish_module(f): n for f, n in game.config.js_modules}}
    return config, listed

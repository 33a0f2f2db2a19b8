"""How packages are chosen, locked and installed, with stand-ins for both of their sources."""

import json
import os
import shutil

import pytest

from quadrille.site.build import BuildCache, build
from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import sha256, zipped
from quadrille.site.common.paths import BUNDLED
from quadrille.site.config.project import Project
from quadrille.site.config.pyscript_toml import PyScriptConfig
from quadrille.site.output.server import Server
from quadrille.site.packages import distribution
from quadrille.site.packages.resolver import Packages
from quadrille.site.packages.wheels import DistributionPackage
from quadrille.site.runtime.files import load_runtime
from quadrille.site.toolchain.node import node_modules
from tests.support.programs import add_game, write
from tests.support.visitor import result

NATIVE = "cp314-cp314-pyemscripten_2026_0_wasm32"
# The least that Emscripten loads as a shared library: a module with an empty `dylink.0` section.
SHARED_LIBRARY = b"\0asm\1\0\0\0" + b"\0\x0f\x08dylink.0" + b"\1\4\0\0\0\0"
ODD = {
    "odd-1.data/purelib/odd.py": "WORD = 'purelib'",
    "odd.pth": "odd_home\nimport sys; sys.told = 'pth'\n",
    "odd_home/within.py": "WORD = 'folder'",
    "_vendored/other-9.dist-info/METADATA": "Name: other\nVersion: 9",
}


def wheel(name, version, *needs, tag="py3-none-any", files=None):
    info = f"{name}-{version}.dist-info"
    facts = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {one}" for one in needs)]
    texts = (files or {f"{name}.py": f"TAG = '{tag}'"}) | {
        f"{info}/METADATA": "\n".join(["Metadata-Version: 2.1", *facts]),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}",
        f"{info}/RECORD": "",
    }
    return {f"{name}-{version}-{tag}.whl": zipped({n: t.encode() for n, t in texts.items()})}


INDEX = {
    **wheel("picture", "2"),
    **wheel("picture", "3rc1", tag=NATIVE),
    **wheel("early", "1rc1"),
    **wheel("helper", "1"),
    **wheel("helper", "2"),
    **wheel("helper", "3"),
    **wheel("bonus", "1"),
    **wheel("tables", "1", "threads; platform_machine != 'wasm32'"),
    **wheel("charts", "1", "picture", "helper<2; sys_platform == 'emscripten'"),
    **wheel("odd", "1", files=ODD),
}
DISTRIBUTION = {
    **wheel("picture", "1", "helper<3", "bonus; extra == 'all'", tag=NATIVE),
    **wheel("helper", "2", tag=NATIVE),
    "libpaint-1.zip": zipped({"libpaint.so": SHARED_LIBRARY}),
}


@pytest.fixture(autouse=True)
def sources(tmp_path, monkeypatch):
    """Gives the distribution's files, as its host has them."""
    listing = {}
    for file, data in DISTRIBUTION.items():
        name, version = file.removesuffix(".zip").split("-")[:2]
        depends = ["helper", "libpaint"] if name == "picture" else []
        place = "dynlib" if name == "libpaint" else "site"
        listing[name] = DistributionPackage(name, version, file, sha256(data), depends, place)
    monkeypatch.setattr(distribution, "read_listing", lambda _: listing)
    write(tmp_path / "index", INDEX)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    with (server := Server((hosted := dict(DISTRIBUTION)).get, 0)).in_background():
        monkeypatch.setenv(distribution.SETTING, server.url)
        yield hosted


@pytest.fixture
def choose(tmp_path, monkeypatch):
    runtime = load_runtime(node_modules(Project(BUNDLED).cache))

    def chosen(*names):
        """On a machine that has fetched nothing yet."""
        shutil.rmtree(tmp_path / "cache", ignore_errors=True)
        monkeypatch.setenv("QUADRILLE_CACHE", str(tmp_path / "cache"))
        packages = Packages(Project(tmp_path), runtime)
        wheels, lock = packages.resolve(PyScriptConfig(tmp_path, "x", packages=list(names)))
        packages.write_lock([lock], prune=True)
        return " ".join(
            one.file.replace(NATIVE, "native").replace("-py3-none-any", "")[:-4] for one in wheels
        )

    return chosen


@pytest.mark.parametrize(
    ("names", "files"),
    [
        (["Picture"], "helper-2-native libpaint-1 picture-1-native"),
        (["picture[all]"], "bonus-1 helper-2-native libpaint-1 picture-1-native"),
        (["picture>1"], "picture-2"),
        (["picture", "helper>2"], "helper-3 picture-2"),
        (["tables", "gone; os_name == 'nt'"], "tables-1"),
        (["charts"], "charts-1 helper-1 libpaint-1 picture-1-native"),
        (["early>=1rc1"], "early-1rc1"),
    ],
)
@pytest.mark.repeats
def test_the_distribution_comes_first_and_markers_are_pyodides(choose, names, files):
    assert choose(*names) == files


def test_a_pre_release_is_never_chosen_unasked(choose):
    with pytest.raises(BuildError, match=r"(?s)no usable wheel.*pre-release"):
        choose("early")


def test_a_folder_can_stand_for_the_distribution(choose, tmp_path, monkeypatch):
    write(tmp_path / "mon miroir", DISTRIBUTION)
    monkeypatch.setenv(distribution.SETTING, str(tmp_path / "mon miroir"))
    assert choose("helper") == "helper-2-native"


def test_a_file_with_another_hash_is_refused(choose, sources):
    sources[f"helper-2-{NATIVE}.whl"] += b" "
    with pytest.raises(BuildError, match="its hash differs"):
        choose("helper")


def test_an_unreachable_distribution_is_named(choose, sources, capsys):
    choose("helper")
    sources.clear()
    with pytest.raises(BuildError, match="could not be reached"):
        choose("helper")  # as locked
    assert choose("picture") == "picture-2"
    assert "could not be reached" in capsys.readouterr().err
    with pytest.raises(BuildError, match=r"could not be reached.*QUADRILLE_PYODIDE_PACKAGES"):
        choose("libpaint")


def test_the_lock_fetches_its_very_file_when_a_better_one_has_come(choose, tmp_path):
    assert choose("bonus") == "bonus-1"
    write(tmp_path / "index", wheel("bonus", "1", tag=NATIVE) | wheel("bonus", "2"))
    assert choose("bonus") == "bonus-1"
    lock = json.loads((tmp_path / "packages.lock").read_text())["packages"]["bonus"]
    assert lock == {file: f"sha256:{sha256(data)}" for file, data in wheel("bonus", "1").items()}


@pytest.mark.long
def test_shared_libraries_and_unusual_wheels_are_installed(project, visitor, server):
    main = """import odd, os, picture, sys, within
say(odd.WORD, within.WORD, sys.told, picture.TAG, *os.listdir("/usr/lib"))"""
    add_game(project, "x", main, files={"pyscript.toml": 'packages = ["odd", "picture"]'})
    write(project.root, {"quadrille.toml": "bundled = []"})
    server.site = build(project, cache=BuildCache()).files
    result(visitor().play("x")).to_have_text(f"purelib folder pth {NATIVE} libpaint.so")

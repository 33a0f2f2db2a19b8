"""licences.txt, built without the rest of the site."""

import json
import re

import pytest

from quadrille.site.common.errors import BuildError
from quadrille.site.common.paths import BUNDLED
from quadrille.site.config.project import Project
from quadrille.site.pages import licensing
from quadrille.site.toolchain.node import node_modules

GRANT = re.compile(
    r"Permission (is hereby|to use)|Redistribution and|Apache License|Mozilla Public"
)


@pytest.fixture(scope="module")
def installed():
    return node_modules(Project(BUNDLED).cache)


@pytest.fixture(scope="module")
def sections(installed):
    text = licensing.licences(installed, []).decode()
    _, *parts = re.split(r"(?m)^={80}\n(.+)\n={80}\n", text)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.fixture
def only_package(tmp_path, monkeypatch):
    """Make a lock file of one package with the given files, and build its licences."""

    def build(name, files):
        lock = {"packages": {f"node_modules/{name}": {"version": "1.0.0", "license": "MIT"}}}
        (tmp_path / "package-lock.json").write_text(json.dumps(lock), encoding="utf-8")
        (tmp_path / "LICENSE").touch()
        (folder := tmp_path / "node_modules" / name).mkdir(parents=True)
        for file, data in files.items():
            (folder / file).write_bytes(data)
        monkeypatch.setattr(licensing, "BUNDLED", tmp_path)
        return licensing.licences(tmp_path / "node_modules", []).decode()

    return build


def test_every_section_has_the_terms_of_a_licence(sections):
    assert "codedent" in " ".join(sections)
    assert [title for title, text in sections.items() if not GRANT.search(text)] == []


def test_embedded_code_is_credited(sections):
    text = "".join(sections.values())
    credits = (
        "Eric Wendelin", "HACL* Contributors", "MagicStack", "Pierre Curto", "pyodide/hiwire",
        "Anthony Green", "Expat maintainers", "Stefan Krah", "Daan Leijen", "Mark Adler",
        "Julian R Seward", "Meta Platforms", "liblzma", "here is a blessing", "Rich Felker",
        "LLVM Exceptions", "Unicode, Inc.", "Vinay Sajip", "Jim Mussared",
    )  # fmt: skip
    assert [credit for credit in credits if credit not in text] == []


def test_the_texts_were_gathered_for_the_installed_runtime(installed, sections):
    sources = (licensing.OWN_TEXTS / "README.md").read_text(encoding="utf-8")
    for package in ("pyodide", "@pyscript/core"):
        assert json.loads((installed / package / "package.json").read_bytes())["version"] in sources
    python = json.loads((installed / "pyodide/pyodide-lock.json").read_bytes())["info"]["python"]
    assert f"Software that CPython {python.rpartition('.')[0]} incorporates" in sections


def test_every_kept_text_is_used():
    kept = {path.name for path in licensing.OWN_TEXTS.glob("*.txt")}
    assert kept == set(licensing.OWN_COPIES.values())


@pytest.mark.parametrize("files", [{}, {"LICENSE": b"\n"}], ids=["no file", "empty file"])
def test_a_package_without_a_text_stops_the_build(only_package, files):
    with pytest.raises(BuildError, match=r"@some/thing has no licence text.*some-thing\.txt"):
        only_package("@some/thing", files)


def test_a_packages_own_files_are_all_taken_however_they_are_spelt(only_package):
    text = only_package("codedent", {"licence.md": b"the terms", "NOTICE": b"the notice"})
    assert text.endswith("\n\nthe notice\nthe terms")


def test_a_standard_text_says_that_it_is_one_and_names_what_is_embedded(only_package):
    text = only_package("xz-decompress", {}).rpartition("xz-decompress 1.0.0")[2]
    for words in ("ships no licence text", "Tim Perry", "Sanderson", "Lasse Collin", "Igalia"):
        assert words in text

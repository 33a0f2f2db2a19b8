"""Ordinary Python, packages and stock PyScript pages, all in one site."""

import json
import re

import pytest
from playwright.sync_api import expect

from quadrille.site.build import build
from quadrille.site.commands.publish import build_to
from quadrille.site.common.paths import WEB
from quadrille.site.config.editions import PORTABLE
from quadrille.site.config.project import Project
from quadrille.site.packages import index
from tests.support.programs import LOOP, NESTED_RUN, add_game, add_stock, write
from tests.support.visitor import TWO_FRAMES, button, opened, result

PICTURE = (WEB / "icons/icon-192.png").read_bytes()
FILES = """from importlib import resources
from pathlib import Path
import pkgutil
from common.words import WORDS
from quadrille.browser.page import listen, on_click, by_id
import asyncio
def by_attribute(event):
    say("py-click", Path("art/hero.png").stat().st_size, open("art/hero.png", "rb").read(4))
async def later(event):
    event.preventDefault()
    await asyncio.sleep(0.01)
    say("async", event.type)
listen(by_id("link"), "click", later)
if __name__ == "__main__":
    say(
        open("niveau é.txt", encoding="utf-8").read(),
        (Path(__file__).parent / "levels/1.txt").read_text(),
        resources.files(__package__).joinpath("levels", "1.txt").read_text(),
        pkgutil.get_data(__package__, "levels/1.txt"),
        WORDS,
        open("a").read() + open("b").read(),
    )
"""
ERRORS = """import asyncio
from quadrille.browser.page import listen, on_click
async def fail(text):
    raise ValueError(text)
async def handled():
    task = asyncio.create_task(fail("caught"))
    await asyncio.sleep(0.6)
    await asyncio.gather(task, return_exceptions=True)
    say("handled")
tasks = [asyncio.create_task(handled())]
on_click("task", lambda: tasks.append(asyncio.create_task(fail("lost"))))
def with_a_plan():
    listen(picture := js.Image.new(), "error", lambda _: say("fell back"))
    picture.src = "gone" + ".gif"
on_click("plan", with_a_plan)
on_click("leave", lambda: __import__("sys").exit(say(input("Name? "))))
on_click("sound", lambda: js.Audio.new("gone" + ".wav"))
on_click("picture", lambda: setattr(js.Image.new(), "src", "gone" + ".png"))
"""
EXPECTED_ERRORS = r"ValueError: (lost|caught)|gone\.(wav|png|gif)|ZeroDivisionError|loop-code"
LIBRARY = """import argparse, base64, bz2, calendar, compression.zstd, dataclasses
import difflib, enum, gzip
import hashlib, hmac, html.parser, inspect, io, logging, lzma, pickle, pprint, random, re, secrets
import shutil, string, tempfile, textwrap, time, tomllib, traceback, typing, unicodedata, unittest
import shelve, urllib.parse, uuid, warnings
@dataclasses.dataclass
class Point:
    x: "int"
warnings.simplefilter("ignore")
logging.getLogger().debug("quiet")
with tempfile.TemporaryDirectory() as folder:
    shutil.make_archive(folder + "/a", "zip", folder)
try:
    Point(1).y
except AttributeError:
    traceback.format_exc()
argparse.ArgumentParser().format_help(), calendar.month(2026, 12), pprint.pformat(Point(1))
assert pickle.loads(pickle.dumps(Point(1))) == Point(1)
assert all(m.decompress(m.compress(b"a")) == b"a" for m in (bz2, gzip, compression.zstd, lzma))
assert hmac.digest(b"k", b"m", "sha256") != hashlib.sha1(secrets.token_bytes()).digest()
assert re.match(r"\\N{DIGIT ONE}", "1") and random.Random("seed").random() and uuid.uuid4()
with shelve.open("shelf") as shelf:
    shelf["point"] = Point(1)
unittest.TestCase().assertEqual(shelve.open("shelf")["point"], Point(1))
say(typing.get_type_hints(Point), inspect.signature(Point), tomllib.loads("a = 1"))
"""
UNNAMED = """import time
from quadrille.browser.page import on_click
def use_more():
    fractions = getattr(__builtins__, "__imp" + "ort__")("frac" + "tions")
    say(time.strptime("2026", "%Y").tm_year, "é".encode("cp1252"), fractions.Fraction(2, 4))
on_click("more", use_more)
"""
FINDER = """import importlib, pkgutil, sys
from games.finder import levels
names = [module.name for module in pkgutil.iter_modules(levels.__path__)]
say(*names, importlib.import_module(f"{levels.__name__}.{names[-1]}").SIZE)
sys.exit()
"""
LEVELS = {
    "levels/__init__.py": "",
    "levels/draft.py": "def (",
    "levels/hard.py": "from quadrille.durations import *\nSIZE = 9",
    "levels/test_hard.py": "",
}
MPY = """<p id="result"></p><button mpy-click="press">Go</button><script type="mpy">
import js
def press(event):
    js.result.textContent = "pressed"
    1 / 0
</script>"""
LATE = """from quadrille.browser import page
page.listen(js.window, "go", lambda _: page.ready())
say("waiting")
"""


def authors_project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("mes jeux d’été"))
    add_stock(project)
    write(project.root, {
        "pyscript.toml": '[files]\n"one/w.txt" = "a"\n"two/w.txt" = "b"',
        "one/w.txt": "w", "two/w.txt": "w",
        "py/common/__init__.py": "", "py/common/words.txt": "shared",
        "py/common/words.py": "from importlib.resources import files\nimport shouting\n"
        "WORDS = shouting.shout(files('common').joinpath('words.txt').read_text())",
        "py/shouting.py": "import string\nshout = string.capwords",
        "games/micro/index.html": MPY,
    })  # fmt: skip
    add_game(
        project, "ordinary", FILES,
        '<button py-click="by_attribute">Go</button><a id="link" href="nowhere">Link</a>'
        '<a href="#result">Help</a>',
        {"niveau é.txt": "été", "levels/1.txt": "#@#", "art/hero.png": PICTURE},
    )  # fmt: skip
    add_game(project, "endless", LOOP)
    add_game(project, "nested", NESTED_RUN)
    add_game(project, "library", LIBRARY)
    add_game(project, "crash", "raise ZeroDivisionError('one\\n  two\\nthree')")
    add_game(project, "finder", FINDER, files=LEVELS)
    add_game(project, "late", LATE)
    for slug, settings in (("unnamed", ""), ("sparing", "spare_library = false")):
        add_game(project, slug, UNNAMED, '<button id="more">More</button>', {"game.toml": settings})
    add_game(
        project,
        "errors",
        ERRORS,
        "".join(
            f'<button id="{n}">{n}</button>' for n in ("task", "sound", "picture", "plan", "leave")
        ),
    )
    return project


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(authors_project(tmp_path_factory)).files


@pytest.fixture(scope="module")
def with_packages(tmp_path_factory):
    """The same project with two games that install from the real index, and its site."""
    project = authors_project(tmp_path_factory)
    config = project.root / "pyscript.toml"
    config.write_text('packages = ["chess"]\n' + config.read_text())
    add_game(project, "pure", "import chess\nsay(chess.Board().legal_moves.count())")
    add_game(
        project, "compiled",
        "import pydantic_core\nsay(pydantic_core.from_json('[42]')[0])",
        files={"pyscript.toml": 'packages = ["pydantic-core"]'},
    )  # fmt: skip
    return project, build(project).files


def test_files_shared_code_attributes_and_async_handlers(visitor, server):
    page = visitor().play("ordinary")
    result(page).to_have_text("été #@# #@# b'#@#' Shared ww")
    assert not server.times_sent("hero.png")
    page.get_by_role("link", name="Help").click()
    page.evaluate("history.replaceState(null, '', '?page=2' + location.hash)")
    assert page.url == f"{server.url}games/ordinary/?page=2#result"
    page.get_by_role("link", name="Link").click()
    result(page).to_have_text("async click")
    button(page, "Go").click()
    result(page).to_have_text(f"py-click {len(PICTURE)} b'\\x89PNG'")
    assert server.times_sent("hero.png") == 1


def test_a_game_finds_its_own_modules_and_may_exit(visitor):
    result(page := visitor().play("finder")).to_have_text("draft hard 9")
    assert page.is_hidden("#failure")


@pytest.mark.long
def test_programs_that_wait_are_ready_when_they_first_do_unless_they_say_when(visitor, server):
    player = visitor()
    result(player.play("endless")).to_have_text("awaited ran 3")
    result(page := player.play("nested")).to_have_text("looping")
    page.goto(server.url + "games/late/")
    result(page).to_have_text("waiting")
    page.evaluate(TWO_FRAMES)
    assert page.is_visible("#loading")
    page.evaluate("dispatchEvent(new Event('go'))")
    expect(page.locator("#loading")).to_be_hidden()


def test_standard_modules_work_beyond_their_import(visitor):
    result(visitor().play("library")).to_contain_text("{'x': <class 'int'>}")


@pytest.mark.repeats
@pytest.mark.parametrize("slug", ["unnamed", "sparing"])
def test_a_module_that_no_statement_imports_is_fetched_when_python_asks(visitor, server, slug):
    page = visitor().play(slug)
    assert not server.times_sent("spare-library")
    button(page, "More").click()
    result(page).to_have_text(r"2026 b'\xe9' 1/2")
    assert server.times_sent("spare-library") == 1


def test_no_error_is_silent_and_none_is_blamed_on_the_connection(visitor, server):
    page = (player := visitor(expects=EXPECTED_ERRORS)).play("errors")
    result(page).to_have_text("handled")
    expect(page.get_by_text("caught")).to_be_hidden()
    for name, words in (
        ("task", "games/errors/main.py, line 7: ValueError: lost"),
        ("sound", "gone.wav could not be loaded"),
        ("picture", "gone.png could not be loaded"),
    ):
        button(page, name).click()
        page.get_by_text(words).click()
    button(page, "plan").click()
    result(page).to_have_text("fell back")
    page.once("dialog", lambda question: question.accept(question.message + "Ada"))
    button(page, "leave").click()
    result(page).to_have_text("Name? Ada")
    assert not page.get_by_role("button", name="×").count()
    assert page.is_hidden("#failure")

    page.goto(server.url + "games/crash/")
    expect(page.locator("#failure-place")).to_have_text(
        "games/crash/main.py, line 4: ZeroDivisionError: one two three"
    )
    assert "connection" not in page.inner_text("#failure")

    button(opened(player.page, server.url + "games/micro/"), "Go").click()
    result(page).to_have_text("pressed")
    expect(page.get_by_text("games/micro/index.html, line 5: ZeroDivisionError")).to_be_visible()
    server.breaks_off = "loop-code"
    page.goto(server.url + "games/loop/")
    expect(page.get_by_role("alertdialog")).to_contain_text("Check your connection")


@pytest.mark.long
def test_packages_and_stock_pages_work_offline_and_from_disk(visitor, server, with_packages):
    authors, server.site = with_packages

    def check(page, url):
        for slug, text in (("pure", "20"), ("compiled", "42"), ("loop", "hi 5 done")):
            result(opened(page, url.format(slug))).to_have_text(text)

    page = visitor(service_workers="allow").page
    page.goto(server.url)
    expect(page.get_by_role("link", name="Clicks & taps")).to_be_visible()
    expect(page.locator("#offline")).to_be_visible(timeout=45_000)
    server.stop()
    check(page, server.url + "games/{}/")
    build_to(authors.root / "portable", authors, PORTABLE)
    check(
        page := visitor(authors.root.as_uri()).page,
        authors.root.as_uri() + "/portable/games/{}/index.html",
    )
    result(
        opened(page, authors.root.as_uri() + "/portable/games/ordinary/index.html")
    ).to_contain_text("Shared")


@pytest.mark.long
def test_packages_go_only_to_their_users_and_the_lock_needs_no_network(with_packages, monkeypatch):
    authors, site = with_packages
    pages = {path: bytes(data) for path, data in site.items() if "games/" in path}
    users = {path.split("/")[1] for path, data in pages.items() if re.search(rb"\w\.whl", data)}
    assert users == {"pure", "compiled"}
    assert b"chess-" not in site["games/compiled/index.html"]
    assert b"GNU GENERAL PUBLIC" in site["licences.txt"]
    lock = (authors.root / "packages.lock").read_text()
    files = [file for files in json.loads(lock)["packages"].values() for file in files]
    assert [file.split("-")[0] for file in files] == ["chess", "pydantic_core", "typing_extensions"]
    assert "://" not in lock
    monkeypatch.setattr(index, "run", None)
    assert build(authors).files == site

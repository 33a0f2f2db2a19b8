"""A run begins as `python main.py` would, and a part of the desktop comes when it is asked for."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from quadrille.programs import bridge
from quadrille.site.build import build
from quadrille.site.config.project import Project
from quadrille.site.testing.console import Console
from quadrille.site.testing.screenshots import screenshot
from tests.support.editor import EDITOR_NOISE, run
from tests.support.offline import wait_until_kept
from tests.support.programs import write
from tests.support.visitor import CANNOT_BLOCK, NO_CONNECTION, button, ready, until

DICE = """import os, random
print(open("best.txt").read() if os.path.exists("best.txt") else "no best")
while input("> ") != "quit":
    print(len({random.randint(1, 6) for _ in range(99)}), "faces")
"""
LOOK = """import builtins, csv, decimal, fractions, json, logging, math, os, random, string
import sys, time
print(random.randint(1, 1), math.pi, json.dumps([1]), string.ascii_lowercase[:2], len("ab"))
print(hasattr(builtins, "score"), hasattr(random.Random, "x"), os.getenv("X"), "x" in sys.path)
print(sys.getrecursionlimit(), decimal.Decimal(1) / 3, logging.root.handlers, fractions.Fraction(1))
time.sleep(0)
print(csv.list_dialects(), "looked")
"""
SPOIL = """import atexit
atexit.register(open, "best.txt", "w")
random.randint, math.pi, json.dumps, string.ascii_lowercase, time.sleep = (1, 6), 3, None, "", 1
builtins.score, random.Random.x, os.environ["X"], fractions.Fraction.__str__ = 1, 1, "x", None
sys.path.append("x"), sys.setrecursionlimit(99), logging.basicConfig()
decimal.getcontext().prec = 2
builtins.print = builtins.input = sys.stdout = None
"""
CLOSING = """import os, time, turtle
from tkinter import messagebox
print("closed", open("log.txt").read() if os.path.exists("log.txt") else "", end="|")
def save(mark):
    with open("log.txt", "a") as file:
        file.write(mark)
def on_close():
    if messagebox.askokcancel("Quit?"):
        save("h")
        turtle.bye()
turtle.getcanvas().winfo_toplevel().protocol("WM_DELETE_WINDOW", on_close)
turtle.done()
save("d")
"""
RAIN = """import turtle
def fall(size=1):
    turtle.dot(size, "red")
    if size < 60:
        turtle.ontimer(lambda: fall(size + 4), 20)
turtle.hideturtle()
turtle.onscreenclick(print)
fall()
turtle.done()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    files = {"games/dice/main.py": DICE, "games/closing.py": CLOSING, "quadrille.toml": ""}
    files |= {"games/rain.py": RAIN}
    write(root := tmp_path_factory.mktemp("clean"), files)
    return build(Project(root)).files


def test_nothing_outlasts_a_run(visitor, server):
    page = visitor(expects=EDITOR_NOISE).play("dice")
    console = Console(page)
    typed = [name for name in dir(bridge.ConsoleBridge) if name[0] != "_"]
    assert page.evaluate("(names) => names.filter((name) => !program.api[name])", typed) == []
    button(page, "Code").click()
    run(page, LOOK, "looked")
    clean = console.log
    for ending in ("", "while True: pass"):
        run(page, f"{LOOK}print({ending!r}, 'spoilt')\n{SPOIL}{ending}", f"{ending} spoilt")
        run(page, LOOK + "print('again')", "again")
        assert console.log == f"{clean}\nagain"

    assert not server.times_sent("part.bin")
    run(page, "import turtle\nturtle.write('Zoé')\nprint('drawn')\nturtle.done()", "drawn")
    expect(page.locator("#items")).to_have_text("Zoé")
    assert server.times_sent("part.bin") == 2

    cheat = "import atexit, random\nrandom.randint = lambda a, b: 6\n"
    run(page, cheat + "atexit.register(open, 'best.txt', 'w')\ninput('cheat')", "cheat")
    expect(page.locator("#drawing")).to_be_hidden()
    with page.expect_navigation():
        button(page, "Play the original").click()
    for answer in ("roll", "quit"):
        Console(ready(page)).answer(answer)
    assert "6 faces" in console.log
    button(page, "Play again").click()
    expect(page.get_by_role("log")).to_have_text("no best>")


# Each is run twice.
LEAVE_NO_TRACE = {
    "import csv; print(list(csv.DictReader(['a', 'é'])))": "[{'a': 'é'}]",
    "import calendar; print(calendar.firstweekday()); calendar.setfirstweekday(6)": "0",
    "import asyncio; print(asyncio.run(asyncio.sleep(0.01, 'ran')))": "ran",
    "import random, sys; print(random.randint(1, 1)); sys.modules['random'] = 5": "1",
    "import signal; print([type(signal.signal(n, print)).__name__ for n in (15, 63)])": (
        "['Handlers', 'method']"
    ),
    "import gc; gc.collect(); one = type('A', (), {'__del__': lambda _: print('x')})()": "",
    "import tkinter; print(tkinter.Canvas(tkinter.Tk()).create_text(0, 0, text='x'))": "1",
}


@pytest.mark.long
def test_a_run_that_imported_nothing_new_is_freed_before_the_next(visitor):
    page = visitor(expects=EDITOR_NOISE).play("dice")
    button(page, "Code").click()
    code = "import gc; gc.collect(); one = type('A', (), {'__del__': lambda _: print('x')})()"
    for mark in ("first", "second", "third"):
        run(page, f"print({mark!r})\n{code}", mark)
        assert Console(page).log == mark


@pytest.mark.long
def test_a_second_run_does_as_the_first(visitor):
    page = visitor(expects=EDITOR_NOISE).play("dice")
    button(page, "Code").click()
    for number, (code, printed) in enumerate(LEAVE_NO_TRACE.items()):
        for mark in (f"first {number}", f"second {number}"):
            run(page, f"print({mark!r})\n{code}", mark)
            assert Console(page).log == f"{mark}\n{printed}".strip()


@pytest.mark.long
def test_each_part_comes_when_it_is_asked_for_and_then_works_offline(visitor, server):
    uses = {
        "import winsound; winsound.Beep(440, 1)": "#mute",
        "import os; os.system('afplay none.wav')": "#mute",
        "import msvcrt, subprocess; msvcrt.kbhit()": "#keypress-pad",
        "import getpass, tty; tty.setraw(0)": "#keypress-pad",
        "from tkinter import messagebox; messagebox.OK": "[data-not_a_number]",
        "import importlib, replit; importlib.import_module('turtle').dot()": "#items *",
    }
    player = visitor(service_workers="allow", expects=f"{EDITOR_NOISE}|{NO_CONNECTION}|OSError")
    wait_until_kept(page := player.play("dice"))
    button(page, "Code").click()
    run(page, "print('first')", "first")
    server.is_down = True
    run(page, "import winsound", "could not be downloaded")
    server.is_down = False
    for is_offline in (False, True):
        for number, (code, element) in enumerate(uses.items()):
            run(page, f"{code}\nprint('ran', {number})", f"ran {number}")
            expect(page.locator(element).first).to_be_attached()
        if not is_offline:
            kept = "Promise.all(JSON.parse(window['page-data'].text).optional.map((path) => "
            kept += "caches.match('../../' + path))).then((all) => all.every(Boolean))"
            until(page, lambda kept=kept: page.evaluate(kept))
            page.context.new_cdp_session(page).send("Network.clearBrowserCache")
            server.is_down = True
            player.reload()
            if not page.locator("#editor").is_visible():
                button(page, "Code").click()


@pytest.mark.long
@pytest.mark.parametrize("script", [None, CANNOT_BLOCK], ids=["blocking", "older"])
def test_starting_over_and_leaving_close_the_window(visitor, script):
    """Where Python cannot wait, the lines after `done` never run."""
    page, each = (player := visitor(script=script)).play("closing"), "h" if script else "hd"
    expect(log := page.get_by_role("log")).to_have_text("closed |")
    button(page, "Start over").click()
    expect(log).to_have_text(f"closed {each}|")
    player.reload()
    expect(log).to_have_text(f"closed {each * 2}|")
    other = player.play("closing", page=player.context.new_page())
    expect(other.get_by_role("log")).to_have_text(f"closed {each * 3}|")


@pytest.mark.long
def test_a_game_whose_first_frame_is_empty_is_started_for_its_cover(quadrille_browser, server):
    cover = Image.open(io.BytesIO(screenshot(quadrille_browser, f"{server.url}games/rain/", 0)))
    assert cover.convert("RGB").getpixel((400, 300)) == (255, 0, 0)

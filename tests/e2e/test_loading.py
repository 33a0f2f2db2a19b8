"""A page never stays blank or frozen, whatever goes wrong while it loads."""

import re

import pytest
from playwright.sync_api import expect

from quadrille.site.build import build
from quadrille.site.config.project import Project
from quadrille.site.testing.console import Console
from tests.support.programs import add_game, write
from tests.support.visitor import (
    CANNOT_BLOCK,
    NO_CONNECTION,
    PYODIDE,
    button,
    make_a_move,
    ready,
    result,
    until,
)

RUNTIME_FILES = (
    "pyodide.js", "pyodide.asm.js", "wasm.xz", "wasm-end.xz", "first.xz", "later.xz",
    "chaukhana-code",
    "/core.js", "/core-", "/error-", "interpreter.js",
)  # fmt: skip
MISSING_OR_CUT = "status of 404|Unexpected end of input|SyntaxError|dynamically imported|token"


def failure(page):
    return expect(page.get_by_role("alertdialog"))


@pytest.mark.long
def test_the_list_above_is_every_file_that_a_start_needs(visitor, server):
    visitor().play("chaukhana")
    needed = [path for path, _ in server.sent if not path.endswith((".html", ".woff2", ".svg"))]
    assert sorted(part for path in needed for part in RUNTIME_FILES if part in path) == sorted(
        RUNTIME_FILES
    )
    assert len(needed) == len(RUNTIME_FILES)


@pytest.mark.parametrize("part", RUNTIME_FILES)
@pytest.mark.repeats
def test_a_missing_or_cut_file_gives_a_message_and_a_retry_that_works(visitor, server, site, part):
    (path,) = [path for path in site if part in path]
    page = visitor(expects=MISSING_OR_CUT).page
    del server.site[path]
    page.goto(server.url + "games/chaukhana/")
    failure(page).to_contain_text("खेल शुरू नहीं हो पाया")

    # Cut short on the host, so that the browser caches it as whole.
    server.site[path] = site[path][: len(site[path]) // 2]
    page.reload()
    failure(page).to_be_visible()

    server.site[path] = site[path]
    with page.expect_event("load"):
        button(page, "फिर कोशिश करो").click()
    make_a_move(ready(page), "chaukhana")
    failure(page).to_be_hidden()


def test_a_connection_that_breaks_off(visitor, server):
    server.breaks_off = "wasm.xz"
    page = visitor(expects=NO_CONNECTION).page
    page.goto(server.url + "games/cavalgo/")
    failure(page).to_contain_text("Le jeu n’a pas pu démarrer")


def test_progress_is_real_controls_wait_and_a_stall_is_reported_then_forgiven(visitor, server):
    server.holds_back = "wasm.xz"
    player = visitor(stepped=True)
    page = player.page
    page.goto(server.url + "games/cavalgo/")
    expect(page.locator("#loading")).to_contain_text(re.compile(r"Chargement… [3-6]\d%"))
    expect(page.get_by_text("Le parcours du cavalier", exact=True)).to_be_visible()
    assert page.evaluate("document.querySelector('main').inert")
    expect(page.locator("#new-game")).to_have_css("opacity", "0.35")
    until(page, lambda: player.wait(5_000) or page.is_visible("#failure"))
    assert server.times_sent("wasm.xz") == 2
    server.released.set()
    ready(page)
    failure(page).to_be_hidden()
    expect(page.locator("#loading")).to_be_hidden()


def test_a_slow_line_is_not_a_failure(visitor, server):
    server.bits_per_second = 6e6
    player = visitor(stepped=True)
    player.page.goto(server.url + "games/wayfinder/")
    page, seconds = player.page, 0
    progress = "document.querySelector('#loading-bar')?.value ?? 1"
    for _ in range(8):  # the page's clock gains 10 s each time that a little more has come
        shown = page.evaluate(progress)
        until(page, lambda shown=shown: shown == 1 or page.evaluate(progress) > shown)
        if page.evaluate(progress) < 0.8:
            player.wait(10_000)
            seconds += 10
            assert not page.evaluate("document.querySelector('#failure').open")
    server.bits_per_second = None
    ready(page)
    assert (seconds > 30, server.times_sent("wasm.xz")) == (True, 1)


@pytest.mark.parametrize(
    "script",
    [
        "delete window.WebAssembly",
        "delete WebAssembly.Tag",  # Chrome 80 to 94
        "WebAssembly.validate = () => false",  # Chrome 95, which has no reference types
        "CSS.supports = () => false",
    ],
)
def test_an_old_browser_is_told_so_before_any_download(visitor, server, script):
    page = visitor(script=script).page
    page.goto(server.url + "games/wayfinder/")
    failure(page).to_contain_text("This browser is too old")
    assert not server.times_sent("pyodide")


# Counts the modules made from bytes that use `ref.test` (fb 14), an instruction of wasm-gc.
WATCH_FOR_GC = """window.gcModules = 0;
const note = ([bytes]) => {
  if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer)) return;
  const data = new Uint8Array(bytes);
  gcModules += data.some((byte, at) => byte === 0xfb && data[at + 1] === 0x14) ? 1 : 0;
};
const watched = (real) => new Proxy(real, {
  apply: (_, self, values) => (note(values), Reflect.apply(real, self, values)),
  construct: (_, values) => (note(values), new real(...values)),
});
for (const name of ["compile", "instantiate", "Module"])
  WebAssembly[name] = watched(WebAssembly[name]);"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"
AS_IPAD = """Object.defineProperty(Navigator.prototype, "platform", { value: "MacIntel" });
Object.defineProperty(Navigator.prototype, "maxTouchPoints", { value: 5 });"""
DEVICES = {"iPhone": (IPHONE, ""), "iPad": (IPAD, AS_IPAD), "other": (None, "")}


@pytest.fixture(scope="module")
def waiting_games(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("waiting"))
    write(project.root, {"quadrille.toml": "", "games/asks/main.py": "print(input('? ') * 2)"})
    nested = "import asyncio\ndef wait():\n    say(asyncio.run(asyncio.sleep(0, 7)))\nwait()"
    add_game(project, "nested", nested)
    return build(project).files


@pytest.mark.parametrize(
    ("device", "can_suspend"),
    [
        ("iPhone", True),
        ("iPhone", False),
        *(pytest.param(d, c, marks=pytest.mark.long) for d in ("iPad", "other") for c in (1, 0)),
    ],
)
def test_python_waits_wherever_it_can_and_old_ios_gets_no_wasm_gc(
    visitor, server, waiting_games, device, can_suspend
):
    """iOS 18 crashes on wasm-gc. Pyodide 314.0.8 dropped this guard, so mind it when upgrading."""
    server.site, (agent, script) = waiting_games, DEVICES[device]
    script += WATCH_FOR_GC + ("" if can_suspend else CANNOT_BLOCK)
    page = (player := visitor(script=script, user_agent=agent)).page
    page.on("dialog", lambda question: question.accept("ha"))
    console = Console(player.play("asks"))
    if can_suspend:
        console.answer("ha")
    assert console.log == "? ha\nhaha"
    assert (page.evaluate("gcModules") == 0) == (device != "other" and not can_suspend)
    assert page.evaluate("navigator.userAgent && navigator.platform")
    if can_suspend:
        result(player.play("nested")).to_have_text("7")


@pytest.mark.long
def test_a_fatal_error_reaches_the_failure_screen_even_if_it_is_caught(visitor):
    page = visitor(expects="(?s).").play("chaukhana")
    page.evaluate(f"""async () => {{
      const python = await {PYODIDE};
      try {{ python.runPython("import os; os.abort()"); }} catch {{}}
    }}""")
    expect(page.get_by_role("alertdialog")).to_be_visible()


def test_without_javascript(visitor, server):
    page = visitor(java_script_enabled=False).page
    page.goto(server.url + "games/echo/")
    expect(page.get_by_role("alert")).to_be_visible()
    assert "Ce jeu a besoin de JavaScript" in page.get_by_role("alert").inner_text()
    expect(page.get_by_role("link", name="Réessayer")).to_be_visible()
    expect(page.locator("#loading")).to_be_hidden()


def test_an_error_during_play_shows_its_file_and_line_and_loses_nothing(visitor):
    page = visitor(expects='no element with id="moves"').play("chaukhana")
    page.evaluate("document.querySelector('#moves').id = 'renamed'")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowDown")
    failure(page).to_contain_text("खेल में कोई गड़बड़ हो गई")
    assert re.search(
        r'File "games/chaukhana/view.py", line \d+', page.text_content("#failure-cause")
    )
    with page.expect_event("load"):
        button(page, "फिर कोशिश करो").click()
    expect(ready(page).locator("#moves")).not_to_have_text("0")


def test_one_wrong_bit_in_the_runtime_is_noticed(visitor, server, site):
    (path,) = [path for path in site if "wasm-end.xz" in path]
    damaged = bytearray(site[path])
    damaged[len(damaged) // 2] ^= 1
    server.site[path] = bytes(damaged)
    page = visitor().page
    page.goto(server.url + "games/chaukhana/")
    expect(page.locator("#failure-cause")).to_contain_text("wasm-end.xz")


@pytest.mark.parametrize("part", [b"<script>", b"<style>"])
def test_a_page_that_the_host_has_altered_says_so(visitor, server, part):
    path = "games/wayfinder/index.html"
    server.site[path] = server.site[path].replace(part, part + b"\n")
    page = visitor(expects="Content Security Policy").page
    page.goto(server.url + path)
    expect(page.get_by_text("host has altered the page")).to_be_in_viewport()

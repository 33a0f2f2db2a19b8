"""The hub starts Python, and a game takes it over without anybody being able to tell."""

import time

import pytest
from playwright.sync_api import expect

from quadrille.site.build import build
from tests.support.programs import add_game, add_stock
from tests.support.visitor import (
    NO_CONNECTION,
    NOT_FOUND,
    REFUSED_SCRIPT,
    SLUGS,
    TWO_FRAMES,
    centre,
    make_a_move,
    ready,
    run_python,
    until,
)

SEEN = """() => ({
  address: location.href,
  title: document.title,
  language: document.documentElement.lang,
  base: document.baseURI,
  focus: document.activeElement.id || document.activeElement.tagName,
  scroll: scrollY,
  tags: [...document.querySelectorAll("head *, body > :not(noscript)")].map((one) => one.tagName),
  look: ["background", "font", "margin"].map((name) => getComputedStyle(document.body)[name]),
  saves: Object.keys(localStorage).sort(),
  text: document.querySelector("main").innerText.replace(/\\d/g, ""),
})"""
GLOBALS = "str(sorted(vars(__import__('__main__'))))"
INJECT = """document.body.append(
  Object.assign(document.createElement("script"), { text: "document.title = 'injected'" }))"""


def at_hub(player, *, started=True):
    player.page.goto(player.url)
    player.page.evaluate("window.wasHub = true")
    if started:
        player.page.wait_for_selector("script-py", state="attached")
    return player.page


def choose(page, slug):
    """Whether the game took over the hub's page."""
    page.click(f"[data-game={slug}]")
    page.wait_for_url(f"**/games/{slug}/", wait_until="commit")
    return ready(page).evaluate("window.wasHub === true")


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.repeats
def test_a_game_is_just_as_after_an_ordinary_navigation(visitor, slug):
    page = at_hub(visitor(viewport={"width": 360, "height": 400}))
    assert choose(page, slug)
    page.evaluate(TWO_FRAMES)
    handed = page.evaluate(SEEN) | {"globals": run_python(page, GLOBALS)}
    make_a_move(page, slug)
    assert run_python(page, "import sys; sum(m.endswith('.rules') for m in sys.modules)") == 1
    page.evaluate("localStorage.clear()")
    page.goto(page.url)
    ready(page).evaluate(TWO_FRAMES)
    ordinary = page.evaluate(SEEN) | {"globals": run_python(page, GLOBALS)}
    if slug in ("chaukhana", "wayfinder"):  # whose new boards differ in words too
        del handed["text"], ordinary["text"]
    assert handed == ordinary


@pytest.mark.long
def test_the_hub_imports_the_kit_ahead_and_does_without_it(visitor, server):
    has_kit = "'quadrille.browser.session' in __import__('sys').modules"
    page = at_hub(visitor())
    until(page, lambda: run_python(page, has_kit))
    server.site = {path: file for path, file in server.site.items() if "kit.bin" not in path}
    page = at_hub(visitor(expects=NOT_FOUND))
    assert not run_python(page, has_kit)
    assert choose(page, "echo")


@pytest.mark.parametrize("rounds", [1, 2])
@pytest.mark.repeats
def test_back_forward_and_reload(visitor, server, rounds):
    page = at_hub(visitor(viewport={"width": 360, "height": 400}))
    page.evaluate("addEventListener('click', () => { window.leftAt = scrollY }, true)")
    assert choose(page, "wayfinder")
    scroll, entries = page.evaluate("[leftAt, history.length]")
    assert scroll > 0
    make_a_move(page, "wayfinder")
    place = page.text_content("#status")
    for _ in range(rounds):
        page.evaluate("history.back()")
        expect(page.locator("[data-game=wayfinder] .play")).to_have_text("Continue")
        expect(page).to_have_url(server.url)
        page.wait_for_function("(y) => scrollY === y", arg=scroll)
        page.evaluate("history.forward()")
        expect(page.locator("#status")).to_have_text(place)
        page.reload()
        assert ready(page).evaluate("history.length") == entries


def test_the_policy_holds_and_a_double_tap_does_not_reach_the_game(visitor):
    player = visitor(expects=REFUSED_SCRIPT)
    page = at_hub(player)
    page.evaluate("clicks = 0; document.addEventListener('click', () => { clicks++ })")
    (x, y), now = centre(page.locator("[data-game=chaukhana]")), time.time()
    devtools = player.context.new_cdp_session(page)
    for delay, clicks in ((0, 1), (0.3, 1), (0.9, 2)):  # by the events' own clock
        for kind in ("mousePressed", "mouseReleased"):
            tap = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": now + delay}
            devtools.send("Input.dispatchMouseEvent", {"type": kind, **tap})
        assert ready(page).evaluate("clicks") == clicks
    page.evaluate(INJECT)
    assert page.title() == "चौखाना"


@pytest.mark.long
def test_a_tap_in_mid_start_carries_that_start_on(visitor, server):
    server.holds_back = "wasm.xz"
    page = at_hub(visitor(), started=False)
    server.wait_for("wasm.xz")
    page.click("[data-game=cavalgo]")
    expect(page.locator("#loading")).to_contain_text("Chargement")
    server.released.set()
    make_a_move(ready(page), "cavalgo")
    assert page.evaluate("window.wasHub")
    assert server.times_sent("wasm.xz") == 1


@pytest.mark.long
def test_a_click_while_the_host_is_down_does_not_spoil_the_next(visitor, server):
    page = at_hub(visitor(expects=NO_CONNECTION))
    server.is_down = True
    page.click("[data-game=echo]")
    expect(page.locator("#no-connection")).to_be_visible()
    page.click("h1")  # which gives that click up
    server.is_down = False
    assert choose(page, "echo")


@pytest.mark.long
def test_a_hub_that_outlived_a_games_code_opens_the_new_release(project, visitor, server):
    add_game(project, "usual", "say('first')")
    add_game(project, "other")
    server.site = build(project).files
    page = at_hub(visitor())
    main = project.root / "games" / "usual" / "main.py"
    main.write_text(main.read_text().replace("'first'", "'second'"))
    server.site = build(project).files
    assert not choose(page, "usual")
    expect(page.locator("#result")).to_have_text("second")


@pytest.mark.long
def test_a_tap_before_pyscript_has_come_still_gives_it_our_interpreter(visitor, server):
    server.holds_back = "/core-"
    page = at_hub(visitor(), started=False)
    server.wait_for("/core-")
    page.click("[data-game=wayfinder]")
    expect(page.locator("#loading")).to_be_visible()
    server.released.set()
    assert ready(page).evaluate("window.wasHub")


@pytest.mark.long
def test_a_new_tab_a_newer_release_and_a_failed_start_are_ordinary_links(visitor, server):
    player = visitor()
    page = at_hub(player)
    with player.context.expect_page() as opened:
        page.click("[data-game=echo]", modifiers=["ControlOrMeta"])
    opened.value.close()
    assert page.url == server.url
    path = "games/echo/index.html"
    server.site[path] = server.site[path].replace(b'"hash": "', b'"hash": "newer')
    player.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert not choose(page, "echo")

    server.breaks_off, server.sent = "wasm.xz", []
    page = at_hub(visitor(expects=NO_CONNECTION), started=False)
    until(page, lambda: server.times_sent("wasm.xz") == 2)  # both tries
    server.breaks_off = None
    page.click("[data-game=wayfinder]")
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")
    assert not page.evaluate("window.wasHub")


@pytest.mark.long
def test_only_games_with_the_sites_own_configuration_are_offered_it(project, visitor, server):
    add_stock(project)
    (project.root / "quadrille.toml").touch()
    add_game(project, "usual", "import asyncio\nsay(await asyncio.sleep(0, 'waited'))")
    add_game(project, "configured", files={"pyscript.toml": 'greeting = "hi"'})
    add_game(project, "asks", "from pyscript import config")
    server.site = build(project).files
    page = at_hub(visitor())
    assert page.evaluate("Object.keys(JSON.parse(window['page-data'].text).pageHashes)") == [
        "usual"
    ]
    assert choose(page, "usual")
    expect(page.locator("#result")).to_have_text("waited")
    assert not choose(at_hub(visitor()), "configured")


@pytest.mark.long
def test_going_back_seeks_the_icon_inside_the_site(visitor, server):
    """A headless browser fetches no icon, so this reads where it would."""
    page = at_hub(visitor())
    assert choose(page, "wayfinder")
    icon = page.evaluate("""new Promise((resolve) => {
      addEventListener("popstate", () => resolve(document.querySelector("[rel=icon]").href));
      history.back();
    })""")
    assert icon.startswith(server.url + "assets/")

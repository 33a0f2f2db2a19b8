"""Every screen of every game: axe-core, and layout from 320×568 to 2560×1440."""

import pytest
from playwright.sync_api import expect

from games.chaukhana.rules import Game as Chaukhana
from games.echo.run import GameEvent
from tests.support.bots.cavalgo import beside, get_blocked, started
from tests.support.layout import LAYOUT_FAULTS, inspect
from tests.support.playing import near_the_portal, resumed
from tests.support.visitor import (
    FORMAT_1,
    NO_CONNECTION,
    NOT_FOUND,
    SLUGS,
    frames_in_a_second,
    make_a_move,
)


def test_the_checker_sees_faults(visitor):
    page = visitor().page
    page.set_content("""<!doctype html>
      <button style="position:absolute;left:1350px;width:200px">small and outside</button>
      <p>one</p><p style="margin-top:-34px">on another</p>""")
    kinds = {fault.split(":")[0] for fault in page.evaluate(LAYOUT_FAULTS, False)}
    assert kinds == {"scrolls sideways", "outside", "small", "overlap"}


def test_the_hub_the_404_page_and_the_loading_screens(visitor, server):
    page = visitor(expects=NOT_FOUND).page
    for path in ("", "nowhere"):
        page.goto(server.url + path, wait_until="networkidle")
        inspect(page)
    page.close()
    server.holds_back, page = "wasm.xz", visitor(expects=NO_CONNECTION).page  # with nothing kept
    page.goto(server.url + "games/wayfinder/")
    inspect(page)
    expect(page.locator("#loading")).to_be_visible()
    server.holds_back, server.breaks_off = None, "echo-code"
    server.released.set()
    page.goto(server.url + "games/echo/")
    expect(page.get_by_role("alertdialog")).to_be_visible()
    inspect(page)


def test_chaukhana(visitor):
    player = visitor()
    page = player.play("chaukhana", "?seed=1")
    make_a_move(page, "chaukhana")
    page.click("#reset")
    inspect(page, may_scroll=False)
    solved = Chaukhana(1).to_save() | {"tiles": [*range(1, 16), 0], "moves": 150}
    player.play("chaukhana", save=solved)
    expect(page.get_by_role("dialog")).to_be_visible()
    inspect(page, may_scroll=False)


@pytest.mark.long
def test_wayfinder(visitor):
    player = visitor(reduced_motion="reduce")
    page = player.play("wayfinder", "?level=100")
    inspect(page, may_scroll=False)
    page.click("#restart")
    inspect(page, may_scroll=False)
    inspect(player.play("wayfinder", save=near_the_portal(100, steps=0)), may_scroll=False)


@pytest.mark.parametrize("slug", ["cavalgo", "echo"])  # the longest summaries, the widest font
@pytest.mark.long
def test_a_full_list_of_earlier_games(visitor, slug):
    player = visitor(reduced_motion="reduce")
    for number in range(6):
        player.store(slug, FORMAT_1[f"{slug}/:game"], f"game:earlier:{1_798_000_000_000 + number}")
    player.play(slug).click("#shell-earlier-open")
    expect(player.page.locator("#shell-earlier-list button")).to_have_count(6)
    inspect(player.page)


@pytest.mark.long
def test_cavalgo(visitor):
    player = visitor(reduced_motion="reduce")
    inspect(page := player.play("cavalgo"))
    player.play("cavalgo", "?seed=1&level=46").click("#aid")
    inspect(page)
    game, tile = beside("question")
    player.play("cavalgo", save=game.to_save()).click(f'#world [value="{tile}"]:visible')
    inspect(page)
    get_blocked(game := started(1, 10))
    inspect(player.play("cavalgo", save=game.to_save()))


@pytest.mark.long
def test_echo_menu_controls_play_and_pause(visitor):
    page = visitor().play("echo", "?seed=1&level=4")
    inspect(page, may_scroll=False)
    page.click("#open-help")
    inspect(page, may_scroll=False)
    page.click("#close-help")
    page.click("#begin")
    page.evaluate("window.requestAnimationFrame = () => 0; 0")  # the level must outlast the check
    inspect(page, may_scroll=False)
    page.keyboard.press("Escape")
    inspect(page, may_scroll=False)


@pytest.mark.parametrize("ending", [GameEvent.ESCAPED, GameEvent.CAUGHT], ids=["won", "lost"])
@pytest.mark.long
def test_echo_endings_and_resume(visitor, ending):
    player = visitor(stepped=True, has_touch=True)
    page = resumed(player, 3, ending, banked=1_800)
    player.context.clock.resume()
    inspect(page, may_scroll=False)
    if ending is GameEvent.ESCAPED:
        inspect(player.reload(), may_scroll=False)


@pytest.mark.parametrize("slug", SLUGS)
@pytest.mark.repeats
def test_reduced_motion_zoom_and_browser_shortcuts(visitor, slug):
    page = (player := visitor(reduced_motion="reduce", stepped=slug != "echo")).play(
        slug, "?seed=1"
    )
    make_a_move(page, slug)
    assert page.evaluate("document.getAnimations().length") == 0
    assert page.get_attribute("[name=viewport]", "content") == "width=device-width, initial-scale=1"
    if slug != "echo":
        assert frames_in_a_second(player) == 0
    taken = page.evaluate("""["ctrlKey", "altKey", "metaKey"].flatMap((modifier) =>
      ["ArrowLeft", "ArrowRight", "ArrowUp", "s", "d", " "].filter((key) => {
        const details = { key, [modifier]: true, bubbles: true, cancelable: true };
        return !document.body.dispatchEvent(new KeyboardEvent("keydown", details));
      }))""")
    assert taken == []

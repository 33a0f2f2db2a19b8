import re
import shutil
from math import dist

import pytest
from playwright.sync_api import expect

from games.wayfinder.layout import deal
from games.wayfinder.rules import Game
from games.wayfinder.themes import THEMES
from quadrille.grid import route
from quadrille.maze import START
from quadrille.seeds import next_seed
from quadrille.site.build import build
from quadrille.site.common.paths import BUNDLED
from tests.support.bots.walks import KEYS, directions
from tests.support.playing import STRAIGHT, near_the_portal
from tests.support.running_game import shares
from tests.support.visitor import button, centre, frames_in_a_second, pixels, status

SLIDES_AFTER = """(key) => {
  if (key) dispatchEvent(new KeyboardEvent("keydown", { key }));
  else document.querySelector("#restart").click();
  return document.querySelector("#world").getAnimations().length;
}"""


def walk(page, seed, start, goal):
    for direction in directions(start, goal, deal(seed).floor):
        page.keyboard.press(KEYS[direction])


def shows(page, theme):
    colours = {colour for _, colour in pixels(page.locator("main")).getcolors(10**6)}
    return {tuple(bytes.fromhex(c[1:])) for c in (theme.wall, theme.floor, theme.path)} <= colours


def test_keys_walk_to_the_key_and_through_the_portal_into_a_new_theme(visitor):
    player, layout = visitor(stepped=True), deal(1)
    page = player.play("wayfinder", "?seed=1&level=10")
    assert re.fullmatch(r"Row 1, column 1\. Open: (right|down)\.", status(page))
    for text in ("WAYFINDER 100", "Level: 10 / 100", "Keys Collected: 0/1", "Level 10 • Forest"):
        expect(page.get_by_text(text, exact=True)).to_be_visible()
    player.wait(50)
    assert shows(page, THEMES[0])
    walk(page, 1, START, layout.key)
    expect(page.locator("#banner")).to_have_text("Golden Key found!")
    expect(player.reload().get_by_text("Keys Collected: 1/1")).to_be_visible()
    walk(page, 1, layout.key, layout.portal)
    expect(page.locator("#banner")).to_have_text("Level 11 • Desert")
    expect(page.get_by_text("Keys Collected: 0/1")).to_be_visible()
    player.wait(20)
    assert shows(page, THEMES[1])
    assert player.saved("wayfinder", "game:link:1:10")["seed"] == next_seed(1)
    # A step slides, but nothing slides across the map to a new start.
    step_key = KEYS[Game(next_seed(1)).exits[0]]
    assert page.evaluate(SLIDES_AFTER, step_key) == 1
    assert page.evaluate(SLIDES_AFTER, None) == 0


@shares("wayfinder")
def test_at_rest_no_frame_is_asked_for_while_the_key_turns_and_the_portal_glows(resume):
    layout = deal(1)
    *_, before, beside, _ = route(START, layout.key, layout.floor)
    player, page = resume(Game(1).to_save() | {"row": before[0], "column": before[1]})
    key, hero = page.locator("#key"), page.locator("#hero")
    walk(page, 1, before, beside)
    assert frames_in_a_second(player) == 0
    page.locator("#world").evaluate("(world) => world.getAnimations()[0]?.finish()")
    assert dist(centre(key), centre(hero)) == pytest.approx(64, abs=1)  # one tile, mid-hop or not
    (x, y), moving = centre(key), "document.getAnimations().map(({ effect }) => effect.target.id)"
    around = {"x": x - 32, "y": y - 32, "width": 64, "height": 64}
    first = page.screenshot(clip=around)
    assert any(page.screenshot(clip=around) != first for _ in range(5))
    assert {"portal", "key"} <= set(page.evaluate(moving))
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(moving) == []
    walk(page, 1, beside, layout.key)
    expect(key).to_be_hidden()
    assert page.evaluate("asked") == 0


@shares("wayfinder", "phone")
def test_the_pad_finishes_level_100_and_play_again_starts_over(resume):
    save, layout = near_the_portal(100), deal(1)
    _, page = resume(save)
    for direction in directions((save["row"], save["column"]), layout.portal, layout.floor):
        page.touchscreen.tap(*centre(button(page, KEYS[direction].removeprefix("Arrow"))))
    expect(page.get_by_role("dialog")).to_have_text(
        "You found all 100 paths! The Golden Key has opened every portal. Play Again",
        use_inner_text=True,
    )
    expect(button(page, "Play Again")).to_be_focused()
    there = status(page)
    for key in KEYS.values():
        page.keyboard.press(key)
    assert status(page) == there
    button(page, "Play Again").tap()
    expect(page.get_by_text("Level: 1 / 100")).to_be_visible()
    expect(page.get_by_role("dialog")).to_be_hidden()


@shares("wayfinder")
def test_restart_can_be_undone_even_after_a_second_restart(resume):
    player, page = resume(save := near_the_portal(37))
    button(page, "Restart").dblclick()
    expect(page.get_by_text("Level: 1 / 100")).to_be_visible()
    button(page, "Undo").click()
    assert player.saved("wayfinder") == save


@shares("wayfinder", "phone")
def test_holding_walks_on_and_nothing_stays_held(resume):
    player, page = resume(Game(STRAIGHT).to_save())
    page.keyboard.down("ArrowRight")
    player.wait(400)
    page.evaluate("dispatchEvent(new Event('blur'))")
    player.wait(1_000)
    assert status(page).startswith("Row 1, column 4.")
    player.touch("Start", centre(button(page, "Right")))
    player.wait(400)
    player.touch("Cancel")
    player.wait(1_000)
    assert status(page).startswith("Row 1, column 7.")
    player.touch("Start", centre(button(page, "Right")))
    player.touch("Move", centre(button(page, "Left")))  # a thumb slides across the pad
    expect(button(page, "Left")).to_have_class("held")
    player.wait(300)
    player.touch("End")
    assert status(page).startswith("Row 1, column 6.")
    button(page, "Left").press("Enter")
    assert status(page).startswith("Row 1, column 5.")


@pytest.mark.long
def test_play_again_under_a_link_outlasts_a_reload_and_stores_nothing(visitor):
    player = visitor()
    player.store("wayfinder", near_the_portal(100, steps=0), "game:link:1:100")
    button(
        player.play("wayfinder", "?seed=1&level=100#continue=game:link:1:100"), "Play Again"
    ).click()
    expect(player.reload().locator("#level")).to_have_text("1")
    assert player.storage() == {}
    expect(player.play("wayfinder", "?seed=1&level=100").locator("#level")).to_have_text("100")


@pytest.mark.long
def test_the_page_follows_a_longer_table(visitor, server, project):
    shutil.copytree(BUNDLED / "games/wayfinder", folder := project.root / "games/wayfinder")
    change = "import quadrille.levels\nquadrille.levels.WAYFINDER_LEVELS = 110\n"
    (folder / "main.py").write_bytes(change.encode() + (folder / "main.py").read_bytes())
    server.site, player = build(project).files, visitor()
    page = player.play("wayfinder", save=near_the_portal(100, steps=0))
    expect(page.get_by_text("Level: 101 / 110")).to_be_visible()
    player.follow("wayfinder", near_the_portal(110, steps=0))
    expect(page.get_by_role("dialog")).to_contain_text("You found all 110 paths!")

"""The game that `new --real-time` writes, and so the kit's parts for action games."""

import json

import pytest
from playwright.sync_api import expect

from quadrille.saves.format import encode
from quadrille.scores import HighScores
from quadrille.site.build import build
from quadrille.site.commands.new import create_game
from quadrille.site.config.editions import EXPORT
from quadrille.site.config.project import Project
from tests.support.layout import inspect
from tests.support.visitor import PHONE, button, pixels, ready, resize

GLASS = (0xF0, 0x80, 0x3C)
GAMEPAD = """window.pad = { connected: true, mapping: "standard", axes: [0, 0],
  buttons: Array.from({ length: 16 }, () => ({ pressed: false })) };
navigator.getGamepads = () => [pad];"""
SHARPNESS = "(canvas) => [canvas.width, Math.round(canvas.clientWidth * devicePixelRatio)]"
RESET = """(canvas) => {
  canvas.getContext("2d").reset();
  canvas.dispatchEvent(new Event("contextrestored"));
}"""


def lantern_x(page):
    """In the game's units, from the pixels on the screen."""
    box = page.locator("#sky").bounding_box()
    row = box | {"y": box["y"] + box["height"] * 480 / 540, "height": 1}
    picture = pixels(page, clip=row)
    lit = [x for x in range(picture.width) if picture.getpixel((x, 0)) == GLASS]
    return (lit[0] + lit[-1]) / 2 * 360 / picture.width


def test_it_plays_by_keys_touch_and_gamepad_on_a_sharp_canvas(visitor, with_starter):
    player = visitor(stepped=True, script=GAMEPAD, device_scale_factor=3, **PHONE)
    page = player.play("sparks")
    sky = page.locator("#sky")

    def press(number, ms=50):
        for is_down, wait in ((True, ms), (False, 50)):
            page.evaluate(f"pad.buttons[{number}].pressed = {str(is_down).lower()}")
            player.wait(wait)

    press(0)
    press(14, 200)
    assert lantern_x(page) == pytest.approx(180 - 84, abs=9)
    page.keyboard.down("ArrowRight")
    player.wait(700)
    page.keyboard.up("ArrowRight")
    assert lantern_x(page) == pytest.approx(336, abs=2)
    box = sky.bounding_box()
    player.touch("Start", (box["x"] + box["width"] / 2, 300))
    player.touch("Move", (box["x"] + box["width"] / 4, 300))
    player.touch("End")
    player.wait(700)
    assert lantern_x(page) == pytest.approx(90, abs=2)

    press(9)
    expect(button(page, "Resume")).to_be_focused()
    button(page, "Mute").tap()
    page.evaluate("document.getElementById('panel').style.opacity = 0")
    for size in ((360, 640), (700, 340), (800, 1000)):
        resize(page, size)
        sky.evaluate(RESET)
        player.wait(10)
        assert len(set(sky.evaluate(SHARPNESS))) == 1
        assert lantern_x(page) == pytest.approx(90, abs=2)

    button(player.reload(), "Resume").tap()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")
    assert lantern_x(page) == pytest.approx(90, abs=2)
    page.evaluate("dispatchEvent(new Event('blur'))")
    expect(button(page, "Resume")).to_be_visible()


@pytest.mark.long
def test_an_export_shows_restored_scores_without_a_reload(visitor, server, project):
    create_game(project, "sparks", real_time=True)
    server.site = build(Project(project.root, only="sparks"), EXPORT).files
    (page := visitor().page).goto(server.url + "index.html")
    button(ready(page), "Earlier games").click()
    for score, table in ((3, ["3"]), (8, ["8", "3"])):  # into an empty slot, then a taken one
        games = {"sparks": {"scores": encode(HighScores.of(score).to_save(), 1)}}
        backup = json.dumps({"kind": "quadrille-backup", "format": 1, "games": games}).encode()
        with page.expect_file_chooser() as chooser:
            button(page, "Restore progress").click()
        chooser.value.set_files(
            {"name": "b.json", "mimeType": "application/json", "buffer": backup}
        )
        expect(page.locator("#scores li")).to_have_text(table)
    page.keyboard.press("Escape")
    expect(page.locator("#scores")).to_be_visible()


@pytest.mark.long
def test_its_screens_are_accessible(visitor, with_starter):
    inspect(visitor(**PHONE).play("sparks"))


@pytest.mark.long
def test_escape_resumes_and_a_sideways_phone_is_told_everything(visitor, with_starter):
    player = visitor(stepped=True, **PHONE)
    player.store("sparks", {"scores": [90, 80, 70, 60, 50], "names": [""] * 5}, "scores")
    button(page := player.play("sparks", "?seed=1"), "Play").click()
    player.wait(100)
    for is_paused in (True, False, True):
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_be_visible(visible=is_paused)
    for size in ((568, 320), (844, 390)):
        resize(page, size)
        for text in ("Keep out of the rain", "sets no high score", "Resume"):
            expect(page.get_by_role("dialog").get_by_text(text)).to_be_in_viewport(ratio=0.99)
    expect(player.play("sparks").get_by_text("sets no high score")).to_be_hidden()

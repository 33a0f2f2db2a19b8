"""Nothing that play needs is ever out of sight: under a message, zoomed, or in forced colours."""

import pytest
from PIL import ImageStat
from playwright.sync_api import expect

from games.echo.rules import Game as Echo
from games.wayfinder.rules import Game as Wayfinder
from quadrille.site.common.paths import BUNDLED
from quadrille.site.config.game_toml import site_phrases
from tests.support.bots.cavalgo import started
from tests.support.layout import LAYOUT_FAULTS, SIZES
from tests.support.playing import place
from tests.support.running_game import shares
from tests.support.visitor import PHONE, SLUGS, button, make_a_move, pixels, resize

GAMES = pytest.mark.parametrize("slug", [*SLUGS, "lanterns"])
SCHEMES = pytest.mark.parametrize("scheme", ["light", "dark"])
PHONES = ((390, 664), (412, 915), (667, 375))
SMALL_SIZES = SIZES[:4]
ZOOMED = (320, 220)
PLAY = {
    "cavalgo": ".stats, .top-bar, #frame, #hint",
    "echo": ".hud, #field",
    "chaukhana": ".stats, #board",
    "wayfinder": ".panel",
    "lanterns": "#board, footer",
}
NOTICES = (
    "link_copied",
    "copy_link",
    "bad_link",
    "unreadable_save",
    "newer_save",
    "cannot_save",
    "saved_elsewhere",
)
LONGEST_TOAST = "Félicitations, Grand Maître ! Tu as terminé les 46 niveaux."
COVERED = (BUNDLED / "tests/support/covered.js").read_text("utf-8")
LARGER_TEXT = (BUNDLED / "tests/support/larger_text.js").read_text("utf-8")
UNREACHABLE = (BUNDLED / "tests/support/unreachable.js").read_text("utf-8")


def with_every_tool(player, slug):
    """A linked game in play, with an earlier game, and with the mark for failed saves."""
    page = player.play(slug, "?seed=1&level=46" if slug == "cavalgo" else "?seed=1")
    make_a_move(page, slug)
    page.evaluate("""window.requestAnimationFrame = () => 0;
      for (const id of ["shell-earlier-open", "shell-unsaved"])
        document.getElementById(id).hidden = false""")
    if slug == "cavalgo":
        page.click("#aid")
    return page


def messages_of(page, slug):
    say = site_phrases(page.get_attribute("html", "lang"))
    say["copy_link"] += (
        " https://someone.github.io/quadrille/games/wayfinder/?seed=4294967295&level=100"
    )
    own = {
        "cavalgo": [("toast", LONGEST_TOAST)],
        "wayfinder": [("banner", "Level 100 • Citadel")],
    }
    return [("undo", ""), *(("notice", say[name]) for name in NOTICES), *own.get(slug, [])]


def set_default_font(page, pixels):
    """The browser's own setting, which media queries follow too."""
    sizes = {"standard": pixels, "fixed": round(pixels * 13 / 16)}
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": sizes})


@GAMES
@pytest.mark.long
def test_every_screen_size_with_every_tool_message_scroll_and_text_size(
    visitor, with_starter, slug
):
    page, faults = with_every_tool(visitor(reduced_motion="reduce"), slug), {}
    covers = [PLAY[slug], messages_of(page, slug)]
    for font in (16, 32):
        set_default_font(page, font)
        for size in (*SIZES, *PHONES, *([ZOOMED] if font == 16 else [])):
            resize(page, size)
            is_cramped = size == ZOOMED or font > 16
            found = page.evaluate(LAYOUT_FAULTS, True) + page.evaluate(
                COVERED, [*covers, is_cramped]
            )
            faults[size, font] = found + page.evaluate(UNREACHABLE)
            if font == 16 and size != ZOOMED:
                page.evaluate("scrollTo(0, 0)")
                page.evaluate(LARGER_TEXT, True)
                found = page.evaluate(LAYOUT_FAULTS, True)
                faults[size, "all text doubled"] = found + page.evaluate(UNREACHABLE)
                page.evaluate(LARGER_TEXT, False)
            page.evaluate("scrollTo(0, 0)")
    set_default_font(page, 16)
    page.click("#shell-earlier-open")
    for size in SMALL_SIZES:
        resize(page, size)
        faults[size, "in a dialog"] = page.evaluate(COVERED, [PLAY[slug], covers[1][:3]])
    if lines := [f"{state}: {found}" for state, found in faults.items() if found]:
        pytest.fail("\n".join(lines))


@pytest.mark.long
def test_the_checks_above_see_a_message_on_the_board(visitor):
    page = visitor(**PHONE).play("chaukhana")
    page.evaluate(
        "document.querySelector('#notices').style.cssText = 'position:fixed;inset:300px 0'"
    )
    assert "undo: covers board" in page.evaluate(COVERED, [PLAY["chaukhana"], [("undo", "")]])
    page.evaluate("document.querySelector('#notices').dataset.newest = 'undo'")
    assert page.evaluate(UNREACHABLE)


@shares("cavalgo", "phone")
def test_on_a_phone_cavalgos_board_and_controls_need_no_scrolling(resume):
    player, page = resume((BUNDLED / "tests/fixtures/cavalgo-deep-dead-end.json").read_text())
    player.wait(100)
    for size in ((360, 640), (640, 360), (320, 568), (568, 320), (390, 664), (844, 390)):
        resize(page, size)
        for part in ("#viewport", "#controls", "#go-back", ".stats", ".tools"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("scrollY") == 0


def test_chaukhana_never_scrolls_on_a_small_phone(visitor):
    page = with_every_tool(visitor(**PHONE), "chaukhana")
    for size in ((320, 480), (667, 280)):
        resize(page, size)
        assert page.evaluate("document.documentElement.scrollHeight") == size[1]
        assert page.locator(place(0)).bounding_box()["width"] >= 44


def contrast(locator):
    picture = pixels(locator).convert("L")
    darkest, lightest = picture.crop((8, 8, picture.width - 8, picture.height - 8)).getextrema()
    return lightest - darkest


@SCHEMES
@shares("wayfinder", "phone")
def test_wayfinders_arrows_show_in_forced_colours(resume, scheme):
    _, page = resume(Wayfinder(1).to_save())
    page.emulate_media(forced_colors="active", color_scheme=scheme)
    assert contrast(button(page, "Up")) > 150


@SCHEMES
@shares("echo", "phone")
def test_echos_arrows_show_in_forced_colours_and_its_field_stays_dark(resume, scheme):
    player, page = resume(Echo(1).to_save())
    page.emulate_media(forced_colors="active", color_scheme=scheme)
    page.tap("#begin")
    player.wait(50)
    assert contrast(button(page, "Haut")) > 150
    assert ImageStat.Stat(pixels(page.locator("#field")).convert("L")).mean[0] < 10


@SCHEMES
@shares("cavalgo", "phone")
def test_cavalgos_switch_shows_in_forced_colours(resume, scheme):
    _, page = resume(started(1).to_save())
    page.emulate_media(forced_colors="active", color_scheme=scheme)
    off = pixels(switch := page.locator("#aid"))
    switch.evaluate("(button) => button.click()")
    assert pixels(switch) != off


@shares("echo", "phone")
def test_echos_text_follows_the_readers_size_and_its_accented_capitals_are_tall(resume):
    _, page = resume(Echo(1).to_save())
    smallest = """Math.min(...[...document.querySelectorAll("main :is(p, dt, dd, li, button)")]
      .map((element) => parseFloat(getComputedStyle(element).fontSize)))"""
    assert page.evaluate(smallest) == 12
    rise = """async (letter) => {
      const pen = document.createElement("canvas").getContext("2d");
      pen.font = `80px ${getComputedStyle(document.body).fontFamily}`;
      await document.fonts.load(pen.font, letter);
      return pen.measureText(letter).actualBoundingBoxAscent;
    }"""
    for accented, plain in ("ÉE", "ÔO"):
        assert page.evaluate(rise, accented) >= page.evaluate(rise, plain) + 20
    page.evaluate("document.documentElement.style.fontSize = '24px'")
    assert page.evaluate(smallest) == 18
    assert page.evaluate(UNREACHABLE) == []
    page.evaluate("document.documentElement.style.fontSize = ''")
    assert "round(" not in page.text_content("style")

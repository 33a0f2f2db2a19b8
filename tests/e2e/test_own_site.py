"""A site of one's own: its name and words, its exports, its media, and the test kit."""

import io
import json
import re
import subprocess
import sys
from zipfile import ZipFile

import pytest
from PIL import Image
from playwright.sync_api import expect

from quadrille.site.build import build
from quadrille.site.commands import publish
from quadrille.site.commands.new import create_game
from quadrille.site.commands.publish import build_to
from quadrille.site.common.files import read_folder
from quadrille.site.common.paths import BUNDLED
from quadrille.site.config.project import Project
from tests.support.pages_server import PagesServer
from tests.support.programs import add_game, wav, write
from tests.support.visitor import NEVER_IDLE, NOT_FOUND, button, make_a_move, ready

NAME = "Été <b>& Cie"
SETTINGS = f"""name = "{NAME}"
language = "fr"
icon = "logo.png"
id = "0123456789abcdef"
[phrases]
play = "Allons-y"
"""
MEDIA = """
from quadrille.browser.canvas import new_canvas
from quadrille.browser.media import Sound, picture
from quadrille.browser.page import on_click
_, pen = new_canvas(1, 1)
pen.drawImage(picture("art/red dot.png"), 0, 0)
on_click("result", Sound("a#1 100%.wav").play)
say(picture("art/red dot.png").naturalWidth, picture("c#4.svg").naturalWidth, open("w.txt").read())
"""
HEAR = """const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () {
  document.title = `heard ${this.buffer.duration}`;
  start.call(this);
};"""


def png(side):
    Image.new("RGB", (side, side), "red").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("own site"))
    write(project.root, {"quadrille.toml": SETTINGS, "logo.png": png(512)})
    create_game(project, "lanterns")
    files = {
        "art/red dot.png": png(7),
        "c#4.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
        "a#1 100%.wav": wav(),
        "b#2.txt": "listed",
        "pyscript.toml": '[files]\n"b#2.txt" = "w.txt"',
        "secrets.env": "HUSH",
    }
    add_game(project, "media", MEDIA, files=files)
    return project


@pytest.fixture(scope="module")
def site(own):
    build_to(own.root / "dist", own)
    return read_folder(own.root / "dist")


def unzipped(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Itch(PagesServer):
    """Answers a folder's address with 403."""

    def respond(self, request, status, path, body):
        if request.path.partition("?")[0].endswith("/"):
            status, body = 403, b"Forbidden"
        super().respond(request, status, path, body)


@pytest.fixture
def itch(visitor, server):
    """Gives the function that uploads a zip to a new path, and shows it in another site's frame."""
    with (host := Itch({}, "/html/")).in_background():
        # Chromium logs an error for what it denies a frame: autofocus, and the clipboard.
        player = visitor(host.url, service_workers="allow", expects="autofocus|[Cc]lipboard")
        player.context.remove_listener("request", player._check_origin)

        def upload(file):
            folder = len(host.site)
            host.site |= {f"{folder}/{n}": data for n, data in unzipped(file.read_bytes()).items()}
            frame = f'<iframe src="{host.url}{folder}/index.html" width=900 height=700></iframe>'
            server.site["frame.html"] = frame.encode()
            player.page.goto(f"{server.url}frame.html?{folder}")
            return player.page.frames[1]

        yield upload


def test_the_name_icon_and_language_reach_every_page_and_ours_none(visitor, server, site):
    page = visitor(expects=NOT_FOUND, script=NEVER_IDLE).page
    page.goto(server.url)
    expect(page).to_have_title(NAME)
    expect(page.get_by_role("heading", level=1)).to_have_text(NAME)
    assert page.evaluate("document.querySelector('h1 img').naturalWidth") == 512
    assert page.locator(".play").all_inner_texts() == ["Allons-y"] * 2
    button(page, "Exporter la progression").click()
    expect(page.locator("#backup-message")).to_contain_text("pas encore de progression")
    page.goto(server.url + "nowhere")
    expect(page).to_have_title(f"Page introuvable · {NAME}")
    manifest = json.loads(site["manifest.json"])
    assert (manifest["name"], manifest["icons"][0]["sizes"]) == (NAME, "512x512")
    assert "ete-b-cie/index.html" in unzipped(site["ete-b-cie-portable.zip"])
    assert [p for p in site if p.endswith(".html") and b"Quadrille" in site[p]] == []
    assert [path for path in site if "secrets" in path] == []


def test_a_hindi_sites_404_page_carries_its_font(project, visitor, server):
    add_game(project, "one")
    (project.root / "quadrille.toml").write_text('language = "hi"')
    server.site = build(project).files
    page = visitor(expects=NOT_FOUND).page
    page.goto(server.url + "no/where")
    statuses = "document.fonts.ready.then((fonts) => [...fonts].map((font) => font.status))"
    assert page.evaluate(statuses) == ["loaded"]


@pytest.mark.long
def test_pictures_and_sounds_are_there_at_the_first_frame_offline_and_from_disk(
    visitor, server, site, tmp_path
):
    def check(page):
        assert ready(page).inner_text("#result") == "7 9 listed"
        page.click("#result")
        expect(page).to_have_title("heard 0.5")

    player = visitor(script=HEAR, service_workers="allow")
    check(page := player.play("media"))
    page.goto(server.url)
    expect(page.locator("#offline")).to_be_visible(timeout=45_000)
    server.stop()
    player.context.new_cdp_session(page).send("Network.clearBrowserCache")
    check(player.play("media"))

    write(tmp_path, unzipped(site["ete-b-cie-portable.zip"]))
    page = visitor(tmp_path.as_uri(), script=HEAR).page
    page.goto((tmp_path / "ete-b-cie/games/media/index.html").as_uri())
    check(page)


def test_a_picture_that_does_not_arrive_is_named(visitor, server):
    del server.site[next(path for path in server.site if "red dot" in path)]
    with pytest.raises(AssertionError, match=r"art/red dot\.png: it could not be loaded"):
        visitor(expects=f"{NOT_FOUND}|red.*dot.png could not be loaded").play("media")


@pytest.mark.long
def test_an_export_plays_in_a_frame_and_keeps_its_saves_over_uploads(own, itch):
    game = ready(itch(publish.export(Project(own.root, only="lanterns"))))
    assert game.locator("a:visible, #share:visible").count() == 0
    make_a_move(game, "lanterns")
    assert game.evaluate("Object.keys(localStorage)") == [
        "quadrille:@0123456789abcdef/games/lanterns/:game"
    ]
    hub = itch(publish.export(own))
    expect(hub.locator("[data-game=lanterns] .play")).to_have_text("Continuer")
    hub.click("[data-game=lanterns]")
    assert ready(hub).inner_text("#moves") == "1"
    hub.get_by_role("link", name="All games").click()
    expect(hub.get_by_role("heading", level=1)).to_have_text(NAME)
    assert (
        ready(itch(publish.export(Project(own.root, only="media")))).inner_text("#result")
        == "7 9 listed"
    )


@pytest.mark.long
def test_a_game_exported_alone_is_backed_up_and_restored_from_earlier_games(own, itch):
    game = ready(itch(publish.export(Project(own.root, only="lanterns"))))
    make_a_move(game, "lanterns")
    button(game, "Earlier games").click()
    with game.page.expect_download() as download:
        button(game, "Back up progress").click()
    game.evaluate("localStorage.clear()")

    game = ready(itch(publish.export(Project(own.root, only="lanterns"))))
    button(game, "Earlier games").click()
    with game.page.expect_file_chooser() as chooser:
        button(game, "Restore progress").click()
    chooser.value.set_files(download.value.path())
    expect(game.locator("#shell-backup-message")).to_contain_text("Restored: Lanterns")
    expect(game.locator("#moves")).to_have_text("1")

    hub = itch(publish.export(own))
    hub.evaluate("localStorage.clear()")
    hub.set_input_files("#backup-file", download.value.path())
    expect(hub.locator("[data-game=lanterns] .play")).to_have_text("Continuer")


def test_an_export_shares_the_published_address_and_a_build_ends_with_sizes(
    own, itch, monkeypatch, capsys
):
    monkeypatch.setenv("QUADRILLE_SITE_URL", "https://example.org/jeux/")
    game = ready(itch(publish.export(Project(own.root, only="lanterns"))))
    assert re.search(r"lanterns +0\.\d\d MB, or \d\.\d\d MB with .*\n$", capsys.readouterr().out)
    button(game, "Share this board").click()  # a frame is denied the clipboard
    expect(game.locator("#notice")).to_contain_text(
        "https://example.org/jeux/games/lanterns/?seed="
    )


@pytest.mark.long
def test_the_kit_fails_each_game_that_is_wrong_and_only_those(project):
    write(project.root, {"quadrille.toml": ""})
    for slug in ("sound", "crashes", "unbuilt"):
        create_game(project, slug)
    late = "def test_late(open_game):\n    open_game('late').click('button#slip')"
    slip = "from quadrille.browser.page import on_click\non_click('slip', lambda: {}['slipped'])"
    add_game(project, "late", slip, '<button id="slip">Slip</button>', {"test_late.py": late})
    write(project.root / "games", {"crashes/main.py": "1 / 0", "unbuilt/main.py": "def ("})
    write(project.root, {"py/common.py": "", "games/sound/test_common.py": "import common"})
    start = f"import sys; sys.path.append({str(BUNDLED / 'py')!r}); "
    start += "import pytest; pytest.main(['-p', 'quadrille.site.pytest_plugin', '-ra'])"
    said = subprocess.run(
        [sys.executable, "-c", start], cwd=project.root, capture_output=True, encoding="utf-8"
    ).stdout
    assert re.findall(r"^(?:FAILED|ERROR) games.(\w+)", said, re.M) == [
        "crashes",
        "late",
        "unbuilt",
    ]
    for cause in (
        "ZeroDivisionError",
        "KeyError: 'slipped'",
        "unbuilt/main.py, line 1",
        "10 passed",
    ):
        assert cause in said

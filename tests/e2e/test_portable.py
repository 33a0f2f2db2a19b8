import zipfile

import pytest
from playwright.sync_api import expect

from quadrille.site.common.paths import BUNDLED
from tests.support.visitor import (
    NEVER_IDLE,
    NO_CONNECTION,
    make_a_move,
    ready,
    wait_until_unpacked_is_kept,
)

TITLES = {
    "cavalgo": "Cavalgo",
    "echo": "ÉchoLabyrinthe",
    "chaukhana": "चौखाना",
    "wayfinder": "Wayfinder",
}


@pytest.mark.repeats
@pytest.mark.parametrize("slugs", [("cavalgo", "echo"), TITLES], ids=["two", "all"])
def test_the_hubs_zip_plays_from_a_folder(visitor, server, tmp_path, slugs):
    page = visitor(script=NEVER_IDLE).page
    page.goto(server.url)
    with page.expect_download() as download:
        page.get_by_role("link", name="zip").click()
    with zipfile.ZipFile(download.value.path()) as archive:
        archive.extractall(tmp_path / "mes jeux d’été")
        assert sum(entry.file_size > 1_000_000 for entry in archive.infolist()) == 1  # the runtime
    page.close()
    server.stop()

    hub = (tmp_path / "mes jeux d’été/quadrille/index.html").as_uri()
    page, unpacked_for = visitor(hub).page, set()
    page.on("worker", lambda _: unpacked_for.add(page.url.split("/")[-2]))
    page.goto(hub)
    for slug in slugs:
        page.get_by_role("link", name=TITLES[slug]).click()
        make_a_move(ready(page), slug)
        fonts = page.evaluate(
            "Promise.all([...document.fonts].map(async (f) => (await f.load()).status))"
        )
        assert fonts == ["loaded"] * {"echo": 2, "chaukhana": 2}.get(slug, 0)
        wait_until_unpacked_is_kept(page)
        page.locator(".tools a").first.click()
    page.get_by_role("link", name="Cavalgo").click()
    expect(ready(page).locator("#turned")).to_have_text("2")
    assert unpacked_for == {"cavalgo"}  # which came first


def test_the_wrong_files_opened_from_disk_say_what_to_do(visitor, dist):
    page = visitor(dist.as_uri(), expects=NO_CONNECTION).page
    for file, advice in {
        BUNDLED / "index.html": "python build.py serve",
        dist / "index.html": "unpack quadrille-portable.zip",
        dist / "games/wayfinder/index.html": "python build.py serve",
    }.items():
        page.goto(file.as_uri())
        expect(page.get_by_text(advice).first).to_be_in_viewport()

"""A browser that holds an earlier release's worker, caches and saves meets today's site."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from quadrille.site.common.files import read_folder
from quadrille.site.common.paths import BUNDLED
from tests.support.offline import KEPT, leave_until_the_worker_is_new, wait_until_kept
from tests.support.visitor import NO_CONNECTION, SLUGS, make_a_move, ready, until

RELEASES = sorted((BUNDLED / "tests/fixtures").glob("release-*.tar.xz"))
BUILD = "import sys; from quadrille.site.cli import main; sys.exit(main(['build']))"


def built(archive, folder):
    """By its own builder, which has a cache of its own."""
    shutil.unpack_archive(archive, folder)
    cache = f"{os.environ['QUADRILLE_CACHE']}/{archive.name}"
    settings = {"PYTHONPATH": str(folder / "py"), "QUADRILLE_CACHE": cache}
    subprocess.run([sys.executable, "-c", BUILD], cwd=folder, env=os.environ | settings, check=True)
    return read_folder(folder / "dist")


def progress(page, slug):
    return page.text_content({"cavalgo": "#turned", "chaukhana": "#moves"}.get(slug, "#status"))


@pytest.mark.long
@pytest.mark.parametrize("archive", RELEASES, ids=lambda path: path.name)
def test_progress_and_offline_play_outlast_the_upgrade(visitor, server, site, tmp_path, archive):
    server.site, before = built(archive, tmp_path), {}
    player = visitor(service_workers="allow", expects=NO_CONNECTION)
    for slug in ("cavalgo", "chaukhana", "wayfinder"):
        make_a_move(page := player.play(slug), slug)
        before[slug] = progress(page, slug)
    until(page, lambda: sum("/games/" in url for url in page.evaluate(KEPT)) == len(SLUGS))
    old_files = {
        server.url + path for path in server.site if "assets/" in path and path not in site
    }

    server.site = dict(site)
    for slug, reached in before.items():
        assert progress(player.play(slug), slug) == reached
        leave_until_the_worker_is_new(page, server)

    page.goto(server.url)
    wait_until_kept(page)
    until(page, lambda: old_files.isdisjoint(page.evaluate(KEPT)))
    server.is_down = True
    player.context.new_cdp_session(page).send("Network.clearBrowserCache")
    for slug, reached in before.items():
        page.goto(server.url)
        expect(page.locator(f"[data-game={slug}] .play")).to_have_text("Continue")
        page.click(f"[data-game={slug}]")
        assert progress(ready(page), slug) == reached
        assert page.evaluate("'digests' in JSON.parse(window['page-data'].text)")

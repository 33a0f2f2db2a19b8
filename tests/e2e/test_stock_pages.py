"""Pages that were written for stock PyScript: against the real thing, offline, and when updated."""

import re
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from quadrille.site.build import build
from quadrille.site.commands.publish import build_to
from quadrille.site.common.files import read_folder
from quadrille.site.common.paths import BUNDLED
from quadrille.site.config.editions import EXPORT, PORTABLE
from quadrille.site.config.project import Project
from quadrille.site.output.server import content_type
from quadrille.site.toolchain.node import node_modules
from tests.support.faulty_server import FaultyServer
from tests.support.programs import STOCK, add_stock, write
from tests.support.visitor import DESKTOP, NO_CONNECTION, NOT_FOUND, button, opened, result, until

WORD = "fetch('deep/word.txt').then((answer) => answer.text())"
KEPT = """async (path) => !!(await caches.match(new URL(path, location.href)))"""
BEHIND_A_MENU = {
    "games/menu/index.html": '<title>Menu</title><a href="play.html">Play</a>',
    "games/menu/play.html": """<p id="result"></p><script type="py">
import codecs, js
js.result.textContent = codecs.lookup("koi" + "8-u").name</script>""",
}
UNFORESEEN = {
    "games/unforeseen/a b.txt": "hello",
    "games/unforeseen/index.html": """<p id="result"></p>
<py-config>files = { "./a b.txt" = "data/" }</py-config><script type="py">
import asyncio, js, pyscript, shelve
script = js.document.createElement("scr" + "ipt")
script.src = js.location.search[1:]
js.document.head.append(script)
while not hasattr(js, "other"):
    await asyncio.sleep(0.01)
with shelve.open("shelf") as shelf:
    shelf["sum"] = getattr(js, "ev" + "al")("6 * 7")
databases = [one.name for one in await js.indexedDB.databases()]
shown = shelve.open("shelf")["sum"], js.other, pyscript.config["files"], open("data/a b.txt").read()
js.result.textContent = " ".join(map(str, [*shown, "IDBMap/@pyscript.fs" in databases]))
</script>""",
}


def stock_site(folder):
    add_stock(project := Project(folder))
    settings = 'name = "Stock"\nbundled = []\nid = "stock-pages"'  # one site, in whichever folder
    write(folder, {"quadrille.toml": settings} | BEHIND_A_MENU | UNFORESEEN)
    return project


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(stock_site(tmp_path_factory.mktemp("stock"))).files


def on_stock_pyscript(browser, server, folder):
    """The folder as it is. Its CDNs are answered from the same releases on this machine."""
    modules = node_modules(Project(BUNDLED).cache)

    def answer(route):
        name = unquote(urlsplit(route.request.url).path).rpartition("/")[2]
        file = (
            modules
            / ("pyodide" if "pyodide/" in route.request.url else "@pyscript/core/dist")
            / name
        )
        route.fulfill(
            path=file, content_type=content_type(name), headers={"Access-Control-Allow-Origin": "*"}
        )

    server.site |= {f"stock/{name}": data for name, data in read_folder(STOCK / folder).items()}
    page = browser.new_page(**DESKTOP)
    page.route(re.compile("^https:"), answer)
    page.goto(server.url + "stock/")
    return page


def outcome(page, slug):
    """What the program shows once it has been used."""
    if slug == "files":  # mounting a folder takes a gesture, or else a dialog
        page.wait_for_selector("dialog.pyscript-fs[open], #result:not(:empty)", timeout=30_000)
        if page.is_visible("dialog.pyscript-fs"):
            page.get_by_title("ok").click()
    result(page).to_contain_text("done", timeout=30_000)
    if slug == "Click-Counter":
        for name in ("Add", "Add", "Double", "Plain"):
            button(page, name).click()
        page.get_by_role("link").click()
        expect(page.locator("#made")).to_be_visible()
        expect(page).to_have_url(re.compile(f"(stock|{slug})/#end$"))
    if slug == "pages":
        page.reload()
        result(page).to_have_text("?level=2 one koi8-u 1/3 easy hard done", timeout=30_000)
        assert "could not be loaded" not in page.inner_text("body")
        page.get_by_role("link").click()
        result(page).to_have_text("one ?from=one done", timeout=30_000)
    looks = """[...document.body.querySelectorAll("*")].filter((one) => one.checkVisibility())
      .map((one) => [one.tagName, JSON.stringify(one.getBoundingClientRect()),
        ...["color", "font", "margin"].map((name) => getComputedStyle(one)[name])])"""
    return page.title(), page.inner_text("body"), page.evaluate(looks)


@pytest.mark.parametrize("folder", ["loop", "pages", "Click Counter", "files"])
@pytest.mark.long
def test_a_stock_folder_does_here_what_it_does_on_stock_pyscript(
    quadrille_browser, visitor, server, folder
):
    slug = folder.replace(" ", "-")
    player = visitor(expects=r"404.*gone\.png") if slug == "pages" else visitor()
    ours = outcome(opened(player.page, f"{server.url}games/{slug}/"), slug)
    player.page.goto("about:blank")  # or a program that loops would slow the other
    with on_stock_pyscript(quadrille_browser, server, folder) as stock:
        assert outcome(stock, slug) == ours


@pytest.mark.long
def test_a_tab_keeps_its_release_of_a_file_and_every_page_works_offline(visitor, server, tmp_path):
    player = visitor(service_workers="allow", expects=f"{NOT_FOUND}|{NO_CONNECTION}")
    old, url = opened(player.page, server.url + "games/pages/"), server.url + "games/pages/"
    until(old, lambda: old.evaluate(KEPT, "../menu/"))
    project = stock_site(tmp_path)
    write(tmp_path, {"games/pages/deep/word.txt": "two"})
    server.site = build(project).files

    new = player.context.new_page()
    until(new, lambda: opened(new, url).evaluate(WORD) == "two")
    devtools = player.context.new_cdp_session(new)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    assert [old.evaluate(WORD), new.evaluate(WORD)] == ["one", "two"]

    server.stop()
    result(opened(new, url + "?level=2")).to_have_text("?level=2 two koi8-u 1/3 easy hard done")
    new.get_by_role("link").click()
    result(new).to_have_text("two ?from=one done")
    new.goto(server.url + "games/menu/")
    new.get_by_role("link").click()
    result(new).to_have_text("koi8-u")


@pytest.mark.long
def test_further_pages_and_the_spare_library_work_in_copies(visitor, server, tmp_path):
    project = stock_site(tmp_path)
    build_to(tmp_path / "portable", project, PORTABLE)
    server.site = build(Project(project.root, only="menu"), EXPORT).files
    for url in (tmp_path.as_uri() + "/portable/games/menu/", server.url):
        (page := visitor(url).page).goto(url + "index.html")
        page.get_by_role("link").click()
        result(page).to_have_text("koi8-u")


@pytest.mark.long
def test_a_stock_page_may_do_what_its_text_does_not_show_and_sees_its_own_files(visitor, server):
    with (other := FaultyServer({"other.js": b"window.other = 7"})).in_background():
        player = visitor()
        page = opened(player.page, f"{server.url}games/unforeseen/?{other.url}other.js")
        result(page).to_have_text("42 7 {'./a b.txt': 'data/'} hello True")
        assert player.problems == [f"foreign request: {other.url}other.js"]
        player.problems.clear()

"""Written files in Firefox and WebKit, from a server and from disk."""

from quadrille.site.build import build
from quadrille.site.commands.publish import build_to
from quadrille.site.common.paths import BUNDLED
from quadrille.site.config.editions import PORTABLE
from quadrille.site.config.project import Project
from tests.support.faulty_server import FaultyServer
from tests.support.webdriver import CHOOSE_FILE, find, text, until
from tests.support.written_files import add_writing_games

CATCH_DOWNLOAD = """const done = arguments[0];
URL.createObjectURL = (file) => void file.text().then(done);
HTMLAnchorElement.prototype.click = () => {};
document.getElementById("back-up").click();"""


def run(driver, url, code):
    driver.get(url)
    until(driver, lambda: find(driver, "main").get_attribute("aria-busy") == "false")
    find(driver, "#code").send_keys(code)
    find(driver, "#run").click()
    return text(driver, "#result")


def restore(driver, hub, backup):
    driver.get(hub)
    driver.execute_script(CHOOSE_FILE, backup)
    until(driver, lambda: text(driver, "#backup-message"))
    return text(driver, "#backup-message")


def test_files_last_and_go_from_the_portable_edition_to_a_site(driver, tmp_path):
    """Firefox gives each file its own storage, so its portable hub asks the games."""
    add_writing_games(project := Project(tmp_path))
    build_to(tmp_path / "portable", project, PORTABLE)
    hub = (tmp_path / "portable/index.html").as_uri()
    old = (BUNDLED / "tests/fixtures/backup-format-1-with-files.json").read_text("utf-8")
    assert "best.txt" in restore(driver, hub, old)
    append = "f = open('best.txt', 'a'); print(Path('best.txt').read_text()); f.write('!')"
    assert run(driver, hub.replace("index", "games/desk/index"), append) == "first"
    driver.get(hub)
    backup = driver.execute_async_script(CATCH_DOWNLOAD)

    with (server := FaultyServer(build(project).files)).in_background():
        assert "best.txt" in restore(driver, server.url, backup)
        for expected in ("first!", "first!!"):
            assert run(driver, server.url + "games/desk/", append) == expected

import time

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By

from games.chaukhana.rules import Game as Chaukhana
from games.wayfinder.rules import Game as Wayfinder
from games.wayfinder.themes import THEMES
from quadrille.grid import RIGHT
from quadrille.site.common.paths import BUNDLED
from tests.support.bots.cavalgo import started, tour
from tests.support.bots.puzzle import solve
from tests.support.faulty_server import FaultyServer
from tests.support.layout import LAYOUT_FAULTS
from tests.support.playing import place
from tests.support.webdriver import CHOOSE_FILE, colours, find, press, text, until

FORGET_WASM_END = """const name = `quadrille:${new URL("../..", location).pathname}:unpacked`;
caches.open(name).then(async (cache) => {
  const keys = await cache.keys();
  return keys.length === 4 && cache.delete(keys.find(({ url }) => url.includes("wasm-end")));
}).then(arguments[0]);"""


def chaukhana(driver):
    for number in solve(Chaukhana(1).tiles)[:3]:
        find(driver, place(number)).click()
    press(driver, Keys.UP)
    press(driver, Keys.DOWN)
    until(driver, lambda: text(driver, "#moves") in ("4", "5"))
    assert colours(driver, "chaukhana")["#2f1a5c"] > 2_000  # the numerals


def wayfinder(driver):
    goes_right = RIGHT in Wayfinder(1).exits
    press(driver, Keys.RIGHT if goes_right else Keys.DOWN)
    until(driver, lambda: not text(driver, "#status").startswith("Row 1, column 1."))
    find(driver, f'[data-direction="{"left" if goes_right else "up"}"]').click()
    until(driver, lambda: text(driver, "#status").startswith("Row 1, column 1."))
    seen = colours(driver, "wayfinder")
    assert min(seen[THEMES[0].wall], seen[THEMES[0].floor], seen[THEMES[0].path]) > 10_000


def cavalgo(driver):
    for square in tour(started(1))[:12]:
        find(driver, f'#world [value="{square}"]:not([hidden])').click()
    until(driver, lambda: text(driver, "#turned") == "13")
    seen = colours(driver, "cavalgo")
    assert min(seen["#3b4b76"], seen["#455683"]) > 10_000  # face-down pieces
    assert len(seen) > 5_000


def echo(driver):
    find(driver, "#begin").click()
    press(driver, "d")
    dark = colours(driver, "echo")
    assert dark["#eef6ff"] > 100  # the creature
    press(driver, Keys.SPACE)
    until(driver, lambda: text(driver, "#waves") == "1")
    # Pausing freezes the fade, however slow the screenshot; the pause screen is then lifted off.
    press(driver, Keys.ESCAPE)
    driver.execute_script("document.querySelector('#paused').style.opacity = 0")
    assert dark["#000000"] - colours(driver, "echo")["#000000"] > 30_000


GAMES = (cavalgo, echo, chaukhana, wayfinder)


def play(driver, root, game):
    driver.get(f"{root}games/{game.__name__}/index.html?seed=1")
    until(
        driver,
        lambda: (
            find(driver, "main").get_attribute("aria-busy") == "false"
            or text(driver, "#failure-text")
        ),
    )
    assert text(driver, "#failure-cause") == text(driver, "#failure-text") == ""
    assert driver.execute_script(f"return (\n{LAYOUT_FAULTS}\n)(true)") == []
    game(driver)
    assert text(driver, "#failure-cause") == text(driver, "#notice") == ""


def test_from_a_server(driver, server):
    for game in GAMES:
        play(driver, server.url, game)


def test_from_a_folder(driver, folder_url):
    for game in GAMES:
        play(driver, folder_url, game)


def test_offline_after_one_game_with_no_runtime_file_sent_twice(driver, server):
    play(driver, server.url, chaukhana)
    until(driver, lambda: find(driver, "#offline").is_displayed())
    runtime = [path for path, _ in server.sent if path.startswith("assets/py")]
    if driver.name != "firefox":  # an automated WebKit has no HTTP cache for scripts to come from
        runtime = [path for path in runtime if not path.endswith("js")]
    assert sorted(runtime) == sorted(set(runtime))
    server.stop()
    for game in (cavalgo, echo, wayfinder):
        play(driver, server.url, game)


def test_a_game_takes_over_the_hubs_python_and_back_and_forward_work(driver, server):
    driver.get(server.url)
    until(driver, lambda: driver.find_elements(By.TAG_NAME, "script-py"))
    driver.execute_script("window.wasHub = true")
    find(driver, "[data-game=chaukhana]").click()
    until(
        driver,
        lambda: driver.execute_script("return !!document.querySelector('[aria-busy=false]')"),
    )
    assert driver.execute_script("return [window.wasHub, document.documentElement.lang]") == [
        True,
        "hi",
    ]
    assert (driver.current_url, driver.title) == (server.url + "games/chaukhana/", "चौखाना")
    assert driver.execute_script(f"return (\n{LAYOUT_FAULTS}\n)(true)") == []
    press(driver, Keys.UP + Keys.DOWN)
    moves = text(driver, "#moves")
    assert moves != "0"
    for step, selector, words in (
        ("back", ".under-way .play", "Continue"),
        ("forward", "#moves", moves),
    ):
        driver.execute_script(f"history.{step}()")
        read = f"return document.querySelector('{selector}')?.textContent"
        until(driver, lambda read=read, words=words: driver.execute_script(read) == words)


def test_the_portable_hub_restores_a_backup_that_a_game_then_opens(driver, folder_url):
    """Firefox gives each file its own storage."""
    driver.get(folder_url + "index.html")
    backup = (BUNDLED / "tests/fixtures/backup-format-1.json").read_text(encoding="utf-8")
    driver.execute_script(CHOOSE_FILE, backup)
    until(driver, lambda: text(driver, "#backup-message"))
    assert text(driver, "#backup-message").startswith("Restored: Cavalgo")
    driver.get(folder_url + "games/wayfinder/index.html")
    until(driver, lambda: text(driver, "#level") == "2")
    find(driver, "#restart").click()
    press(driver, Keys.RIGHT + Keys.DOWN)
    driver.get(folder_url + "index.html")
    until(driver, lambda: text(driver, "[data-game=wayfinder] .summary") == "Level 1")


def test_a_start_with_only_part_of_the_runtime_kept(driver, server):
    for _ in range(2):
        driver.get(server.url + "games/chaukhana/")
        until(driver, lambda: find(driver, "main").get_attribute("aria-busy") == "false")
        time.sleep(4)  # in automated WebKit, polling the cache keeps it from filling
        until(driver, lambda: driver.execute_async_script(FORGET_WASM_END))


def test_programs_that_wait_run_without_blocking(driver, waiting_programs):
    server = FaultyServer(waiting_programs)
    with server.in_background():
        for slug, words in (
            ("endless", "awaited ran 3"),
            ("nested", "looping"),
            ("loop", "hi 5 done"),
        ):
            driver.get(f"{server.url}games/{slug}/")
            until(driver, lambda words=words: text(driver, "#result") == words)
            assert find(driver, "[aria-busy]").get_attribute("aria-busy") == "false"


def test_a_stock_folder_with_further_pages_and_spare_modules_works_offline(
    driver, waiting_programs
):
    def shows(words):
        read = "return document.getElementById('result')?.textContent"
        until(driver, lambda: driver.execute_script(read) == words)

    with (server := FaultyServer(waiting_programs)).in_background():
        driver.get(f"{server.url}games/pages/")
        shows("first one koi8-u 1/3 easy hard done")
        # The worker asks for the hub once it has kept the game.
        until(driver, lambda: "index.html" in [path for path, _ in server.sent])
    driver.get(f"{server.url}games/pages/?level=3")
    shows("?level=3 one koi8-u 1/3 easy hard done")
    find(driver, "a").click()
    shows("one ?from=one done")

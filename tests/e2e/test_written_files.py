"""After a reload, a game finds the files that it would find on a desktop after a clean exit."""

import json

import pytest
from playwright.sync_api import expect

from quadrille.site.build import build
from quadrille.site.commands.publish import build_to
from quadrille.site.common.paths import BUNDLED
from quadrille.site.config.editions import EXPORT, PORTABLE
from quadrille.site.config.project import Project
from quadrille.site.testing.console import Console
from tests.support.playing import FILL_STORAGE
from tests.support.programs import write
from tests.support.visitor import NEVER_IDLE, button, ready, until
from tests.support.written_files import (
    add_writing_games,
    back_up,
    read,
    restore,
    run,
    until_stored,
)

# Made with the release that stored files in local storage: a set in use, a restored one that
# waits, an earlier one, and a linked game's.
FORMAT_1 = BUNDLED / "tests/fixtures/backup-format-1-with-files.json"
WRITES = """import logging, shelve, sqlite3, tempfile
mode = "w"
with open("mode.txt", mode=mode) as file: file.write("1")
with Path("path.txt").open(mode) as file: file.write("2")
Path("touched.txt").touch()
os.write(os.open("os.txt", os.O_WRONLY | os.O_CREAT), b"3")
with tempfile.NamedTemporaryFile("w", dir=".", delete=False) as file: file.write("4")
os.replace(file.name, "replaced.txt")
logging.basicConfig(filename="log.txt", format="%(message)s", force=True)
logging.error("5")
unclosed = open("unclosed.txt", "w")
unclosed.write("6")
os.makedirs("old/empty")
Path("old/é.txt").write_text("7")
os.rename("old", "new")
os.remove("data.json")
shelf = shelve.open("shelf")
shelf["best"] = "shorter than the next"
shelf["best"] = "8" * 99
database = sqlite3.connect("scores.db")
database.executescript("create table scores (n); insert into scores values (9)")
database.execute("insert into scores values ('never committed')")
"""
READS = """import shelve, sqlite3
names = "mode path touched os replaced log unclosed new/é".split()
print([Path(name + ".txt").read_text() for name in names])
print(os.listdir("new/empty"), os.path.exists("old"), os.path.exists("data.json"))
rows = sqlite3.connect("scores.db").execute("select * from scores")
print(shelve.open("shelf")["best"][-1], *rows)
"""
RANDOM_CHANGES = """import random, shutil, zlib
def change(dice):
    names = ["a", "b", "é", "data.json", "games/desk/gone.txt", "games/desk/data.json"]
    path, other = (Path(*dice.choices(names, k=dice.choice([1, 1, 2]))) for _ in range(2))
    size, place = (dice.choice([0, 1, 32_767, 32_768, 32_769, 70_000]) for _ in range(2))
    match dice.randrange(8):
        case 0: path.write_bytes(dice.randbytes(size))
        case 1 | 2:
            with path.open(dice.choice(["r+b", "ab"])) as file:
                file.seek(place)
                file.write(dice.randbytes(size))
        case 3: os.truncate(path, size)
        case 4: path.mkdir(parents=True)
        case 5: path.replace(other)
        case 6: path.unlink()
        case 7: shutil.rmtree(path)
def changes(seed):
    dice = random.Random(seed)
    for _ in range(25):
        with contextlib.suppress(OSError):
            change(dice)
def listing():
    paths = (path for path in sorted(Path().rglob("*")) if "__pycache__" not in path.parts)
    print([(str(path), path.is_file() and zlib.crc32(path.read_bytes())) for path in paths])
"""
DROP_WRITES = "IDBObjectStore.prototype.getAllKeys = () => ({})"
COUNT_STORED = """{
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    window.stored = (window.stored ?? 0) + (value.length ?? 0);
    return put.call(this, value, key);
  };
}"""
REFUSE_BLOCKS = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (value[0] === "2".charCodeAt(0)) throw new DOMException("", "QuotaExceededError");
    return put.call(this, value, key);
  };
}"""
NO_CACHES = "if (window.caches) caches.open = () => new Promise(() => {})"  # they share the quota
BEHIND = "Another tab has changed this game’s files"
SHOW_BEST = 'js.document.title = Path("data.json").read_text()'


def built(folder, **options):
    add_writing_games(project := Project(folder), **options)
    return build(project).files


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return built(tmp_path_factory.mktemp("writing"))


def reloading(page, locator):
    with page.expect_navigation():
        locator.click()
    return ready(page)


def choose_copy(page, about):
    button(page, "Saved files").click()
    return reloading(page, page.get_by_role("button", name=about))


def hub(player):
    player.page.goto(player.url)
    return player.page


@pytest.mark.repeats
@pytest.mark.parametrize("slug", ["desk", "stock"])
def test_every_way_of_writing_survives_a_reload(visitor, slug):
    page = (player := visitor()).play(slug)
    run(page, WRITES)
    page.fill("#code", "unclosed.write('!'); js.location.reload()")
    reloading(page, button(page, "Run"))
    assert run(page, READS).split("\n") == [
        "['1', '2', '', '3', '4', '5\\n', '6!', '7']",
        "[] False False",
        "8 (9,)",
    ]
    # If the database took the last write as the page closed, its journal stays until the next.
    run(page, "Path('next.txt').write_text('')")
    until(page, lambda: player.storage() == {})
    assert not button(page, "Saved files").is_visible()


@pytest.mark.long
def test_a_turtle_game_that_never_closes_its_file_keeps_it(visitor):
    page = (player := visitor()).play("drawn")
    expect(page.locator("#items")).to_have_text("Best 0")
    expect(player.reload().locator("#items")).to_have_text("Best 5")
    button(page, "Start over").click()
    expect(page.locator("#items")).to_have_text("Best 10")


@pytest.mark.long
def test_any_changes_to_the_folder_survive_a_reload(visitor):
    page = (player := visitor()).play("desk")
    run(page, RANDOM_CHANGES)
    for visit in range(4):
        for step in range(4):  # each is stored apart
            before = run(page, f"changes('{visit} {step}'); listing()")
        assert run(player.reload(), RANDOM_CHANGES + "listing()") == before


@pytest.mark.long
def test_a_write_as_the_page_unloads_lasts_though_the_browser_drops_it(visitor):
    page = (player := visitor()).play("desk")
    run(page, "Path('best.txt').write_text('1')")
    page.evaluate(f"addEventListener('beforeunload', () => {{ {DROP_WRITES} }})")
    run(page, "js.onpagehide = create_proxy(lambda _: Path('best.txt').write_text('Zoé £5'))")
    page.goto(player.url + "licences.txt")
    other = player.play("desk", page=player.context.new_page())
    assert read(other, "best.txt") == "Zoé £5"
    until(other, lambda: not player.storage())


@pytest.mark.long
def test_a_reload_in_the_middle_of_a_write_leaves_the_old_file_whole(visitor):
    page = (player := visitor()).play("slow")
    assert Console(page).log.split() == ["None", "writing"]
    for _ in range(2):
        expect(player.reload().get_by_role("log")).to_have_text("wholewriting")


@pytest.mark.long
def test_a_write_that_fails_part_way_stores_nothing_of_itself(visitor):
    page = (player := visitor()).play("desk")
    run(page, "Path('best.txt').write_text('1')")
    page.evaluate(REFUSE_BLOCKS)
    run(page, "Path('best.txt').write_text('2')")
    expect(page.get_by_text("cannot save best.txt. Its storage is full.")).to_be_visible()
    assert read(player.play("desk", page=player.context.new_page()), "best.txt") == "1"


@pytest.mark.long
def test_ten_megabytes_fit_beside_full_saves_and_a_change_stores_little(visitor):
    page = (player := visitor(script=COUNT_STORED)).play("desk")
    page.evaluate(FILL_STORAGE)
    connect = "import sqlite3; db = sqlite3.connect('world.db', autocommit=True)\n"
    run(page, connect + "db.execute('create table rooms (name, data)')")
    run(page, "for n in range(1000): db.execute('insert into rooms values (0, randomblob(1e4))')")
    until_stored(page)
    run(player.reload(), connect + "db.execute('update rooms set name = 1 where rowid = 500')")
    until(page, lambda: page.evaluate("window.stored"))
    assert page.evaluate("stored") < 150_000
    check = "print(*db.execute('select count(*), sum(name) from rooms'), "
    check += "*db.execute('pragma integrity_check'))"
    assert run(player.reload(), connect + check) == "(1000, 1) ('ok',)"


@pytest.mark.long
def test_a_file_that_does_not_fit_is_named_and_the_others_are_kept(visitor):
    page = (player := visitor(script=NO_CACHES)).page
    page.goto(player.url + "licences.txt")
    devtools, origin = player.context.new_cdp_session(page), page.evaluate("location.origin")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1_000_000})
    player.play("desk")
    run(page, "Path('best.txt').write_text('10'); Path('log.txt').write_text('short')")
    grow = "Path('log.txt').write_bytes(os.urandom(3_000_000)); "
    run(page, grow + "Path('best.txt').write_text('50')")
    warning = page.get_by_text("This browser cannot save log.txt. Its")
    expect(warning).to_be_visible()
    run(page, grow + "Path('best.txt').write_text('99')")
    assert (read(player.reload(), "best.txt"), read(page, "log.txt")) == ("99", "short")

    run(page, grow)
    expect(warning).to_be_visible()
    run(page, "Path('log.txt').write_text('short again')")
    assert read(player.reload(), "log.txt") == "short again"


@pytest.mark.long
@pytest.mark.parametrize("answer", ["throw new DOMException('', 'SecurityError')", "return {}"])
def test_a_game_plays_on_where_the_database_is_denied_or_never_answers(visitor, answer):
    page = visitor(script=f"IDBFactory.prototype.open = () => {{ {answer} }}").play("desk")
    run(page, "Path('best.txt').write_text('1')")
    assert read(page, "best.txt") == "1"
    expect(page.get_by_text("cannot save best.txt. Its storage is blocked.")).to_be_visible()


@pytest.mark.long
def test_a_published_file_that_is_fetched_late_can_be_changed_or_moved(visitor, server, tmp_path):
    page = (player := visitor()).play("desk")
    run(page, "with open('large.bin', 'r+b') as file: file.write(b'hi')")
    show = "data = Path(name).read_bytes(); print(len(data), data[:3])"
    assert run(player.reload(), "name = 'large.bin'\n" + show) == "1280000 b'hi\\x02'"
    server.site, before = built(tmp_path, large=bytes(256)), server.site
    expect(player.reload().get_by_role("dialog")).to_contain_text("a new large.bin")
    server.site = before
    page = visitor().play("desk")
    run(page, "os.rename(os.path.realpath('large.bin'), 'moved.bin')")
    page.reload()
    assert run(ready(page), "name = 'moved.bin'\n" + show) == "1280000 b'\\x00\\x01\\x02'"


@pytest.mark.long
def test_an_open_shelf_is_stored_and_an_idle_tab_leaves_it_alone(visitor):
    first, shelf = (player := visitor()).play("desk"), "import shelve; shelf = shelve.open('s'"
    run(first, shelf + ", writeback=True); shelf['names'] = []")
    second = player.play("desk", page=player.context.new_page())
    run(second, shelf + ", writeback=True); shelf['names'].append('Zoé' * 999); Path('a').touch()")
    expect(first.get_by_text(BEHIND)).to_be_visible()
    assert run(player.reload(), shelf + "); print(len(shelf['names']))") == "1"
    assert not button(first, "Saved files").is_visible()


@pytest.mark.long
@pytest.mark.parametrize("hears", [True, False])
def test_a_tab_that_another_has_overtaken_writes_to_one_copy(visitor, hears):
    script = None if hears else "BroadcastChannel.prototype.postMessage = () => {}"
    first = (player := visitor(script=script)).play("stock")
    second = player.play("stock", page=player.context.new_page())
    run(second, "Path('best.txt').write_text('10')")
    until_stored(second)
    for best in (98, 99):
        run(first, f"Path('best.txt').write_text('{best}')")
        until_stored(first)
    expect(first.get_by_text(BEHIND)).to_be_visible()
    run(second, "Path('best.txt').write_text('11')")
    until_stored(second)
    assert not second.get_by_text(BEHIND).is_visible()
    assert read(player.reload(), "best.txt") == "11"
    assert read(choose_copy(first, "From another tab"), "best.txt") == "99"


@pytest.mark.long
@pytest.mark.parametrize("slug", ["desk", "stock"])
def test_a_new_version_of_a_published_file_is_used_and_the_players_is_kept(
    visitor, server, tmp_path, slug
):
    page = (player := visitor(expects="KeyError")).play(slug)
    run(page, """Path("data.json").write_text('{"best": 7}'); Path("name.txt").write_text("Zoé")""")
    start = 'js.document.title = json.load(open("data.json"))["lives"]'
    server.site = built(tmp_path, data='{"best": 0, "lives": 3}', start=start)
    assert player.reload().title() == "3"
    expect(page.get_by_role("dialog")).to_contain_text("comes with a new data.json")
    button(page, "Dismiss").click()
    assert read(page, "name.txt") == "Zoé"

    button(page, "Saved files").click()
    page.get_by_role("button", name="From before an update").click()
    expect(page.locator("#failure-place")).to_contain_text("KeyError")
    reloading(page, button(page, "Start with the published files"))
    assert (page.title(), read(page, "name.txt")) == ("3", "None")

    button(page, "Saved files").click()
    page.get_by_role("button", name="data.json, name.txt").click()
    expect(page.locator("#failure-place")).to_contain_text("KeyError")


@pytest.mark.long
def test_a_program_that_crashes_offers_the_published_files_and_that_can_be_undone(visitor):
    notes = Console(page := visitor(expects="KeyError").play("notes"))
    notes.answer("data.json {}")
    assert notes.log
    button(page, "Start over").click()
    button(page, "Start with the published files").click()
    expect(page.get_by_role("log")).to_have_text("lives 3>")
    button(page, "Saved files").click()
    page.get_by_role("button", name="data.json").click()
    expect(page.get_by_role("log")).to_contain_text("KeyError")


@pytest.mark.long
def test_a_restore_can_keep_the_file_here_and_the_other_can_be_reached(visitor):
    page = (player := visitor(script=NEVER_IDLE)).play("stock")
    run(page, "Path('best.txt').write_text('10')")
    old = back_up(hub(player))
    run(player.play("stock"), "Path('best.txt').write_text('99')")
    said = restore(hub(player), old)
    assert said.startswith("These files differ from the backup's: Stock (best.txt). Which")
    button(page, "Keep the files here").click()
    assert read(player.play("stock"), "best.txt") == "99"
    assert read(choose_copy(page, "From a backup"), "best.txt") == "10"


@pytest.mark.long
def test_a_restore_asks_before_it_replaces_a_file_and_leaves_out_damaged_ones(visitor, tmp_path):
    here, there = visitor(script=NEVER_IDLE), visitor(script=NEVER_IDLE)
    game = here.play("desk", page=here.context.new_page())
    run(game, "Path('best.txt').write_text('10')")
    run(there.play("desk"), "Path('best.txt').write_text('99'); Path('new.txt').touch()")
    text = (backup := back_up(hub(there))).read_text()

    for right, wrong in (("OTk=", "OTg="), ('"path": "new', '"path": "../new'), ('"time"', '"t"')):
        (tmp_path / "damaged.json").write_text(text.replace(right, wrong))
        assert "damaged" in restore(hub(here), tmp_path / "damaged.json")
    assert read(game, "best.txt") == "10"

    said = restore(here.page, backup)
    assert "Restored: Desk (new.txt)" in said
    assert "differ from the backup's: Desk (best.txt)." in said
    expect(game.get_by_text(BEHIND)).to_be_visible()
    game.reload()
    assert read(ready(game), "best.txt") == "10"
    button(here.page, "Use the backup's files").dblclick()
    expect(here.page.locator("#backup-message")).to_contain_text("now in use: Desk (best.txt).")
    game.reload()
    assert read(ready(game), "best.txt") == "99"
    assert "no progress that is not here already" in restore(here.page, backup)
    assert read(choose_copy(game, "Used here before"), "best.txt") == "10"


@pytest.mark.long
def test_a_restore_reaches_an_exported_program_at_once(visitor, server, project):
    def win(game, holes):
        for square in [*["a1", "a2", "a3"][: holes - 1], "d4"]:
            game.answer(square)
        return game.log.split("\n")[-1]

    program = (
        (BUNDLED / "examples/treasure.py")
        .read_text("utf-8")
        .replace("random.choice(SQUARES)", '"D4"')
    )
    write(
        project.root, {"quadrille.toml": 'id = "written-files"', "games/treasure/main.py": program}
    )
    server.site = build(Project(project.root, only="treasure"), EXPORT).files
    first, second = visitor().page, visitor().page
    for page in (first, second):
        page.goto(server.url + "index.html")
        ready(page)
    assert win(Console(first), 4) == "That is your best yet."
    button(first, "Earlier games").click()
    backup = back_up(first, "shell-")

    button(second, "Earlier games").click()
    assert "best.txt" in restore(second, backup, "shell-")
    second.click("#shell-earlier-close")
    assert win(Console(second), 4) == "Your best: 4"
    button(second, "Play again").click()
    assert win(Console(second), 2) == "That is your best yet."
    assert "another tab" not in second.inner_text("main").lower()
    second.reload()
    button(ready(second), "Start over").click()
    assert win(Console(second), 3) == "Your best: 2"


@pytest.mark.long
@pytest.mark.parametrize("closes_at_once", [False, True])
def test_a_restore_restarts_an_exported_game_that_read_its_files_at_the_start(
    visitor, server, project, closes_at_once
):
    start = f"import quadrille.browser.session\n{SHOW_BEST}"
    add_writing_games(project, start=start)
    server.site = build(Project(project.root, only="desk"), EXPORT).files
    first, second = visitor().page, visitor().page
    for page, best in ((first, "old"), (second, "new")):
        page.goto(server.url + "index.html")
        run(ready(page), f"Path('data.json').write_text('{best}')")
        page.locator("#shell-earlier").evaluate("(dialog) => dialog.showModal()")
    assert "differ" in restore(second, back_up(first, "shell-"), "shell-")
    if closes_at_once:
        second.evaluate("addEventListener('click', () => window['shell-earlier'].close())")
    with second.expect_navigation():
        button(second, "Use the backup's files").click()
        if not closes_at_once:
            expect(second.locator("#shell-backup-message")).to_contain_text("now in use")
            second.keyboard.press("Escape")
    assert ready(second).title() == "old"


@pytest.mark.long
@pytest.mark.parametrize("source", ["storage", "backup"])
def test_files_of_format_1_open_whole(visitor, source):
    player = visitor(script=NEVER_IDLE)
    if source == "backup":
        assert "Desk (best.txt, data.json, gone.txt" in restore(hub(player), FORMAT_1)
    else:
        for slug, saves in json.loads(FORMAT_1.read_bytes())["games"].items():
            for name, text in saves.items():
                player.store(slug, text, name)
    page = player.play("desk")
    found = [read(page, name) for name in ("best.txt", "data.json", "gone.txt")]
    assert found == ["first", '{"best": 7}', "None"]
    check = (
        "print(Path('été/bytes.bin').read_bytes() == bytes(range(256)), os.listdir('été/empty'))"
    )
    assert run(page, check) == "True []"
    assert read(choose_copy(page, "From a backup"), "best.txt") == "second"
    assert read(choose_copy(page, "gone.txt"), "best.txt") == "third"

    for query, best in (("", "own"), ("?seed=7", "linked")):
        notes = Console(player.play("notes", query))
        page.click("#start-over")
        notes.answer("best.txt")
        assert notes.log.endswith(f"{best}\n> ")
    assert not [key for key in player.storage() if "written-files" in key]


@pytest.mark.long
def test_files_last_after_a_hand_over_and_in_the_portable_edition(visitor, project):
    page = hub(player := visitor(service_workers="allow"))
    run(player.play("desk"), "Path('best.txt').write_text('1')")
    hub(player).wait_for_selector("script[type=py]", state="attached")
    page.evaluate("window.wasHub = true")
    page.click("[data-game=desk]")
    run(ready(page), "with open('best.txt', 'a') as file: file.write('2')")
    assert page.evaluate("window.wasHub")
    backup = back_up(hub(player))

    add_writing_games(project)
    build_to(project.root / "portable", project, PORTABLE)
    player = visitor((project.root / "portable/index.html").as_uri())
    restore(hub(player), backup)
    player.page.click("[data-game=desk]")
    run(ready(player.page), "with open('best.txt', 'a') as file: file.write('3')")
    assert read(player.reload(), "best.txt") == "123"

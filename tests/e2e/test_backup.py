"""The hub: what it remembers, backing up and restoring."""

import codecs
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.wayfinder.rules import Game as Wayfinder
from quadrille.saves.format import encode
from quadrille.site.commands.publish import build_to
from quadrille.site.config.editions import PORTABLE
from tests.support.playing import FILL_STORAGE
from tests.support.visitor import FORMAT_1, NEVER_IDLE, PHONE, SLUGS, button, make_a_move, ready

# Downloaded from the hub after real play.
BACKUP = (Path(__file__).parents[1] / "fixtures/backup-format-1.json").read_bytes()
COUNT_ASKING = """if (navigator.storage) navigator.storage.persist = async () => {
  sessionStorage.asked = Number(sessionStorage.asked ?? 0) + 1;
}"""


def back_up(page):
    with page.expect_download() as download:
        button(page, "Back up progress").click()
    return download.value.path().read_bytes()


def restore(page, data):
    page.locator("#backup-message").evaluate("(message) => message.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        button(page, "Restore progress").click()
    chooser.value.set_files(
        {"name": "mes parties.json", "mimeType": "application/json", "buffer": data}
    )
    expect(page.locator("#backup-message")).not_to_be_empty()
    return page.inner_text("#backup-message")


def edited(**changes):
    return json.dumps(json.loads(BACKUP) | changes).encode()


def card(page, title):
    return expect(page.get_by_role("link", name=title))


def test_the_hub_shows_what_is_under_way_and_all_four_fit_a_phone(visitor):
    player = visitor(script=NEVER_IDLE, **PHONE)
    player.play("chaukhana")
    player.play("cavalgo", save=FORMAT_1["cavalgo/:game"])
    player.store("echo", FORMAT_1["echo/:game"])  # by the first release, so with no summary
    page = player.play("wayfinder", save=Wayfinder(1, 57).to_save())
    page.get_by_role("link", name="All games").tap()
    card(page, "Wayfinder").to_contain_text("Level 57")
    for title in ("Cavalgo", "ÉchoLabyrinthe", "चौखाना", "Wayfinder"):
        card(page, title).to_contain_text("Play" if title == "चौखाना" else "Continue")
        card(page, title).to_be_in_viewport(ratio=1)


def test_restoring_keeps_the_present_game_and_the_better_record(visitor):
    player = visitor(stepped=True, script=NEVER_IDLE)
    player.store("wayfinder", Wayfinder(1, 57).to_save())
    player.store("chaukhana", {"ms": 1_000}, "best")
    page, before = player.page, player.storage()
    page.goto(player.url)
    said = restore(page, codecs.BOM_UTF8 + BACKUP.replace(b"\n", b"\r\n"))
    assert "Wayfinder 100 (Level 2, key found; 1 earlier game)" in said
    assert before.items() <= player.storage().items()
    card(page, "Wayfinder").to_contain_text("Level 2")
    assert "no progress that is not here already" in restore(page, BACKUP)

    expect(player.play("chaukhana").locator("#best")).to_have_text("00:01")
    expect(player.play("wayfinder").locator("#level")).to_have_text("2")
    button(page, "Earlier games").click()
    page.get_by_role("button", name="Level 57").click()
    expect(page.locator("#level")).to_have_text("57")
    assert not [key for key in player.storage() if ":restored:" in key]


@pytest.mark.long
def test_a_backup_goes_to_the_portable_edition_and_on_to_another_address(
    visitor, server, site, project
):
    build_to(project.root / "portable", project, PORTABLE)
    hub = (project.root / "portable/index.html").as_uri()
    page = visitor(hub).page
    page.goto(hub)
    assert restore(page, BACKUP).startswith("Restored: Cavalgo (Niveau 5")
    page.get_by_role("link", name="Wayfinder").click()
    expect(ready(page).locator("#level")).to_have_text("2")
    assert not page.is_visible("#share")  # an address on this disk is of no use to others
    page.goto(hub)
    data = back_up(page)
    assert json.loads(data)["games"] == json.loads(BACKUP)["games"]

    server.site |= {f"fork/{path}": body for path, body in site.items()}
    player = visitor(server.url + "fork/")
    player.page.goto(player.url)
    restore(player.page, data)
    for slug in SLUGS:
        assert (
            player.saved(slug).items()
            >= {"seed": json.loads(FORMAT_1[f"{slug}/:game"])["state"]["seed"]}.items()
        )
    player.page.goto(server.url)
    button(player.page, "Back up progress").click()
    expect(player.page.locator("#backup-message")).to_contain_text("no progress to back up")


@pytest.mark.long
def test_a_bad_file_or_a_full_storage_is_named_and_changes_nothing(visitor, tmp_path):
    player = visitor()
    player.store("wayfinder", Wayfinder(1, 57).to_save())
    page, before = player.page, player.storage()
    page.goto(player.url)
    for data, cause in (
        (b"", "empty"),
        (b"\x89PNG", "not a Quadrille backup"),
        (b"null", "not a Quadrille backup"),
        (FORMAT_1["echo/:game"].encode(), "not a Quadrille backup"),
        (BACKUP[:-40], "cut off"),
        (edited(format=3), "newer version"),
        (edited(games={"echo": {"game": "fine"}, "cavalgo": {"game": 5}}), "damaged"),
    ):
        assert cause in restore(page, data)
        assert player.storage() == before
    with (tmp_path / "film.json").open("wb") as file:
        file.truncate(500_000_001)
    page.set_input_files("#backup-file", file.name)
    expect(page.locator("#backup-message")).to_contain_text("too large")
    page.evaluate("localStorage.room = 'x'.repeat(900)")  # for some of the saves, but not all
    page.evaluate(FILL_STORAGE)
    page.evaluate("delete localStorage.room")
    assert "too full" in restore(page, BACKUP)
    assert [key for key in page.evaluate("Object.keys(localStorage)") if ":" in key] == list(before)


def test_text_from_a_backup_stays_text(visitor):
    page, markup = (player := visitor(script=NEVER_IDLE)).page, "<img src=x>"
    page.goto(player.url)
    games = {"wayfinder": {"game": encode(Wayfinder(1, 5).to_save(), 1, markup)}}
    said = restore(page, edited(games=games | {markup: {"game": ""}, "__proto__": {"game": ""}}))
    assert said.count(markup) == 2
    card(page, "Wayfinder").to_contain_text(markup)


def test_the_browser_is_asked_to_keep_real_progress_but_never_during_play(visitor):
    player = visitor(script=COUNT_ASKING)
    player.page.goto(player.url)
    page = player.play("wayfinder")
    make_a_move(page, "wayfinder")
    assert page.evaluate("sessionStorage.asked") is None
    page.goto(player.url)
    expect(page.get_by_text("Continue")).to_be_visible()
    assert page.evaluate("sessionStorage.asked") == "2"  # on leaving the game, and on the hub

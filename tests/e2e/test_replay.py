"""Resuming a console program. tests/unit/test_replay.py has the cases that need no browser."""

import json
import random

import pytest
from playwright.sync_api import expect

from quadrille.site.build import build
from quadrille.site.common.paths import BUNDLED
from quadrille.site.testing.console import Console
from tests.support.layout import inspect
from tests.support.playing import start_over
from tests.support.programs import GENERATED, write
from tests.support.visitor import CANNOT_BLOCK, PHONE, button, until

FORMAT_1 = json.loads((BUNDLED / "tests/fixtures/program-format-1.json").read_bytes())
TAKE_BACK = "Take back the last answer"
DIFFERS, INTERRUPTED = "The game ran differently", "The game was interrupted"
SUBMIT_SOON = "setTimeout(() => document.getElementById('send').click())"


def choices(page):
    page.locator("#choices").wait_for()
    return page.locator("#choices button:visible").all_inner_texts()


def choose(page, name):
    page.locator("#choices").get_by_role("button", name=name).press("Enter")


def reloaded(console):
    """Its log before and after."""
    before = console.log
    console.player.reload()
    return before, console.log


def deploy(server, project, source):
    write(project.root, {"games/one/main.py": source, "quadrille.toml": 'id = "one-program"'})
    server.site = build(project).files


def test_clocks_and_randomness_are_the_same_after_a_reload_or_an_undo(program):
    quiz = program("quiz")
    quiz.answer("quick")
    quiz.page.wait_for_timeout(1100)
    quiz.answer("slowly")
    quiz.answer("clocks tokens poll")
    before, after = reloaded(quiz)
    assert "score 0" in before
    assert after == before
    assert len(quiz.player.saved("quiz")["steps"]) < 400

    start_over(quiz)
    quiz.answer("tokens")
    assert quiz.log.split("\n")[2] not in before
    button(quiz.page, "Undo").click()
    expect(quiz.page.get_by_role("log")).to_contain_text("polled")
    assert quiz.log == before


def test_a_secret_is_asked_for_again_and_an_answer_that_crashes_is_taken_back(program):
    quiz = program("quiz", expects="ValueError", **PHONE)
    page = quiz.page
    for answer in ("login", "open sesame", "yes"):
        quiz.answer(answer)
    assert "Is it open sesame?" in quiz.log
    assert "sesame" not in str(stored := quiz.player.storage())

    assert "Secret answers are never saved" in reloaded(quiz)[1]
    expect(page.locator("#answer")).to_have_attribute("type", "password")
    quiz.answer("open barley")
    assert choices(page) == ["Type the secret again", "Continue", "Start over"]
    inspect(page)
    assert quiz.player.storage() == stored
    choose(page, "Type the secret again")
    for answer in ("open sesame", "count", "ten"):
        quiz.answer(answer)
    assert choices(page) == [TAKE_BACK, "Play again"]
    button(page, TAKE_BACK).dblclick()
    quiz.answer("10")
    assert quiz.log.endswith("yes\n> count\nHow many? 10\ntwice that is 20\n> ")


@pytest.mark.long
def test_a_corrected_program_carries_on_if_the_player_says_so(visitor, server, project):
    deploy(server, project, source := "print('Welcom')\nwhile True: print(input('> ') * 2)")
    game = Console((player := visitor()).play("one"))
    for number in range(25):
        game.answer(str(number))
    before, stored = game.log, player.storage()
    deploy(server, project, source.replace("Welcom", "Welcome"))
    player.reload()
    assert choices(game.page) == ["Continue", "Start over"]
    assert DIFFERS in game.log
    assert player.storage() == stored
    choose(game.page, "Continue")
    assert game.log == before.replace("Welcom", "Welcome")
    player.reload()
    assert game.log == before.replace("Welcom", "Welcome")

    deploy(server, project, "input('Only one: ')")
    choose(player.reload(), "Continue")
    expect(button(game.page, "Play again")).to_be_visible()
    button(game.page, "Earlier games").click()
    expect(game.page.locator("#shell-earlier-list button")).to_have_count(1)


@pytest.mark.long
def test_a_reload_does_not_walk_into_a_freeze(program):
    quiz = program("quiz")
    player, other = quiz.player, quiz.player.context.new_page()
    other.goto(player.url + "licences.txt")
    quiz.answer("tokens")
    before = quiz.log
    quiz.page.fill("#answer", "freeze")
    quiz.page.evaluate(SUBMIT_SOON)
    until(other, lambda: "freeze" in other.evaluate("JSON.stringify(localStorage)"))
    quiz.page.close()
    quiz = Console(player.play("quiz", page=other))
    assert choices(other) == [TAKE_BACK, "Continue", "Start over"]
    assert quiz.log.startswith(f"{before}freeze\n{INTERRUPTED}")
    choose(other, TAKE_BACK)
    assert quiz.log == before


@pytest.mark.long
def test_a_reload_does_not_walk_into_a_freeze_of_the_replay_itself(visitor, server, project):
    deploy(server, project, "while True: input('> ')")
    game = Console((player := visitor()).play("one"))
    game.answer("a")
    assert game.log
    deploy(server, project, "sum(range(10**11))")
    (other := player.context.new_page()).goto(player.url + "licences.txt")
    game.page.reload(wait_until="commit")
    until(
        other, lambda: other.evaluate("(key) => localStorage[key]", player.key("one", "starting"))
    )
    game.page.close()
    assert choices(player.play("one", page=other)) == [TAKE_BACK, "Continue", "Start over"]


@pytest.mark.long
def test_after_a_fatal_error_trying_again_offers_a_way_out(program):
    quiz = program("quiz", expects=".|^$")
    quiz.answer("overflow")
    expect(quiz.page.get_by_role("alertdialog")).to_contain_text("Something went wrong")
    button(quiz.page, "Try again").click()
    assert choices(quiz.page) == [TAKE_BACK, "Continue", "Start over"]
    choose(quiz.page, "Start over")
    assert quiz.log == "Welcom\n> "


@pytest.mark.long
def test_a_huge_line_leaves_the_page_working(program):
    quiz = program("quiz")
    quiz.answer("shout shout")
    quiz.answer("count")
    assert quiz.log.endswith("xxx\n> count\nHow many? ")


@pytest.mark.long
def test_a_browser_that_cannot_block_has_the_same_choices(visitor, server, plain_programs):
    server.site, asked = plain_programs, []
    answers = iter(
        ["clocks poll login", "open sesame", "yes", "count", "ten", None, "open sesame", None]
    )

    def reply(dialog):
        asked.append(dialog.message)
        dialog.dismiss() if (answer := next(answers)) is None else dialog.accept(answer)

    player = visitor(script=CANNOT_BLOCK, expects="ValueError")
    player.page.on("dialog", reply)
    choose(page := player.play("quiz"), TAKE_BACK)
    expect(button(page, "Continue")).to_be_visible()
    assert asked[5] == asked[4]
    assert choices(player.reload()) == ["Continue"]
    assert "Secret answers are never saved" in asked[6]
    assert asked[7].startswith(asked[1])
    assert asked[7].endswith("How many?")


@pytest.mark.long
@pytest.mark.parametrize("seed", range(GENERATED))
def test_a_generated_program_is_the_same_after_each_reload(program, seed):
    game = program("generated")
    game.answer(str(seed))
    for _ in range(2):
        for number in range(random.Random(seed).randrange(3, 14)):
            game.answer(f"answer {number}")
        before, after = reloaded(game)
        assert after == before


def resume_format_1(visitor, server, plain_programs, name):
    server.site, player = plain_programs, visitor()
    for slot, text in FORMAT_1[name]["storage"].items():
        player.store("vault", text, slot)
    vault = Console(player.play("vault"))
    vault.player = player
    return vault


@pytest.mark.long
def test_a_real_save_of_format_1_opens_and_loses_its_secrets(visitor, server, plain_programs):
    vault = resume_format_1(visitor, server, plain_programs, "secret")
    assert vault.log == FORMAT_1["secret"]["log"]
    stored = str(vault.player.storage())
    assert '"format":2' in stored
    last_checksum = json.loads(FORMAT_1["secret"]["storage"]["game"])["state"]["reached"]
    assert not [text for text in ("hunter", "second", str(last_checksum)) if text in stored]
    assert "Secret answers are never saved" in reloaded(vault)[1]


@pytest.mark.long
def test_a_real_save_of_format_1_opens_with_its_files(visitor, server, plain_programs):
    vault = resume_format_1(visitor, server, plain_programs, "files")
    assert reloaded(vault) == (FORMAT_1["files"]["log"],) * 2
    vault.answer("three")
    vault.answer("read")
    assert vault.log.endswith("onetwothree\n> ")


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "note", "diary"), [("unfinished", INTERRUPTED, "onenap"), ("clock", DIFFERS, "empty")]
)
def test_what_format_1_did_not_record_is_put_to_the_player(
    visitor, server, plain_programs, name, note, diary
):
    vault = resume_format_1(visitor, server, plain_programs, name)
    assert note in vault.log
    choose(vault.page, "Continue")
    vault.answer("read")
    assert vault.log.endswith(f"> read\n{diary}\n> ")

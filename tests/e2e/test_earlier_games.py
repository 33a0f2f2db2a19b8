"""Restarts, links followed again, and tabs that sleep: none may cost progress."""

import json

import pytest
from playwright.sync_api import expect

from games.cavalgo.rules import Game as Cavalgo
from games.chaukhana.rules import Game as Chaukhana
from games.echo.run import GameEvent
from quadrille.saves import Fields
from quadrille.saves.format import encode
from quadrille.site.pytest_plugin import CHROMIUM_FLAGS
from quadrille.site.testing.chromium import find_chromium
from tests.support.bots.cavalgo import advance, beside, get_blocked, started, tour
from tests.support.bots.walks import echo_seed
from tests.support.plain_chromium import plain_chromium
from tests.support.playing import ONE_MOVE_LEFT, near_the_portal, place, sprint, tiles
from tests.support.visitor import FORMAT_1, button, make_a_move, ready, status

# Playwright loses track of a restored page, so the page acts and tells the server itself.
REPORT_ON_RETURN = """addEventListener("pageshow", (e) => e.persisted && setTimeout(() => {
  for (const key of ["ArrowUp", "ArrowDown"])
    dispatchEvent(new KeyboardEvent("keydown", { key }));
  const [moves, time] = ["moves", "time"].map((id) => document.getElementById(id).textContent);
  fetch(`${location.pathname}restored?${moves}&${time}`);
}, 100))"""


@pytest.mark.parametrize(
    ("slug", "restart", "tool", "summary"),
    [
        ("wayfinder", "#restart", "Earlier games", "Level 2, key found"),
        ("cavalgo", "#new-game", "Parties précédentes", "Niveau 5, grille 1/7 · 57 / 81 cases"),
        ("chaukhana", "#shuffle", "पिछले खेल", "6 चालें · 00:02"),
        ("echo", "#begin", "Parties précédentes", "Niveau 2 · Score 969"),
    ],
)
@pytest.mark.repeats
def test_a_restarted_game_outlasts_more_restarts_and_a_reload(
    visitor, slug, restart, tool, summary
):
    player, save = visitor(stepped=True), FORMAT_1[f"{slug}/:game"]
    page = player.play(slug, save=save)
    expect(button(page, tool)).to_be_hidden()
    for _ in range(1 if slug == "echo" else 7):
        page.press(restart, "Enter")
        if slug != "echo":
            make_a_move(page, slug)
    button(player.reload(), tool).click()
    listed = page.get_by_role("dialog", name=tool).locator("b")
    expect(listed).to_have_count(1 if slug == "echo" else 6)
    page.get_by_role("button", name=summary).click()
    assert player.saved(slug) == json.loads(save)["state"]
    if slug != "echo":  # the game that was in play has taken its place
        player.wait(800)
        button(page, tool).click()
        expect(listed).to_have_count(6)


@pytest.mark.long
def test_undo_gives_the_game_just_left_and_a_wrong_answer_ends_the_offer(visitor):
    get_blocked(game := started(1))
    player = visitor(stepped=True)
    page = player.play("cavalgo", save=game.to_save())
    page.press("#restart", "Enter")
    for _ in range(3):
        make_a_move(page, "cavalgo")
    for _ in range(2):
        page.press("#new-game", "Enter")
    button(page, "Rétablir").press("Enter")
    expect(page.locator("#turned")).to_have_text("4")

    player.play("cavalgo", save=beside("question")[0].to_save()).press("#restart", "Enter")
    expect(button(page, "Rétablir")).to_be_visible()
    game = Cavalgo.from_save(Fields(player.saved("cavalgo"), 1))
    squares = tour(game)
    for square in squares:
        page.press(f'#world [value="{square}"]:visible', "Enter")
        if game.choose(square) and game.asking is not None:
            break
    right = game.quiz.question(game.asking).right
    page.locator(".answers button").filter(has_not_text=right).first.press("Enter")
    player.wait(4_500)  # the next board is dealt, and the toast that hid the offer has gone
    expect(page.locator("#turned")).to_have_text("1")
    assert not page.is_visible("#undo")


@pytest.mark.long
def test_a_link_shows_its_board_after_a_restart_or_the_end(visitor):
    player = visitor()
    page = player.play("wayfinder", "?level=30")
    button(page, "Restart").click()
    make_a_move(page, "wayfinder")
    expect(player.reload().locator("#level")).to_have_text("1")
    expect(player.play("wayfinder", "?level=30").locator("#level")).to_have_text("30")

    player.store("wayfinder", near_the_portal(100, steps=0), "game:link:1:100")
    assert status(player.play("wayfinder", "?seed=1&level=100")).startswith("Row 1, column 1.")

    button(player.play("chaukhana", "?seed=7"), "रीसेट").click()
    assert tiles(player.play("chaukhana", "?seed=7")) == Chaukhana(7).tiles


@pytest.mark.long
def test_a_link_played_on_and_followed_in_a_second_tab_can_be_had_back_in_both(visitor):
    player, game = visitor(), started(3)
    advance(game, tour(game))
    game.tick(10_000)
    advance(game, tour(game)[:4])
    first = player.play("cavalgo", "?seed=3")
    first.evaluate(
        "(entry) => localStorage.setItem(...entry)",
        [player.key("cavalgo", "game:link:3:any"), encode(game.to_save(), 1)],
    )
    expect(player.reload().locator("#board")).to_have_text("2/7")
    second = player.play("cavalgo", "?seed=3", page=player.context.new_page())
    expect(second.locator("#board")).to_have_text("1/7")
    expect(button(second, "Rétablir")).to_be_visible()
    button(first, "Rétablir").click()
    for page in (first, second):
        expect(page.locator(".stats dd")).to_have_text(["1", "2/7", "5", "0"])


@pytest.mark.long
def test_echos_retry_deals_the_links_maze_and_offers_no_undo(visitor):
    player, seed = visitor(stepped=True), echo_seed(2, GameEvent.CAUGHT)
    page = player.play("echo", f"?seed={seed}&level=2")
    for name in ("COMMENCER", "RECOMMENCER"):
        button(page, name).press("Enter")
        sprint(player, seed, 2)
        expect(page.get_by_role("dialog", name="GAME OVER")).to_be_visible()
    player.play("echo", f"?seed={seed}&level=2")
    assert player.storage() == {}
    assert not page.is_visible("#undo")


def test_a_linked_game_sets_and_shows_no_record_of_its_own(visitor):
    player = visitor()
    player.store("chaukhana", ONE_MOVE_LEFT, "game:link:1:any")
    player.play("chaukhana", "?seed=1").click(place(15))
    expect(player.page.get_by_role("dialog")).to_be_visible()
    assert player.page.inner_text("#best") == "—"
    assert not [key for key in player.storage() if "best" in key]


@pytest.mark.long
def test_a_tab_that_only_followed_leaves_the_clock_alone_when_it_is_closed(visitor):
    player = visitor(stepped=True)
    first = player.play("chaukhana", save=Chaukhana(1).to_save())
    idle = player.play("chaukhana", page=player.context.new_page())
    make_a_move(first, "chaukhana")
    expect(idle.locator("#moves")).not_to_have_text("0")
    first.goto(player.url)
    player.wait(60_000)
    player.play("chaukhana")
    idle.goto(player.url)
    player.wait(1_500)
    assert player.saved("chaukhana")["elapsed_ms"] == 0
    expect(first.locator("#time")).to_have_text("00:01")


@pytest.mark.long
def test_a_frozen_tab_that_is_closed_leaves_the_newer_game_alone(server, tmp_path):
    def play(tab, moves):
        tab.wait_for("document.querySelector('main')?.ariaBusy === 'false'")
        tab.evaluate(f"""for (let n = 0; moves.textContent < {moves}; n++)
          dispatchEvent(new KeyboardEvent("keydown",
            {{ key: `Arrow${{n % 2 ? "Up" : "Down"}}` }}))""")

    with plain_chromium(tmp_path) as open_tab:
        play(sleeper := open_tab(server.url + "games/chaukhana/"), 5)
        sleeper.evaluate("document.onfreeze = () => { localStorage.froze = moves.textContent; }")
        sleeper.evaluate("onpagehide = () => { localStorage.left = 1; }")
        sleeper.send("Page.setWebLifecycleState", state="frozen")
        play(awake := open_tab(server.url + "games/chaukhana/"), 25)
        saved = "JSON.parse(localStorage[`quadrille:${location.pathname}:game`]).state.moves"
        awake.wait_for(f"{saved} === 25")
        sleeper.close()
        awake.wait_for("localStorage.left")  # written after all that the game writes as it closes
        seen = awake.evaluate(f"[localStorage.froze, moves.textContent, {saved}].join()")
    assert seen == "5,25,25", seen


@pytest.mark.long
def test_a_page_back_from_the_page_cache_catches_up_and_counts_no_time_away(
    quadrille_playwright, server
):
    with quadrille_playwright.chromium.launch(
        executable_path=find_chromium(),
        args=CHROMIUM_FLAGS,
        ignore_default_args=["--disable-back-forward-cache"],
    ) as browser:
        for other_tab in (None, Chaukhana(1).to_save() | {"moves": 64}):
            page = browser.new_page(service_workers="block")
            page.add_init_script(REPORT_ON_RETURN)
            page.goto(server.url + "games/chaukhana/")
            make_a_move(ready(page), "chaukhana")
            page.get_by_role("link", name="सारे खेल").click()
            expect(page).to_have_url(server.url)
            key = f"quadrille:{server.prefix}games/chaukhana/:game"
            left_at = json.loads(page.evaluate("(key) => localStorage[key]", key))["state"]
            if other_tab:
                page.evaluate(
                    "(entry) => localStorage.setItem(...entry)", [key, encode(other_tab, 1)]
                )
            else:
                page.wait_for_timeout(4_000)  # real time must pass, for the timer to leave it out
            page.evaluate("history.back()")
            moves, clock = server.wait_for("restored").split("?")[1].split("&")
            assert int(moves) - (other_tab or left_at)["moves"] in (1, 2)
            assert int(clock[-2:]) <= left_at["elapsed_ms"] // 1000 + 2

"""The board of the day, from the hub's card to each game's ending and back."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from games.chaukhana.rules import Game as Chaukhana
from games.echo.run import GameEvent, Run
from games.wayfinder.layout import deal
from quadrille.grid import route
from quadrille.saves.daily import SLOT, DailyResults, Win, day_of
from quadrille.seeds import Dice
from tests.support.bots import walks
from tests.support.bots.cavalgo import started, tour
from tests.support.bots.puzzle import solve
from tests.support.layout import inspect
from tests.support.offline import wait_until_kept
from tests.support.playing import place, sprint, square
from tests.support.visitor import NEVER_IDLE, PHONE, button, make_a_move, ready

SEED = 20261229
CLIPBOARD = (
    "if (isSecureContext) navigator.clipboard.writeText = async (text) => { window.copied = text };"
)


def on(visitor, seed=SEED, **options):
    """A visitor at noon on that date, with a stepped clock."""
    player = visitor(script=f"{NEVER_IDLE}; {CLIPBOARD}", timezone_id="UTC", **options)
    noon = datetime.strptime(f"{seed} 12", "%Y%m%d %H").replace(tzinfo=UTC)
    player.context.clock.install(time=noon.timestamp() - 60)
    player.context.clock.pause_at(noon.timestamp())
    return player


def with_wins(player, slug, days, seed=SEED):
    """The days before that date have been won."""
    wins = {day_of(seed) - n: Win(1, "earlier") for n in range(1, days + 1)}
    player.store(slug, DailyResults(wins).to_save(), SLOT)


def todays(player, slug):
    player.page.goto(player.url)
    return player.page.locator(f"[data-game={slug}] ~ a").filter(has_text="Today's board")


def follow(player, slug):
    with player.page.expect_navigation(url="**/?seed=*"):
        todays(player, slug).click()
    return ready(player.page)


def check_screen(player, **options):
    player.context.clock.resume()
    inspect(player.page, **options)


def test_from_the_card_to_a_shared_result(visitor):
    with_wins(player := on(visitor), "chaukhana", 2)
    expect(todays(player, "chaukhana")).to_contain_text("2 days in a row")
    page, (first, *rest) = follow(player, "chaukhana"), solve(Chaukhana(SEED).tiles)
    assert page.url == (link := f"{player.url}games/chaukhana/?seed={SEED}&level=1")
    page.click(place(first))
    player.wait(72_000)
    expect(todays(player, "chaukhana")).to_contain_text("Continue · 1 चाल · 01:12")
    expect(page.locator("[data-game=chaukhana] .play")).to_have_text("Play")

    follow(player, "chaukhana").evaluate(
        "(all) => all.forEach((one) => document.querySelector(one).click())", [*map(place, rest)]
    )
    player.wait(1_000)
    expect(page.get_by_role("dialog", name="कमाल कर दिया!")).to_contain_text("लगातार 3 दिन")
    button(page, "नतीजा शेयर करो").click()
    result = f"{len(rest) + 1} चालें · 01:12"
    assert page.evaluate("copied") == f"चौखाना 2026-12-29 · {result}\n{link}"
    assert list(player.storage()) == [player.key("chaukhana", SLOT)]
    expect(todays(player, "chaukhana")).to_have_text(
        f"Today's board 3 days in a row Won · {result}"
    )


@pytest.mark.long
def test_the_link_follows_the_players_own_date_past_midnight(visitor):
    player = visitor(script=NEVER_IDLE, timezone_id="Pacific/Auckland")
    player.context.clock.install(time=datetime(2026, 12, 31, 10, 50, tzinfo=UTC).timestamp())
    link = todays(player, "echo")
    expect(link).to_have_attribute("href", "games/echo/?seed=20261231&level=3")
    player.context.clock.fast_forward("11:00")
    expect(link).to_have_attribute("href", "games/echo/?seed=20270101&level=3")
    player.context.clock.set_system_time(datetime(2026, 6, 1, tzinfo=UTC).timestamp())
    expect(link).to_have_attribute("href", "games/echo/?seed=20260601&level=3")


@pytest.mark.long
def test_it_opens_offline(visitor, server):
    player = visitor(service_workers="allow")
    player.page.goto(player.url)
    wait_until_kept(player.page)
    server.stop()
    make_a_move(follow(player, "wayfinder"), "wayfinder")
    expect(todays(player, "wayfinder")).to_contain_text("Continue · 1 step")


@pytest.mark.long
def test_wayfinder_ends_at_the_portal_and_a_second_win_changes_nothing(visitor):
    player, maze = on(visitor), deal(SEED)
    (last,) = walks.directions(
        near := route(maze.key, maze.portal, maze.floor)[-2], maze.portal, maze.floor
    )
    for steps in (300, 200):
        save = {"seed": SEED, "level": 1, "row": near[0], "column": near[1], "has_key": True}
        player.store("wayfinder", save | {"steps": steps}, f"game:link:{SEED}:1")
        (page := follow(player, "wayfinder")).keyboard.press(walks.KEYS[last])
        player.wait(100)
        expect(page.get_by_role("dialog")).to_contain_text("301 steps")
        expect(page.get_by_text("Your first win counts")).to_be_visible(visible=steps == 200)
    expect(player.reload().get_by_role("dialog")).to_have_count(0)
    player.wait(100)
    check_screen(player, may_scroll=False)
    button(page, "Play again").click()
    make_a_move(page, "wayfinder")
    button(page, "Restart").click()
    button(page, "Share this board").click()
    assert page.evaluate("copied").startswith("Wayfinder 100 2026-12-29 · 301 steps\n")


@pytest.mark.long
def test_cavalgo_stays_on_its_picture(visitor):
    with_wins(player := on(visitor, reduced_motion="reduce"), "cavalgo", 11)
    page, game = follow(player, "cavalgo"), started(SEED, 2)
    for number in tour(game):
        square(page, game, number).press("Enter")
    player.wait(10_000)
    expect(page.locator("#table")).to_contain_text("35 sauts · sans indice 12 jours de suite")
    assert page.locator(".stats dd").all_inner_texts() == ["2", "1/1", "36", "0"]
    check_screen(player)
    expect(follow(player, "cavalgo").get_by_role("dialog")).to_contain_text("35 sauts")
    check_screen(player)


@pytest.mark.long
def test_echo_offers_the_same_maze_and_no_next_level(visitor):
    seed = next(day for day in range(20261201, 20261232) if escapes(day))
    with_wins(player := on(visitor, seed, **PHONE), "echo", 4, seed)
    button(page := follow(player, "echo"), "COMMENCER").click()
    sprint(player, seed, 3)
    expect(page.get_by_role("dialog", name="NIVEAU TERMINÉ !")).to_contain_text("5 jours de suite")
    expect(button(page, "REJOUER")).to_be_focused()
    assert list(player.storage()) == [player.key("echo", SLOT)]
    check_screen(player, may_scroll=False)
    button(page, "REJOUER").click()
    expect(page.locator("#level")).to_have_text("3")
    expect(follow(player, "echo").get_by_role("dialog")).to_contain_text("Score")
    check_screen(player, may_scroll=False)


def escapes(seed):
    """Even if the sprint starts a little late."""
    runs = [Run(seed, 3) for _ in range(6)]
    for delay, run in enumerate(runs):
        for _ in range(3 * delay):
            run.tick()
    return all(walks.sprint(run) is GameEvent.ESCAPED for run in runs)


@pytest.mark.long
def test_the_starter_needs_no_ending_of_its_own(visitor, with_starter):
    page = follow(player := on(visitor), "lanterns")
    for number in Dice(SEED).shuffled(range(16))[:7]:
        page.click(place(number))
    player.wait(100)
    expect(page.get_by_role("dialog")).to_contain_text("7 moves")
    expect(button(page, "Next level")).to_be_hidden()
    check_screen(player)
    page.keyboard.press("Escape")
    expect(page.locator("footer p")).to_have_text("Level 6 · Moves 0")


@pytest.mark.long
def test_chaukhanas_ending_and_the_hub_in_every_state_fit(visitor):
    player = on(visitor)
    for slug, days in (("chaukhana", 364), ("wayfinder", 3)):
        with_wins(player, slug, days)
    nearly = Chaukhana(SEED).to_save() | {
        "tiles": [*range(1, 15), 0, 15],
        "moves": 183,
        "elapsed_ms": 172_000,
    }
    player.store("chaukhana", nearly, f"game:link:{SEED}:1")
    follow(player, "chaukhana").click(place(15))
    player.wait(1_000)
    check_screen(player, may_scroll=False)
    make_a_move(follow(player, "cavalgo"), "cavalgo")
    make_a_move(page := player.play("wayfinder"), "wayfinder")
    button(page, "Restart").click()
    make_a_move(page, "wayfinder")
    expect(todays(player, "cavalgo")).to_contain_text("Continue · 2 / 36 cases")
    check_screen(player)

"""Every game with progress can be found from the hub and from Earlier games."""

import pytest
from playwright.sync_api import expect

from games.wayfinder.rules import Game as Wayfinder
from quadrille.saves.format import encode
from tests.support.layout import inspect
from tests.support.playing import near_the_portal
from tests.support.visitor import NEVER_IDLE, button, make_a_move, ready, status


def links_to_wayfinder(player):
    player.page.goto(player.url)
    return player.page.locator("a[href*=wayfinder]:not(.daily, .earlier)")


@pytest.mark.long
def test_a_game_begun_under_a_link_is_on_the_hub_and_leads_to_the_players_own(visitor):
    player = visitor(script=NEVER_IDLE)
    player.store("wayfinder", encode(Wayfinder(1, 57).to_save(), 1, "Level 57"))
    make_a_move(page := player.play("wayfinder", "?seed=7&level=3"), "wayfinder")
    linked = status(page)
    expect(cards := links_to_wayfinder(player)).to_contain_text(["Level 57", "From a link Level 3"])
    cards.last.click()
    assert status(ready(page)) == linked
    button(page, "Earlier games").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Level 57").click()
    expect(ready(page).locator("#level")).to_have_text("57")


@pytest.mark.long
def test_several_links_played_or_not_are_on_the_hub_and_in_earlier_games(visitor):
    player = visitor(script=NEVER_IDLE)
    page = player.play("wayfinder", "?seed=7&level=3")
    expect(links_to_wayfinder(player).locator(".play")).to_have_text("Play")
    assert player.storage() == {}

    button(player.play("wayfinder", "?seed=7&level=3"), "Restart").click()
    make_a_move(page, "wayfinder")
    linked = status(page)
    expect(card := links_to_wayfinder(player)).to_contain_text("Level 1 From a link")
    card.click()
    assert status(ready(page)) == linked
    expect(page).to_have_url(f"{player.url}games/wayfinder/?seed=7&level=3")

    make_a_move(player.play("wayfinder", "?level=30"), "wayfinder")
    player.play("wayfinder", save=Wayfinder(1, 57).to_save())
    expect(links_to_wayfinder(player)).to_contain_text(["Level 57", "From a link Level 30"])
    inspect(page)
    page.get_by_role("link", name="Level 57").click()
    button(ready(page), "Earlier games").click()
    rows = page.locator("#shell-earlier-list button")
    expect(rows).to_contain_text(["Level 30 From a link", "Level 1 From a link"])
    with page.expect_navigation():
        rows.last.click()
    assert status(ready(page)) == linked

    button(page, "Earlier games").click()
    with page.expect_navigation():
        rows.filter(has_text="Level 57 My game").click()
    expect(ready(page).locator("#level")).to_have_text("57")


def test_the_card_of_a_finished_campaign_says_so(visitor):
    player = visitor(script=NEVER_IDLE)
    player.play("wayfinder", save=near_the_portal(100, steps=0))
    expect(links_to_wayfinder(player).locator(".play")).to_have_text("Finished")


@pytest.mark.long
def test_a_card_leads_to_a_game_that_was_replaced(visitor):
    player = visitor(script=NEVER_IDLE)
    earlier = player.page.get_by_role("link", name="Earlier games")
    player.store("wayfinder", encode(Wayfinder(1, 57).to_save(), 1, "Level 57"))
    expect(links_to_wayfinder(player)).to_contain_text("Level 57")
    expect(earlier).to_have_count(0)
    player.store("wayfinder", encode(Wayfinder(1, 3).to_save(), 1, "Level 3"), "game:restored:1")
    expect(links_to_wayfinder(player)).to_contain_text("Level 3")
    earlier.click()
    ready(page := player.page).get_by_role("button", name="Level 57").click()
    expect(page).to_have_url(f"{player.url}games/wayfinder/")
    for _ in range(2):
        button(page, "Restart").click()
    expect(links_to_wayfinder(player).locator(".play")).to_have_text("Play")
    expect(earlier).to_be_visible()

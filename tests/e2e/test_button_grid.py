"""The grid of buttons, in the starter and in a game whose board changes size."""

import pytest
from playwright.sync_api import expect

from quadrille.site.build import build
from tests.support.programs import add_game
from tests.support.visitor import button

GROWING = """from quadrille.browser.button_grid import ButtonGrid, Face
from quadrille.browser.page import ready

def press(pressed):
    board.draw(2, 5, lambda cell: Face("*", "Mine", "mine") if cell == pressed else Face("1"))

board = ButtonGrid("board", press)
board.draw(3, 3, lambda cell: Face(pressed=False))
ready()
"""


def test_arrows_move_the_focus_and_tab_stops_once(visitor, with_starter):
    page = visitor().play("lanterns", "?seed=1&level=6")
    for key in ("Right", "Up", "Right", "Down"):  # the first only enters, and the edge holds
        page.keyboard.press(f"Arrow{key}")
    page.keyboard.press("Tab")
    expect(button(page, "Restart")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(button(page, "Row 2, column 2")).to_be_focused()
    states = "(all) => all.map((one) => one.ariaPressed)"
    before = page.locator("#board button").evaluate_all(states)
    page.keyboard.press("Space")
    after = page.locator("#board button").evaluate_all(states)
    assert [n for n in range(16) if before[n] != after[n]] == [0, 1, 2, 4, 5, 6, 8, 9, 10]


@pytest.mark.long
def test_a_grid_takes_any_size(project, visitor, server):
    add_game(project, "mines", GROWING, body='<div id="board"></div>')
    server.site = build(project).files
    button(page := visitor().play("mines"), "Row 2, column 3").click()
    expect(page.locator("#board button")).to_have_count(10)
    expect(button(page, "Mine, Row 2, column 3")).to_have_class("mine")
    last, above = (button(page, f"1, Row {row}, column 5").bounding_box() for row in (2, 1))
    assert (last["x"], last["y"] > above["y"]) == (above["x"], True)

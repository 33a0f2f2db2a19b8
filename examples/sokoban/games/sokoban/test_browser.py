from playwright.sync_api import expect


def test_keys_solve_level_1_and_the_game_resumes(open_game):
    page = open_game("sokoban")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("dialog", name="Level solved!")).to_be_visible()
    page.get_by_role("button", name="Next level").click()
    page.keyboard.press("ArrowUp")

    page = open_game("sokoban")
    assert (page.inner_text("#name"), page.inner_text("#moves")) == ("Two orders", "1")
    page.keyboard.press("z")  # undo reaches back past the reload
    assert page.inner_text("#moves") == "0"


def test_thumbs_push_and_restart(open_game):
    page = open_game("sokoban", viewport={"width": 360, "height": 640}, has_touch=True)
    for _ in range(2):
        page.get_by_role("button", name="Right").tap()
    expect(page.get_by_text("Pushed. At row 2, column 3. Crate right.")).to_be_attached()
    page.get_by_role("button", name="Restart").tap()
    expect(page.locator("#moves")).to_have_text("0")

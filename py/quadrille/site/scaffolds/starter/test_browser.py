def test_it_starts_plays_and_resumes(open_game):
    page = open_game("starter", "seed=1")
    page.get_by_role("button", name="Row 2, column 2").click()
    assert page.inner_text("#moves") == "1"

    page = open_game("starter", "seed=1")
    assert page.inner_text("#moves") == "1"

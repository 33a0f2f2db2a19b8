"""A fork changes a table of levels, and its players keep the level that they had reached."""

import pytest

from games.cavalgo import rules as cavalgo
from games.echo import rules as echo
from games.wayfinder import layout, themes
from games.wayfinder import rules as wayfinder
from quadrille import levels
from quadrille.maze import START
from quadrille.saves import Fields
from tests.support.bots.cavalgo import advance, started, tour
from tests.support.checks import reloaded
from tests.support.playing import near_the_portal


def test_a_finished_wayfinder_goes_on_into_added_levels(monkeypatch):
    save = Fields(near_the_portal(100, steps=0))
    monkeypatch.setattr(wayfinder, "WAYFINDER_LEVELS", 110)
    game = wayfinder.Game.from_save(save)
    assert (game.level, game.player, game.completed) == (101, START, False)
    assert themes.theme_of(game.level).name == "Forest"


@pytest.mark.parametrize("size", [11, 21, 31])
def test_another_size_of_maze_costs_no_level(monkeypatch, size):
    saves = [Fields(near_the_portal(57, steps)) for steps in range(1, 30)]
    monkeypatch.setattr(layout, "SIZE", size)
    for game in map(wayfinder.Game.from_save, saves):
        assert game.level >= 57
        assert game.player in game.floor


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("quadrille.levels._QUESTIONS", {1: 0, 5: 2}),
        ("quadrille.levels._QUESTIONS", {1: 0}),
        ("quadrille.levels._TOUR_SIZES", (5,) * 46),
        ("quadrille.levels._TOUR_SIZES", (12,) * 46),
        ("games.cavalgo.quiz.QUESTIONS", ()),
        ("games.cavalgo.rules.BOARDS_PER_LEVEL", 3),
    ],
)
def test_a_changed_table_costs_cavalgo_no_level(monkeypatch, name, table):
    advance(game := started(1, 5), tour(game)[:70])
    save = Fields(game.to_save() | {"board": 6, "bonus": 2})
    monkeypatch.setattr(name, table)
    game = cavalgo.Game.from_save(save)
    assert (game.level, game.number, game.bonus) == (5, min(6, cavalgo.BOARDS_PER_LEVEL), 2)
    assert game.legal
    assert reloaded(game).to_save() == game.to_save()


def test_a_finished_cavalgo_goes_on_into_added_levels(monkeypatch):
    save = Fields(started(1, 46).to_save() | {"finished": True, "board": 3})
    monkeypatch.setattr(levels, "_TOUR_SIZES", (*levels._TOUR_SIZES, 7))
    monkeypatch.setattr(cavalgo, "CAVALGO_LEVELS", 47)
    game = cavalgo.Game.from_save(save)
    assert (game.level, game.number, game.finished, game.board.size) == (47, 1, False, 7)


def test_a_lower_full_score_costs_echo_no_level(monkeypatch):
    save = Fields(echo.Game(1, 3, 1_800, advanced=True).to_save())
    monkeypatch.setattr(echo, "FULL_SCORE", 500)
    assert echo.Game.from_save(save).level == 3

from games.starter.rules import LEVELS, Game
from quadrille.saves import Fields


def test_every_deal_can_be_won():
    for seed in range(200):
        game = Game(seed, level=seed % LEVELS + 1)
        assert not game.won
        for cell in game.solution:
            game.press(cell)
        assert game.won


def test_a_press_switches_a_lantern_and_its_neighbours():
    game = Game(seed=1)
    before = set(game.dark)
    game.press((0, 1))
    assert game.dark ^ before == {(0, 0), (0, 1), (0, 2), (1, 1)}


def test_a_save_brings_the_game_back():
    game = Game(seed=1, level=3)
    game.press((2, 2))
    restored = Game.from_save(Fields(game.to_save()))
    assert (restored.level, restored.dark, restored.presses) == (3, game.dark, [(2, 2)])

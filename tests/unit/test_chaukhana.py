import pytest

from games.chaukhana.rules import Game
from quadrille import puzzle
from quadrille.durations import clock_text
from quadrille.grid import DOWN, LEFT, RIGHT, UP
from quadrille.saves import BadSave, Fields
from quadrille.seeds import Dice
from tests.support.bots.puzzle import GOAL, solve
from tests.support.checks import reloaded


def has_solvable_parity(tiles):
    """The permutation's parity, by swaps, must equal that of the gap's distance from home."""
    order, swaps = [tile or 16 for tile in tiles], 0
    assert sorted(order) == list(range(1, 17))  # or the swaps would never end
    for place in range(16):
        while order[place] != place + 1:
            home = order[place] - 1
            order[place], order[home] = order[home], order[place]
            swaps += 1
    row, column = divmod(tiles.index(0), 4)
    return swaps % 2 == (6 - row - column) % 2


def solved_game():
    game = Game(1)
    for place in solve(game.tiles):
        game.tap(place)
    return game


def test_every_shuffle_is_solvable_and_unsolved():
    for seed in range(500):
        tiles = Game(seed).tiles
        assert sorted(tiles) == list(range(16))
        assert tiles != GOAL
        assert has_solvable_parity(tiles)


def test_the_solvability_check_agrees_on_any_arrangement():
    for seed in range(300):
        tiles = tuple(Dice(seed).shuffled(range(16)))
        assert puzzle.is_solvable(tiles) == has_solvable_parity(tiles)


def test_a_shuffle_is_220_slides_and_never_undoes_one():
    boards = [GOAL, *(puzzle.scramble(Dice(7), slides) for slides in range(1, 221))]
    assert Game(7).tiles == boards[220]
    assert all(puzzle.slide(boards[n], boards[n + 1].index(0)) == boards[n + 1] for n in range(220))
    assert all(boards[n] != boards[n + 2] for n in range(219))


def test_only_neighbours_of_the_gap_move():
    movers = [place for place in range(16) if Game(0, shuffled=False).tap(place)]
    assert movers == [11, 14]


def test_an_arrow_moves_a_tile_the_way_it_points_and_never_wraps():
    game = Game(0, shuffled=False)
    assert not game.push(LEFT)
    assert not game.push(UP)
    assert [game.push(RIGHT) and game.tiles[game.last_place] for _ in range(3)] == [15, 14, 13]
    assert not game.push(RIGHT)
    assert game.push(DOWN)
    assert game.tiles[game.last_place] == 9
    assert game.moves == 4


def test_a_swipe_moves_only_toward_the_gap():
    game = Game(0, shuffled=False)
    assert not game.swipe(14, LEFT)
    assert not game.swipe(13, RIGHT)
    assert game.swipe(14, RIGHT)


def test_a_won_board_is_locked_and_celebrates_until_dismissed():
    game = solved_game()
    assert not game.tap(14)
    assert (game.running, game.celebrating) == (False, True)
    game.dismiss_victory()
    assert not reloaded(game).celebrating


def test_only_a_shuffled_game_sets_a_record():
    game = solved_game()
    assert game.is_fair_win()
    reset = Game(1, shuffled=False)
    reset.tap(14)
    reset.tap(15)
    assert reset.won
    assert not reset.is_fair_win()


@pytest.mark.parametrize(("ms", "text"), [(0, "00:00"), (59_999, "00:59"), (6_005_000, "100:05")])
def test_clock_text(ms, text):
    assert clock_text(ms) == text


def test_a_save_round_trips_at_every_move():
    game = Game(3)
    for place in solve(game.tiles):
        game.tap(place)
        game.elapsed_ms += 250
        again = reloaded(game)
        assert (again.to_save(), again.won) == (game.to_save(), game.won)


def test_a_save_of_another_size_is_refused_though_it_could_be_solved():
    save = Game(3).to_save() | {"tiles": list(puzzle.scramble(Dice(3), 20, side=3)), "moves": 5}
    with pytest.raises(BadSave, match="another size"):
        Game.from_save(Fields(save))

"""Bots play Cavalgo at every size."""

import pytest

from games.cavalgo.rules import ADVANCE_MS, GameEvent, Phase
from quadrille.knight import tour_starts
from quadrille.levels import tour_level
from quadrille.seeds import Dice
from quadrille.tours import finish
from tests.support.bots.cavalgo import started, win
from tests.support.checks import is_tour, reloaded

pytestmark = pytest.mark.long


def test_a_bot_plays_every_board_of_the_first_twelve_levels():
    game = started(1)
    for level in range(1, 13):
        for number in range(1, 8):
            assert (game.level, game.number, game.turned_count) == (level, number, 1)
            assert win(game) == [GameEvent.JUMPED, GameEvent.WON]
            events = game.tick(ADVANCE_MS)
        assert events == [GameEvent.DEALT, GameEvent.LEVEL_UP]
    assert game.bonus == 0


@pytest.mark.parametrize("level", range(13, 47))
def test_a_bot_wins_the_last_board_of_each_larger_level(level):
    game = started(level, level)
    game.number = 7
    assert len(game.board.question_squares) == tour_level(level).questions
    win(game)
    assert reloaded(game).phase is Phase.WON
    assert game.tick(ADVANCE_MS)[-1] is (
        GameEvent.CAMPAIGN_WON if level == 46 else GameEvent.LEVEL_UP
    )
    assert (game.level, game.number) == (min(level + 1, 46), 1)


@pytest.mark.parametrize("level", range(1, 47))
def test_a_tour_is_found_from_sampled_starts_at_every_size(level):
    size, dice = tour_level(level).size, Dice(level)
    for start in (dice.choice(tour_starts(size)) for _ in range(4)):
        assert is_tour([start, *finish(size, [start]).rest], size)

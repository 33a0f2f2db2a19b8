"""How hard ÉchoLabyrinthe is, over hundreds of games."""

import pytest

from tests.support.bots.echo import win_rate

pytestmark = pytest.mark.long


def test_a_bot_that_knows_only_its_pings_wins_often_and_level_1_most():
    rates = [win_rate(level, games) for level, games in ((1, 100), (2, 40), (3, 40), (4, 40))]
    assert rates[0] >= 0.85
    assert rates[3] >= 0.50
    assert rates[0] > max(rates[1:])

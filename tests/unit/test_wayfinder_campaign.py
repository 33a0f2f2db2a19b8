"""Every maze of several Wayfinder campaigns."""

import pytest

from games.wayfinder.layout import SIZE, deal
from quadrille.grid import neighbours, route
from quadrille.maze import START, carve
from quadrille.seeds import Dice, next_seed
from tests.support.checks import border_is_whole, flood

pytestmark = pytest.mark.long


@pytest.mark.parametrize("campaign", range(8))
def test_all_100_mazes_of_a_campaign_are_sound(campaign):
    seed = campaign
    for _ in range(100):
        floor, key, portal = deal(seed)
        carved = carve(SIZE, Dice(seed))
        from_start, from_key = flood(START, carved), flood(key, carved)
        assert set(flood(START, floor)) == floor
        assert border_is_whole(floor, 25)
        assert from_start[key] == max(from_start.values())
        assert portal not in route(START, key, carved)
        assert len(neighbours(portal, carved)) == 1
        assert min(from_start[portal], from_key[portal]) >= 20
        assert 0 < len(floor - carved) <= 8
        assert all(len(neighbours(pocket, floor)) == 1 for pocket in floor - carved)
        seed = next_seed(seed)

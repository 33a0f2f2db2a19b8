import pytest

from tests.support.golden import DIGESTS, digest


@pytest.mark.parametrize("slug", DIGESTS)
def test_seeds_still_deal_the_same_boards(slug):
    assert digest(slug) == DIGESTS[slug]

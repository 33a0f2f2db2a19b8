"""What fingers and gamepads are taken to mean."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quadrille.browser._gamepad_axes import Axes
from quadrille.browser._touches import Touches
from quadrille.grid import DOWN, LEFT, RIGHT, UP

HERE, FAR = (0, 0), (0, 40)


def last_of(*frames, is_standard=False):
    axes = Axes()
    return [axes.directions(values, is_standard=is_standard) for values in frames][-1]


@given(st.lists(st.sampled_from([-1, 0, 1, 1.2857]), max_size=10), st.booleans())
def test_a_device_that_nobody_touches_steers_nowhere(values, is_standard):
    assert last_of(values, values, is_standard=is_standard) == set()


def test_a_stick_counts_once_it_has_been_seen_at_rest():
    assert last_of([1, 0], [1, -1]) == {UP}
    assert last_of([1, 0], [0.1, 0], [0.9, 0]) == {RIGHT}


@pytest.mark.parametrize(
    ("value", "ways"),
    [(-1, {UP}), (-3 / 7, {RIGHT}), (1 / 7, {DOWN}), (5 / 7, {LEFT}), (1, set()), (0, set())],
)
def test_a_d_pad_on_one_axis(value, ways):
    assert last_of([0] * 9 + [9 / 7], [0] * 9 + [value]) == ways


def test_a_d_pad_on_two_axes_but_not_a_pair_of_pedals_or_a_standard_pads_other_stick():
    assert last_of([0] * 6, [0] * 4 + [-1, 0]) == {LEFT}
    assert last_of(*([0, 0, 1, pedal] for pedal in (1, 0.6, 0.1, 0.6, 1))) == set()
    assert last_of([0] * 4, [0, 0, -1, 0], is_standard=True) == set()


@pytest.mark.parametrize("steers", [False, True])
@pytest.mark.parametrize("moves_first", [False, True])
def test_a_still_finger_taps_beside_a_thumb_that_steers_but_not_one_that_pans(steers, moves_first):
    fingers = Touches()
    fingers.down(1, HERE, is_first=True, steers=steers)
    fingers.move(1, FAR if moves_first else HERE)
    fingers.down(2, HERE, is_first=False, steers=False)
    assert not fingers.up(1, FAR)
    assert fingers.up(2, HERE) == steers


def test_a_finger_that_the_browser_took_spoils_taps_only_until_all_are_lifted():
    fingers, tapped = Touches(), []
    for is_taken in (True, False):
        fingers.down(1, HERE, is_first=True, steers=False)
        if is_taken:
            fingers.cancel(1)
        fingers.down(2, HERE, is_first=False, steers=False)
        tapped.append(fingers.up(2, HERE))
    assert tapped == [False, True]

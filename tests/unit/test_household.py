"""Runs the state machine, and shows that it can find what the last release got wrong."""

import pytest

from tests.support.household import PROMISES, trial, wander
from tests.support.kits import RELEASED, TODAY

# For each promise, steps of the machine that break it in the last release.
BREACHES = {
    "a later release's save stays": lambda h: (h.a_later_release_saves(""), h.wake(0)),
    "a press drops one game at most": lambda h: (
        h.restore_from_another_device(earlier=12), h.wake(0), h.restart(0),
    ),
    "a restore never replaces later play": lambda h: (
        h.play(0, 30), h.restore_from_another_device(fills=True), h.play(0, 1),
        h.fill_or_empty_storage(None), h.play(0, 1, is_awake=False), h.play(0, 1),
    ),
    "the later restore wins": lambda h: (
        h.restore_from_another_device(), h.restore_from_another_device(is_clock_set_back=True),
        h.open(""),
    ),
    "a newer slot stays": lambda h: h.save_over_a_newer_slot(),
    "a backup gives the game back": lambda h: (h.restart(0, into=5), h.back_up()),
    "a stale tab's moves are kept": lambda h: (
        h.play(0, 1), h.open(""), h.play(1, 2), h.play(0, 0, is_awake=False),
    ),
    "undo gives the game just left": lambda h: (
        h.play(0, 30), h.restart(0), h.play(0, 2), h.restart(0), h.undo(0),
    ),
    "a loss ends the offer to undo": lambda h: (h.play(0, 1), h.restart(0), h.lose(0)),
    "a follower stores no clock": lambda h: (h.open(""), h.play(0, 1), h.wake(1), h.close(1)),
    "the warning goes when saving works": lambda h: (
        h.fill_or_empty_storage(0), h.play(0, 30), h.fill_or_empty_storage(None), h.play(0, 1),
    ),
    "the hub leads to a linked game": lambda h: (
        h.open("?seed=7"), h.play(1, 1), h.continue_from_the_hub(),
    ),
    "earlier games lists every game": lambda h: (
        h.open("?seed=7"), h.play(1, 1), h.choose_an_earlier_game(0, 0),
    ),
    "an unplayed link stores nothing": lambda h: h.open("?seed=7"),
}  # fmt: skip


@pytest.mark.parametrize("seed", range(40))
def test_every_promise_holds_through_a_run_of_mishaps(seed):
    wander(seed, length=40)


def take_steps(kit, breach, *promises):
    household = trial(kit, *promises)()
    household.begin(has_own_measure=breach != "a backup gives the game back")
    BREACHES[breach](household)


@pytest.mark.parametrize("promise", BREACHES)
def test_what_breaks_a_promise_in_the_last_release_breaks_none_today(promise):
    with pytest.raises(AssertionError, match=promise):
        take_steps(RELEASED, promise, promise)
    take_steps(TODAY, promise, *PROMISES)

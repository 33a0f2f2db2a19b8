"""The small parts of quadrille.browser, against a fake browser."""

from unittest.mock import MagicMock

import pytest

from quadrille.grid import LEFT, UP
from tests.support.fake_browser import Device, Node, Tab


@pytest.fixture
def tab():
    return Tab(Device())


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_wake_inside_a_frame_asks_for_exactly_one_more(tab, goes_on):
    loop = tab.timing.FrameLoop(lambda _: loop.wake() or goes_on)
    loop.wake()
    tab.frames.pop()(0)
    assert len(tab.frames) == 1


def test_a_stopwatch_stands_still_while_the_page_is_left(tab):
    now = [0]
    tab.timing.monotonic = lambda: now[0]
    stopwatch = tab.timing.Stopwatch()
    for now[0], kind in ((1, "pagehide"), (21, "pageshow"), (23, "nothing")):
        tab.window.fire(kind)
    assert stopwatch.lap() == 3_000


def test_a_tone_without_volume_is_left_out(tab):
    tab.js.AudioContext = MagicMock()
    synth, tone = tab.audio.Synth(), tab.audio.Tone(440, 1)
    synth.wake()
    synth.play(tone._replace(volume=0), tone)
    assert tab.js.AudioContext.new().createOscillator.call_count == 1


def test_steering_takes_a_pad_that_lacks_a_direction_and_no_frames_without_a_gamepad(tab):
    said = []
    pad = Node(
        querySelector=lambda selector: Node(classList=Node()) if "left" in selector else None
    )
    tab.controls.Steering(pad, said.append, said.append)
    for key in ("ArrowUp", "ArrowLeft"):
        for kind in ("keydown", "keyup"):
            tab.window.fire(kind, key=key, code=key, repeat=0, ctrlKey=0, metaKey=0, altKey=0)
    assert (said, tab.frames) == ([UP, UP, LEFT, LEFT], [])


def test_a_timer_never_fires_early():
    tab = Tab(Device())
    tab.timing.Timer(print).start(1e-13)
    assert [ms for ms, _ in tab.timers.values()] == [1]

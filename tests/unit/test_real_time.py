"""The parts of an action game, against a fake browser."""

import math
from unittest.mock import MagicMock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quadrille.saves import BadSave, Fields
from quadrille.saves.format import decode, encode
from quadrille.scores import HighScores
from quadrille.steps import Steps
from tests.support.fake_browser import Device, Node, Tab

PARTS = ("loop", "keys", "mute", "media")
FINITE = st.floats(allow_nan=False, allow_infinity=False)
ROWS = st.lists(st.tuples(st.integers(-5, 30), st.text(max_size=2)), max_size=14)


def key(tab, kind, name, code=None, **more):
    details = {"repeat": 0, "ctrlKey": 0, "metaKey": 0, "altKey": 0} | more
    tab.window.fire(kind, key=name, code=code or name, **details)


@given(st.lists(st.integers(0, 100)))
def test_steps_depend_on_the_time_and_not_on_the_frames(frames):
    steps = Steps(20)
    assert sum(map(steps.due, frames)) == sum(frames) // 20


def test_a_long_frame_makes_no_jump_and_a_long_step_still_comes():
    assert (Steps(20).due(60_000), Steps(500).due(60_000)) == (5, 1)


def test_the_loop_stops_within_a_frame_and_when_the_player_leaves():
    tab, now, said = Tab(Device(), parts=PARTS), [0], []
    tab.timing.monotonic = lambda: now[0]

    def step(ms):
        said.append(ms)
        if len(said) == 2:
            loop.stop()

    def frame(seconds):
        now[0] += seconds
        tab.frames.pop()(0)

    loop = tab.loop.StepLoop(
        step, lambda: said.append("draw"), step_ms=25, on_pause=lambda: said.append("pause")
    )
    loop.start()
    frame(1)
    assert (said, tab.frames) == ([25, 25, "draw"], [])
    now[0] += 60
    loop.start()
    frame(1 / 32)
    for _ in range(2):
        tab.window.fire("blur")
    frame(1)
    assert (said[3:], tab.frames) == ([25, "draw", "pause", "draw"], [])


def test_keys_are_held_until_they_are_let_go_in_any_way():
    tab = Tab(Device(), parts=PARTS)
    keys = tab.keys.HeldKeys()
    for let_go in (
        lambda: key(tab, "keyup", "Z", "KeyW"),  # Shift went down meanwhile
        lambda: tab.window.fire("blur"),
        lambda: key(tab, "keyup", "Meta"),
    ):
        key(tab, "keydown", "z", "KeyW")
        assert ["KeyW" in keys, "Z" in keys, "w" in keys, bool(keys)] == [True, True, False, True]
        let_go()
        assert not keys


def test_each_fresh_press_acts_once_however_short_it_is():
    tab, presses = Tab(Device(), parts=PARTS), []
    tab.keys.HeldKeys(on_press={"Space": lambda: presses.append(1)})
    for details in ({}, {"repeat": 1}, {"ctrlKey": 1}, {}):
        key(tab, "keydown", " ", "Space", **details)
        key(tab, "keyup", " ", "Space")
    key(tab, "keydown", "a", "KeyA")
    assert presses == [1, 1]


def test_steering_needs_no_pad_and_leaves_a_text_field_its_arrows():
    tab, prevented = Tab(Device(), parts=PARTS), []
    steering, keys = tab.controls.Steering(None), tab.keys.HeldKeys()
    for name in ("ArrowUp", "ArrowLeft", "ArrowDown"):
        key(tab, "keydown", name)
    assert steering.held == (0, -1)
    tab.window.fire("blur")
    tab.js.document.activeElement = Node(matches=lambda _: True)
    key(tab, "keydown", "ArrowRight", preventDefault=lambda: prevented.append(1))
    assert (steering.held, bool(keys), prevented) == ((0, 0), False, [])


def test_one_mute_covers_tones_and_sounds_and_every_tab():
    device = Device()
    one, other = Tab(device, parts=PARTS), Tab(device, parts=PARTS)
    mutes = [tab.mute.Mute() for tab in (one, other)]
    one.js.AudioContext, one.media._preloaded = MagicMock(), lambda *_: Node(buffer=1)
    one.js.navigator.userActivation = None
    context = one.js.AudioContext.new()
    context.createGain.side_effect, context.state = MagicMock, "running"
    one.media.Sound("music.wav").play(loop=True)
    (synth := one.audio.Synth()).wake()
    one.click("mute")
    synth.play(one.audio.Tone(440, 1))
    (way_out,) = context.createBufferSource().connect().connect.call_args.args
    assert (way_out.gain.value, context.createOscillator.call_count) == (0, 0)
    assert Tab(device, parts=PARTS).mute.Mute().muted
    other.window.fire("storage")
    other.click("mute")
    one.window.fire("storage")
    assert ([mute.muted for mute in mutes], way_out.gain.value) == ([False, False], 1)


@given(FINITE, st.lists(FINITE), st.lists(st.text()))
def test_floats_and_texts_come_back_as_they_were_saved(number, numbers, texts):
    save = decode(encode({"a": number, "b": numbers, "c": texts}, 1), 1)
    assert (save.number("a"), save.numbers("b"), save.texts("c")) == (number, numbers, texts)


@pytest.mark.parametrize("value", [True, "1", None, math.nan, math.inf, 10**400, -0.1, 1.1])
def test_what_is_no_number_within_its_bounds_is_refused(value):
    save, bounds = Fields({"one": value, "many": [value]}), ((0, 1) if value in (-0.1, 1.1) else ())
    with pytest.raises(BadSave, match="one"):
        save.number("one", *bounds)
    with pytest.raises(BadSave, match="many"):
        save.numbers("many", *bounds)


@pytest.mark.parametrize("value", ["ab", [1], ["a"] * 3, ["abc"]])
def test_texts_keep_to_their_bounds(value):
    with pytest.raises(BadSave, match="names"):
        Fields({"names": value}).texts("names", most=2, longest=2)


@pytest.mark.parametrize("value", [None, {"a": 1}, [[1]], [1, "a"], [True], math.nan])
def test_a_value_that_cannot_be_read_back_is_named_once_and_still_saved(value, capsys):
    name = f"odd {value}"
    saved = [encode({"fine": (1, 2.5), name: value}, 1) for _ in range(2)]
    (said,) = capsys.readouterr().err.splitlines()
    assert f'"{name}"' in said
    assert name in decode(saved[0], 1)


@given(ROWS, ROWS)
def test_tables_merge_to_the_ten_best_in_any_order(some, others):
    one, other = HighScores(tuple(some)), HighScores(tuple(others))
    merged = one.merged(other)
    assert merged == other.merged(one) == merged.merged(one)
    assert merged == HighScores.from_save(Fields(merged.to_save()))
    best = sorted((score for score, _ in {*some, *others}), reverse=True)[:10]
    assert [score for score, _ in merged.rows] == best


def test_two_tabs_add_to_one_table():
    device, tables = Device(), []
    for tab in (Tab(device), Tab(device)):
        session = tab.session.Session(lambda *_: HighScores(), HighScores.from_save)
        tables.append(session.record("scores", HighScores.from_save, HighScores.merged))
    for table, score in zip(tables * 2, (3, 9, 5, 1), strict=True):
        table.save(HighScores.of(score).to_save())
    assert [score for score, _ in tables[0].load().rows] == [9, 5, 3, 1]

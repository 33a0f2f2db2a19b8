"""The parts of console and turtle programs that need no browser."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quadrille.programs.recording import Diverged, Recording, Replay
from quadrille.programs.tk.values import TclError, font_of, pattern_of
from quadrille.saves import BadSave
from quadrille.saves.format import encode, open_save
from quadrille.site.common.paths import BUNDLED
from quadrille.site.games.plain_program import title_from_docstring

TURNS = st.lists(st.tuples(st.binary(max_size=9), st.none() | st.text(max_size=9)), max_size=6)


def run(recording, turns):
    """Gives how many of its stops were replayed."""
    replay, replayed = Replay(recording), 0
    for output, answer in turns:
        replay.note_output(output)
        replayed += replay.is_replaying
        replay.stop(is_end=False)
        if replay.stops > len(recording.answers):
            recording.add("?", answer)
        assert recording.answers[replay.stops - 1] == answer
    replay.stop(is_end=True)
    return replayed


def reopened(recording):
    return open_save(encode(recording.to_save(), 1), 1, Recording.from_save)


@given(TURNS, st.integers(0, 5))
def test_a_recording_replays_whole_and_notices_any_change(turns, changed):
    recording = Recording(1)
    assert run(recording, turns) == 0
    again = reopened(recording)
    assert run(again, turns) == len(turns)
    assert again.to_save() == recording.to_save()
    others = [[*turns, (b"", "more")]]
    if turns:
        output, answer = turns[at := changed % len(turns)]
        others += [turns[:-1], [*turns[:at], (output + b"!", answer), *turns[at + 1 :]]]
    for other in others:
        with pytest.raises(Diverged):
            run(reopened(recording), other)


def test_a_real_save_opens_and_a_spoilt_one_is_refused():
    saves = json.loads((BUNDLED / "tests/fixtures/program-format-1.json").read_bytes())
    recording = open_save(saves["game"], 1, Recording.from_save)
    assert recording.answers == ["dice score", "score"]
    state = json.loads(saves["game"])["state"]
    assert recording.to_save() == state
    for spoilt in ({"answers": "[1,2]"}, {"marks": []}, {"files": '{"0":{"../x":""}}'}):
        with pytest.raises(BadSave):
            open_save(encode(state | spoilt, 1), 1, Recording.from_save)


@pytest.mark.parametrize(
    ("docstring", "title", "blurb"),
    [
        ("Snake, classic arcade game.\n\nExercises\n1. …", "Snake", "Classic arcade game."),
        ("Hangman\n=======\n\nGuess the\nword.", "Hangman", "Guess the word."),
        ("Maze\n\nExercises\n1. Grow it.", "Maze", ""),
        ("game.py - Le pendu : devinez", "Le pendu", "Devinez"),
        (
            "A game in which you must guess a number.",
            None,
            "A game in which you must guess a number.",
        ),
        ("", None, ""),
    ],
)
def test_a_docstring_gives_a_title_and_a_blurb(docstring, title, blurb):
    said = title_from_docstring(docstring, "game")
    assert (said.get("title"), said["blurb"]) == (title, blurb)


def test_tks_fonts_and_sequences_are_read():
    assert font_of(("Courier", 24, "bold italic")).css == 'italic bold 32px "courier", monospace'
    assert font_of("{Times New Roman} -9 underline") == (
        '9px "times new roman", serif',
        "underline",
    )
    assert font_of(("Arial", 9, ("bold", "italic"))) == font_of("Arial 9 italic bold")
    with pytest.raises(TclError, match="unknown font style"):
        font_of(("Arial", 8, "heavy"))
    assert [
        pattern_of(one) for one in ("<KeyRelease-1>", "<1>", "<B3-Motion>", "<Up>", "<Key>")
    ] == [
        ("KeyRelease", "1"),
        ("ButtonPress", "1"),
        ("Motion", "3"),
        ("KeyPress", "Up"),
        ("KeyPress", ""),
    ]

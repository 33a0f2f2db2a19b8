"""A console game's save: all that went into a run, so that running it again gives the same."""

import json
from binascii import crc32

from quadrille.programs.files import check_table
from quadrille.saves import Fields, Save, require
from quadrille.saves.format import compact
from quadrille.seeds import MAX_SEED

NOWHERE = -1
LONGEST_COUNTED = 2**21 - 1  # so that a mark stays within the 53 bits that a save holds


class Diverged(Exception):
    """The program does not do what it did when it was recorded."""


class Recording:
    """A run stops at each question, and at its end. A mark sums up its output as far as a stop."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.clear()

    def clear(self) -> None:
        self.answers: list[str | None] = []  # None is the end of input
        self.marks: list[int] = []  # one before each answer
        self.reached = NOWHERE  # the mark after the last answer, once the run has stopped there
        self.has_ended = False
        self.question = ""  # the last that was answered
        # What the run was handed, by the stops behind it: a snapshot's name, or format 1's table.
        self.files: dict[int, str | dict[str, str]] = {}

    @property
    def can_resume(self) -> bool:
        return bool(self.answers) or (self.reached != NOWHERE and not self.has_ended)

    def progress(self) -> int:
        return 0 if self.has_ended else len(self.answers)

    def add(self, question: str, answer: str | None) -> None:
        self.answers.append(answer)
        self.marks.append(self.reached)
        self.reached, self.question = NOWHERE, question

    def to_save(self) -> Save:
        return {
            "seed": self.seed,
            "answers": compact(self.answers),
            "marks": list(self.marks),
            "reached": self.reached,
            "ended": self.has_ended,
            "question": self.question,
            "files": compact(self.files),
        }

    @staticmethod
    def from_save(save: Fields) -> "Recording":
        recording = Recording(save.integer("seed", high=MAX_SEED))
        recording.answers = answers = json.loads(save.text("answers"))
        recording.marks = save.integers("marks", 0, 2**53)
        recording.reached = save.integer("reached", low=NOWHERE)
        recording.has_ended, recording.question = save.flag("ended"), save.text("question")
        files = json.loads(save.text("files")).items()
        recording.files = {
            int(stops): one if type(one) is str else check_table(one) for stops, one in files
        }
        require(
            type(answers) is list and len(answers) == len(recording.marks), "answers lack marks"
        )
        require(all(isinstance(one, str | None) for one in answers), "an answer is not text")
        return recording


class Replay:
    """Follows one run along its recording, and then extends the recording."""

    def __init__(self, recording: Recording) -> None:
        self.stops = 0
        self._recording = recording
        self._expected = recording.marks + [recording.reached] * (recording.reached != NOWHERE)
        self._checksum = self._length = 0

    @property
    def is_replaying(self) -> bool:
        return self.stops < len(self._expected)

    def note_output(self, data: bytes) -> None:
        """Raises Diverged at too much of it, since a changed program may never stop."""
        self._checksum = crc32(data, self._checksum)
        self._length = min(self._length + len(data), LONGEST_COUNTED)
        if self.is_replaying and self._length > self._expected[self.stops] >> 32:
            raise Diverged

    def stop(self, *, is_end: bool) -> None:
        """Raises Diverged."""
        recording, mark = self._recording, self._length << 32 | self._checksum
        if not self.is_replaying:
            recording.reached, recording.has_ended = mark, is_end
        else:
            ended_here = recording.has_ended and self.stops == len(recording.answers)
            if (mark, is_end) != (self._expected[self.stops], ended_here):
                raise Diverged
        self.stops += 1

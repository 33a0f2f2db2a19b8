"""One run of a console program: it replays the recorded steps, and then records new ones.

Whatever the program reads from outside comes through here. Nothing in this file knows the browser.
"""

from binascii import crc32
from typing import Any, Protocol

from quadrille.programs.clock import Clock, RealTime
from quadrille.programs.halting import halt
from quadrille.programs.randomness import Randomness, new_key
from quadrille.programs.recording import END_OF_INPUT, Outcome, Recording, Step

KEYPRESS = "\0"  # begins an answer that is one key, which a console does not show
LONGEST_QUESTION = 60  # as the hub and Earlier games show it
LONGEST_COUNTED = 2**21 - 1  # so that a checksum stays within the 53 bits that JSON holds
MOST_EXTRA_OUTPUT = 100_000  # a changed program that prints this much more may never stop


class Terminal(RealTime, Protocol):
    def wall_clock_ms(self) -> int: ...
    def write(self, kind: str, text: str) -> None: ...
    def note(self, phrase: str) -> None: ...
    def last_line(self) -> str: ...
    def ask(self, *, is_secret: bool) -> str | None: ...


class Owner(Protocol):
    def save(self) -> None: ...
    def archive(self) -> None: ...
    def on_interactive(self) -> None: ...


class Run:
    def __init__(
        self,
        recording: Recording,
        terminal: Terminal,
        files: Any,
        owner: Owner,
        *,
        is_confirmed: bool = False,
    ) -> None:
        """`files` is the module of that name.

        A replay that differs or was interrupted halts, so that the player can choose what to do.
        `is_confirmed` means that they have chosen to continue.
        """
        self._recording, self._terminal = recording, terminal
        self._files, self._owner = files, owner
        self._is_confirmed = is_confirmed
        self.is_replaying, self._is_recording = recording.can_resume, True
        self._replayed: list[Step] = []  # the steps as they have gone this time
        self._differs = self._has_new_files = False
        self._crc = self._length = 0

        recording.key = recording.key or new_key()
        self.randomness = Randomness(recording.seed, recording.key)
        self._clock = Clock(terminal.wall_clock_ms(), terminal)
        self.start_time = self._clock.time

    def start(self) -> None:
        if self.is_replaying:
            self._replay_step(self._recording.steps[0])
        else:
            self._recording.replace_steps([])
            self._files.start(self._step_id(0))
            self._has_new_files = True
            self._record_step("", is_secret=False, question="")
        self.start_time = self._clock.time

    # What the program calls, by way of desktop.py

    def write(self, kind: str, data: bytes, text: str) -> None:
        self._crc = crc32(data, self._crc)
        self._length = min(self._length + len(data), LONGEST_COUNTED)
        self._terminal.write(kind, text)
        if self.is_replaying and self._has_printed_too_much():
            self._differs = True
            self._end_replay()

    def ask(self, *, is_secret: bool = False) -> str | None:
        """None is the end of input."""
        if not self._is_recording:
            answer = self._ask_player(is_secret=is_secret)
            self._echo(answer, is_secret=is_secret)
        elif step := self._next_recorded_step(is_secret=is_secret):
            answer = step.answer or ""
            self._echo(answer, is_secret=is_secret)
            self._replay_step(step)
        else:
            self._save()
            question = self._terminal.last_line()[:LONGEST_QUESTION]
            answer = self._ask_player(is_secret=is_secret)
            self._echo(answer, is_secret=is_secret)
            self._has_new_files |= self._files.refresh(self._step_id(len(self._recording.steps)))
            self._record_step(answer, is_secret=is_secret, question=question)
        return None if answer == END_OF_INPUT else answer

    def next_recorded_answer(self) -> str:
        """During a replay. It is empty if there is none."""
        steps = self._recording.steps[len(self._replayed) : len(self._replayed) + 1]
        return "".join(step.answer or "" for step in steps)

    def sleep(self, seconds: float) -> None:
        self._clock.sleep(seconds)

    def read_clock(self) -> int:
        """In microseconds since 1970."""
        if not self._is_recording:
            return self._clock.real_time()
        self._check_that_format_recorded_it()
        return self._clock.read()

    def read_entropy(self, size: int) -> bytes:
        self._check_that_format_recorded_it()
        return self.randomness.next_bytes(size)

    def end(self, outcome: Outcome) -> None:
        if self._is_recording:
            self._end_step(outcome)
            if self.is_replaying:
                self._end_replay()
            self._save()

    def stop_recording(self) -> None:
        """For a program that opens a window, since keys, clicks and timers cannot be replayed."""
        if self.is_replaying:
            self._differs = True
            self._end_replay()
        was_saved, self._is_recording = self._recording.can_resume, False
        self._files.refresh("")
        self._recording.replace_steps([])
        self._owner.on_interactive()
        if was_saved:
            self._owner.save()

    # Recording

    def _record_step(self, answer: str, *, is_secret: bool, question: str) -> None:
        start_ms = self._clock.next_start_ms(self._terminal.wall_clock_ms())
        snapshot = self._files.snapshot() if self._has_new_files else None
        self._has_new_files = False
        self._recording.add(Step(answer, is_secret, start_ms, files=snapshot), question)
        if self._recording.answer_count:
            self._owner.save()
        self._clock = Clock(start_ms, self._terminal)

    def _end_step(self, outcome: Outcome) -> None:
        steps = self._replayed if self.is_replaying else self._recording.steps
        checksum = self._length << 32 | self._crc
        if self.is_replaying and not _ends_alike(self._expected(), outcome, checksum):
            self._differs = True
        corrections = tuple(self._clock.corrections)
        steps[-1] = steps[-1]._replace(
            outcome=outcome, checksum=checksum, clock_corrections=corrections
        )

    def _ask_player(self, *, is_secret: bool) -> str:
        self._owner.on_interactive()
        answer = self._terminal.ask(is_secret=is_secret)
        return END_OF_INPUT if answer is None else answer

    def _echo(self, answer: str, *, is_secret: bool) -> None:
        if answer.startswith(KEYPRESS):
            return
        is_shown = not is_secret and answer != END_OF_INPUT
        self._terminal.write("answer", f"{answer}\n" if is_shown else "\n")

    def _save(self) -> None:
        self._files.store()  # first, as a replay never writes a finished step's files again
        self._owner.save()

    # Replaying

    def _next_recorded_step(self, *, is_secret: bool) -> Step | None:
        """Ends the present step. Gives the one that answers this question, if there is one."""
        self._end_step("asked")
        if not self.is_replaying:
            return None
        steps, number = self._recording.steps, len(self._replayed)
        if is_secret and number < len(steps) and steps[number].start_ms is None:
            self._recording.mark_as_secret(number)
            self._owner.save()
        if number == len(steps) or steps[number].is_secret != is_secret:
            self._end_replay()
            return None
        if steps[number].answer is None:
            self._terminal.note("secret_again")
            steps[number] = steps[number]._replace(answer=self._ask_player(is_secret=True))
        return steps[number]

    def _replay_step(self, step: Step) -> None:
        snapshot = step.files
        if isinstance(snapshot, dict):
            snapshot = self._files.import_table(snapshot)
        if snapshot is not None and not self._files.show(snapshot):
            self._differs = True
        start_ms = step.start_ms or self._clock.next_start_ms(self._terminal.wall_clock_ms())
        self._clock = Clock(start_ms, self._terminal, step.clock_corrections)
        self._replayed.append(Step(step.answer, step.is_secret, start_ms, files=snapshot))
        if step.outcome == "unfinished":
            if not self._is_confirmed and not self._differs:
                halt("interrupted")  # it may be what froze the page
            self._end_replay()

    def _end_replay(self) -> None:
        """What was replayed becomes the recording, and the game goes on from there."""
        recording, steps = self._recording, self._replayed
        has_unused_answers = len(steps) < len(recording.steps)
        if (self._differs or has_unused_answers) and not self._is_confirmed:
            halt("differs")
        if has_unused_answers:
            self._owner.archive()
        self._has_new_files = self._files.resume(self._step_to_redo())
        if steps[-1].outcome == "unfinished":
            self._clock.go_live()
            if self._has_new_files:
                steps[-1] = steps[-1]._replace(files=self._files.snapshot())
        recording.replace_steps(steps)
        self.is_replaying = False
        self._owner.on_interactive()

    def _expected(self) -> Step:
        return self._recording.steps[len(self._replayed) - 1]

    def _has_printed_too_much(self) -> bool:
        checksum = self._expected().checksum
        return checksum is not None and self._length > (checksum >> 32) + MOST_EXTRA_OUTPUT

    def _check_that_format_recorded_it(self) -> None:
        if self.is_replaying and self._expected().start_ms is None:
            self._differs = True

    def _step_to_redo(self) -> str:
        """The program will make this step's writes to files anew, so it must not find them made."""
        if self._expected().start_ms is None and self._expected().outcome == "unfinished":
            return str(self._recording.seed)  # as format 1 named the writer
        if self._recording.has_taken_back:
            return self._step_id(len(self._replayed))
        return self._step_id(len(self._replayed) - 1)

    def _step_id(self, number: int) -> str:
        return f"{self._recording.key[:8]}:{number}"


def _ends_alike(step: Step, outcome: Outcome, checksum: int) -> bool:
    """There is no checksum after a secret. Format 1 did not tell a crash from an ending."""
    return step.checksum in (None, checksum) and (step.outcome == "asked") == (outcome == "asked")

"""One run of a program: first along its recording, without waiting, and then with the player."""

from collections.abc import Callable

from quadrille.programs import desktop, files, interpreter
from quadrille.programs.halting import Halt, halt, release
from quadrille.programs.recording import Diverged, Recording, Replay
from quadrille.programs.stage import stage

LONGEST_QUESTION = 60  # as the hub and Earlier games show it


class Run:
    def __init__(
        self,
        recording: Recording,
        save: Callable[[], None],
        start_afresh: Callable[[], None],
    ) -> None:
        self._recording = recording
        self._save, self._start_afresh = save, start_afresh
        self._replay, self._stage = Replay(recording), stage()
        self._was_replaying = self._replay.is_replaying

    def play(self) -> None:
        recording = self._recording
        interpreter.forget_program(self._stage.plan)
        files.offer_published(False)
        if self._replay.is_replaying:
            self._show_files()
        else:
            files.start(self._step())
            recording.files = {0: files.snapshot()}
        self._stage.on_window = self._stop_recording
        desktop.install(self, recording.seed)
        self._go(lambda: interpreter.run_main(self._stage.plan))

    def _go(self, program: Callable[[], None]) -> None:
        try:
            with self._stage.program_running():
                if interpreter.attempt(program) and self._stage.event_loop:
                    interpreter.attempt(self._stage.event_loop.linger)
                interpreter.finish()
            self._stop(is_end=True)
            self._stage.end("play-again")
        except Halt as halted:
            self._after(halted.reason)

    def _after(self, reason: str) -> None:
        release()
        files.store()
        match reason:
            case "diverged":
                self._start_afresh()
            case "parked" if loop := self._stage.event_loop:
                self._stage.after_waiting(lambda: self._go(loop.mainloop))
            case "cancelled":
                self._stage.end("play-again" if self._stage.event_loop else "carry-on")
            case "cannot_block":
                self._stage.give_up()

    # What the program calls, by way of desktop.py

    def write(self, kind: str, data: bytes, text: str) -> None:
        try:
            self._replay.note_output(data)
        except Diverged:
            halt("diverged")
        self._stage.write(kind, text)

    def sleep(self, seconds: float) -> None:
        if not self._replay.is_replaying:
            self._stage.sleep(seconds)

    def ask(self, *, is_secret: bool = False) -> str | None:
        recording = self._recording
        if self._stage.event_loop:
            self._stage.event_loop.draw()
            answer = self._stage.ask(is_secret=is_secret)
        else:
            self._stop(is_end=False)
            if self._replay.stops > len(recording.answers):
                question = self._stage.last_line()[:LONGEST_QUESTION]
                recording.add(question, self._stage.ask(is_secret=is_secret))
                with self._stage.undisturbed():
                    if files.refresh(self._step()):
                        recording.files[self._replay.stops] = files.snapshot()
                    self._save()
            answer = recording.answers[self._replay.stops - 1]
        self._stage.write("answer", ("" if is_secret else answer or "") + "\n")
        return answer

    def _stop(self, *, is_end: bool) -> None:
        replay = self._replay
        with self._stage.undisturbed():
            if self._stage.event_loop:
                self._stage.event_loop.draw()
                return files.store()
            try:
                replay.stop(is_end=is_end)
            except Diverged:
                halt("diverged")
            if self._was_replaying and replay.stops in self._recording.files:
                self._show_files()
            if replay.is_replaying:
                return None
            if self._was_replaying:
                self._was_replaying = False
                if files.resume(self._step()):
                    self._recording.files[replay.stops] = files.snapshot()
            files.store()
            return self._save()

    def _step(self) -> str:
        return f"{self._recording.seed}:{len(self._recording.answers)}"

    def _show_files(self) -> None:
        shown = self._recording.files.get(self._replay.stops, "")
        files.show(shown if isinstance(shown, str) else files.import_table(shown))

    def _stop_recording(self) -> None:
        """Keys, clicks and timers cannot be replayed."""
        if self._replay.is_replaying:
            halt("diverged")
        files.refresh("")
        if self._replay.stops:
            self._recording.clear()
            self._save()

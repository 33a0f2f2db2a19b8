"""Wires a program to the page and the saves, and runs it again whenever its game is replaced."""

from quadrille.browser.notices import messages
from quadrille.browser.page import main_element, on_click
from quadrille.browser.session import Session
from quadrille.programs import files
from quadrille.programs.recording import Recording
from quadrille.programs.run import Run
from quadrille.programs.stage import stage
from quadrille.saves.keys import SaveName
from quadrille.seeds import fresh_seed


class App:
    def __init__(self) -> None:
        self.session = Session(
            lambda seed, _level: Recording(seed),
            Recording.from_save,
            summary=lambda recording: recording.question,
            progress=Recording.progress,
            under_way=lambda recording: not recording.has_ended,
            clock="reached",
        )
        if not self.session.game.can_resume:
            self.session.game = self.session.deal()
        files.use_link(str(SaveName("", self.session._link)).removeprefix(":"))
        files.on_replaced(self.on_files_replaced)
        self.note = ""  # for the top of the next run's log

        on_click("start-over", self.start_over)
        on_click("play-again", self.start_over)
        on_click("carry-on", self.play)
        self.session.start(self.play)

    def start_over(self) -> None:
        if stage().event_loop:  # a drawing is not saved, so other tabs need not hear of it
            main_element().focus()  # or the game's Space would press the button again
            self.session.game = Recording(fresh_seed())
            self.play()
        else:
            self.session.restart(Recording(fresh_seed()))

    def on_files_replaced(self) -> None:
        if not self.session.game.progress():
            self.session.game = self.session.deal()
        self.play()

    def start_afresh(self) -> None:
        """The game that cannot be replayed stays among the earlier ones, for a release that can."""
        self.note = "cannot_resume" if self.session.game.progress() else ""
        self.session.restart(self.session.deal())
        messages().withdraw_undo()

    def play(self) -> None:
        run = Run(self.session.game, self.session.save, self.start_afresh)
        stage().begin(run.play, self.note)
        self.note = ""


App()

"""Draws the game, plays its sounds, and describes it to screen readers."""

from collections.abc import Callable

import js

from games.starter.rules import HEIGHT, LANTERN_Y, LIVES, WIDTH, Game, GameEvent
from quadrille.browser.audio import Synth, Tone
from quadrille.browser.dialogs import Dialog
from quadrille.browser.notices import announce
from quadrille.browser.page import by_id, set_text
from quadrille.browser.surface import Surface
from quadrille.scores import HighScores

# Each shape is drawn around (0, 0).
SPARK = js.Path2D.new("M0-13Q2-2 13 0Q2 2 0 13Q-2 2-13 0Q-2-2 0-13")
DROP = js.Path2D.new("M0-15C4-7 9-2 9 4A9 9 0 0 1-9 4C-9-2-4-7 0-15")
GLASS = js.Path2D.new("M-14-19H14C26-10 26 12 13 21H-13C-26 12-26-10-14-19")
FRAME = js.Path2D.new("M-15-24h30v6h-30zM-14 20h28v6h-28z")
FLAME = js.Path2D.new("M0-12C3-5 8-1 8 6A8 8 0 0 1-8 6C-8 0-2-4 0-12")
GOLD, BLUE = "#ffcf6b", "#6fc3ff"
SPLASH = Tone(300, 0.35, wave="triangle", volume=0.25, glide_to=70)
SCALE = (523, 587, 659, 784, 880)


class View:
    def __init__(self, game: Callable[[], Game]) -> None:
        self._game = game
        self.surface = Surface("sky", WIDTH, HEIGHT, self.draw)
        self._panel, self._synth = Dialog("panel"), Synth()

    def draw(self) -> None:
        game = self._game()
        self.surface.pen.clearRect(0, 0, WIDTH, HEIGHT)
        for _, x, y, is_rain in game.items():
            if not is_rain:
                self._glow(x, y, 26)
            self._stamp(DROP if is_rain else SPARK, x, y, BLUE if is_rain else GOLD)
        self._glow(game.x, LANTERN_Y, 1 + 32 * game.lives)
        self._stamp(GLASS, game.x, LANTERN_Y, "#f0803c" if game.lives else "#4b4a5e")
        self._stamp(FRAME, game.x, LANTERN_Y, "#8a4a2a")
        if game.lives:
            self._stamp(FLAME, game.x, LANTERN_Y, "#fff3c9")

    def show(self, events: list[GameEvent], scores: HighScores | None, *, is_playing: bool) -> None:
        game = self._game()
        set_text("score", game.score)
        set_text("lives", "♥" * game.lives + "♡" * (LIVES - game.lives))
        by_id("lives").setAttribute("aria-label", f"Lives: {game.lives}")
        by_id("pause").disabled = not is_playing
        if not is_playing:
            self._fill_panel(scores or HighScores())
        self._panel.show(not is_playing)
        self.draw()
        if GameEvent.STARTED in events:
            self._synth.wake()
        if GameEvent.CAUGHT in events:
            self._synth.play(Tone(SCALE[game.score % len(SCALE)], 0.25))
        if GameEvent.SPLASHED in events:
            self._synth.play(SPLASH)
            announce(f"Splash! Lives: {game.lives}")

    def _fill_panel(self, scores: HighScores) -> None:
        game = self._game()
        if game.is_over:
            title, button = "Your lantern is out", "Play again"
        else:
            title, button = ("Paused", "Resume") if game.fallen else ("Catch the sparks", "Play")
        set_text("panel-title", title)
        set_text("play", button)
        by_id("best").hidden = not scores.rows
        by_id("scores").replaceChildren()
        for score, _ in scores.rows[:5]:
            row = js.document.createElement("li")
            row.textContent = str(score)
            row.classList.toggle("latest", game.is_over and score == game.score)
            by_id("scores").append(row)

    def _stamp(self, shape: js.Path2D, x: float, y: float, colour: str) -> None:
        pen = self.surface.pen
        pen.save()
        pen.translate(x, y)
        pen.fillStyle = colour
        pen.fill(shape)
        pen.restore()

    def _glow(self, x: float, y: float, radius: float) -> None:
        pen = self.surface.pen
        light = pen.createRadialGradient(x, y, 0, x, y, radius)
        light.addColorStop(0, GOLD + "70")
        light.addColorStop(1, GOLD + "00")
        pen.fillStyle = light
        pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius)


def summary(game: Game) -> str:
    """One line, for the hub and for Earlier games."""
    return f"Sparks: {game.score}"

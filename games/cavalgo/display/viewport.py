"""The board area: the camera, the painted surface, the knight and the legal squares' buttons."""

from math import floor

import js

from games.cavalgo.display.camera import Camera
from games.cavalgo.display.patches import Surface
from games.cavalgo.rules import Game, Phase
from quadrille.browser.page import Element, by_id, call_unawaited, set_text
from quadrille.browser.timing import Timer

SETTLE_MS = 140  # during a pinch the painted board is only stretched
FLIP_MS = 460


class Stage:
    def __init__(self) -> None:
        self._viewport, self._world, self._knight = map(by_id, ("viewport", "world", "knight"))
        self._buttons = [
            (b, b.querySelector("path")) for b in self._world.querySelectorAll("button")
        ]
        self._surface = Surface()
        self._settle = Timer(self._repaint)
        self._unveil = Timer(self.show_all)
        self._metrics = 0.0, 0.0

    def deal(self, game: Game) -> None:
        self._game = game
        self._unveil.cancel()
        self._surface.load(game)
        self._fit()

    def bring_into_view(self) -> None:
        """On a phone the board lies below the panel."""
        call_unawaited(by_id("table"), "scrollIntoView", {"block": "nearest"})

    def resize(self) -> None:
        if self._metrics != self._measure():
            self._fit(whole=self.camera.can_zoom and self.camera.shows_all)

    def _measure(self) -> tuple[float, float]:
        return max(1, self._viewport.getBoundingClientRect().width), js.devicePixelRatio

    def _fit(self, whole: bool = False) -> None:
        self._metrics = self._measure()
        self.camera = Camera(self._game.board.size, self._metrics[0])
        self._viewport.classList.toggle("zoomable", self.camera.can_zoom)
        by_id("overview").hidden = not self.camera.can_zoom
        if whole or self._game.phase is Phase.WON:
            self.camera.show_all()
        self.camera.follow(self._game.board.knight, centred=True)
        self._repaint()

    def _repaint(self) -> None:
        self._settle.cancel()
        self._painted_square = self.camera.square
        self._world.style.setProperty("--square", f"{self.camera.square}px")
        self._surface.repaint(self.camera)
        self._aim(glide=False)
        set_text("overview", "Suivre le cavalier" if self.camera.shows_all else "Toute l’image")

    def _aim(self, *, glide: bool) -> None:
        camera, density = self.camera, self._metrics[1]
        x, y = (round(offset * density) / density for offset in (camera.x, camera.y))
        stretch = camera.square / self._painted_square
        self._world.classList.toggle("gliding", glide)
        self._world.style.transform = f"translate({-x}px,{-y}px) scale({stretch})"
        if stretch == 1:
            self._surface.cover(camera)
        else:
            self._settle.start(SETTLE_MS)

    def pan(self, right: float, down: float) -> None:
        self.camera.pan(right, down)
        self._aim(glide=False)

    def zoom(self, factor: float, client_x: float, client_y: float) -> None:
        box = self._viewport.getBoundingClientRect()
        self.camera.zoom(factor, client_x - box.left, client_y - box.top)
        self._aim(glide=False)

    def show_all(self) -> None:
        self.camera.show_all()
        self._repaint()

    def switch_view(self) -> None:
        self._fit(whole=not self.camera.shows_all)

    def follow(self) -> None:
        self.camera.follow(self._game.board.knight)
        self._aim(glide=True)

    def square_at(self, client_x: float, client_y: float) -> int | None:
        """Measured from the screen, so a click during a glide hits what the player saw."""
        box, size = self._world.getBoundingClientRect(), self._game.board.size
        row, column = (
            floor((client_y - box.top) / box.height),
            floor((client_x - box.left) / box.width),
        )
        return row * size + column if 0 <= row < size and 0 <= column < size else None

    def jumped(self) -> None:
        self._surface.turn_over(self._game.board.knight)
        self.follow()
        if self._game.phase is Phase.WON:
            self._unveil.start(FLIP_MS)

    def took_back(self, square: int) -> None:
        self._surface.end_flips()
        self._surface.update(square)
        self.follow()

    def draw_live_squares(self) -> None:
        game, legal = self._game, self._game.legal
        self._viewport.dataset.phase = game.phase.name.lower()
        self._put(self._knight, game.board.knight)
        had_focus = self._world.contains(js.document.activeElement)
        for (button, outline), square in zip(self._buttons, legal, strict=False):
            row, column = self._put(button, square)
            outline.setAttribute("d", self._surface.painter.jigsaw.shape(row, column))
            kinds = {
                "question": game.quiz.covers(square),
                "bonus": game.is_bonus(square),
                "conseillée": square == game.adviser.square,
            }
            marks = [kind for kind, applies in kinds.items() if applies]
            name = f"Ligne {row + 1}, colonne {column + 1}" + "".join(f", case {m}" for m in marks)
            button.setAttribute("aria-label", name)
            button.className = " ".join(marks)
            button.value = square
            button.hidden = False
        for button, _ in self._buttons[len(legal) :]:
            if had_focus and button == js.document.activeElement:
                self._hold_focus()
            button.hidden = True

    def _hold_focus(self) -> None:
        """Keep focus on the board when the control that had it goes away."""
        target = self._buttons[0][0] if self._game.legal else self._viewport
        target.focus(preventScroll=True)

    def _put(self, element: Element, square: int) -> tuple[int, int]:
        row, column = divmod(square, self._game.board.size)
        element.style.translate = f"{column * 100}% {row * 100}%"
        return row, column

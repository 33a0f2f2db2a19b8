"""Painting the maze, the key, the portal and the adventurer on the canvas."""

from math import ceil, hypot, sin, tau

import js

from games.wayfinder import art
from games.wayfinder.layout import SIZE
from games.wayfinder.rules import Game
from games.wayfinder.themes import Theme, theme_of
from games.wayfinder.walking import STEP_MS
from quadrille.browser.canvas import new_canvas, sprite
from quadrille.browser.page import Element, by_id, prefers_stillness
from quadrille.seeds import Dice

# The canvas is small and the browser enlarges it by a whole factor, which is cheap and crisp.
TILE = 32
GRAIN = 2  # canvas pixels in one pixel of art
TILES_IN_VIEW = 11  # along the screen's shorter side


class Scene:
    def __init__(self) -> None:
        self._canvas = by_id("maze")
        self._pen = self._canvas.getContext("2d")
        self._maze, self._maze_pen = new_canvas(SIZE * TILE, SIZE * TILE)
        self._hero = sprite(art.HERO, art.HERO_INKS, GRAIN)
        self._feet = sprite(art.FEET, art.HERO_INKS, GRAIN)
        self._time_ms = 0.0
        self.fit()

    def fit(self) -> None:
        """Size the canvas, and centre the camera between the HUD and the controls."""
        main, density = js.document.querySelectorAll("main")[0], js.devicePixelRatio
        width, height = main.clientWidth, main.clientHeight
        zoom = max(1, round(min(width, height) * density / (TILES_IN_VIEW * TILE))) / density
        self._size = ceil(width / zoom), ceil(height / zoom)
        self._canvas.width, self._canvas.height = self._size
        self._canvas.style.width = f"{self._size[0] * zoom}px"
        self._canvas.style.height = f"{self._size[1] * zoom}px"
        self._pen.imageSmoothingEnabled = False
        top = by_id("hud").getBoundingClientRect().bottom
        bottom = by_id("hint").getBoundingClientRect().top
        self._centre = round(width / 2 / zoom), round((top + bottom) / 2 / zoom)

    def enter(self, game: Game) -> None:
        """Paint a new level once; frames only copy it. The player appears without sliding."""
        self._theme = theme = theme_of(game.level)
        self._row: float = game.player[0]
        self._column: float = game.player[1]
        self._key = sprite(art.KEY, {"o": "#3a2604", "k": theme.key, "h": "#fffbe0"}, GRAIN)
        self._portal = _portal(theme)
        pen = self._maze_pen
        pen.fillStyle = theme.wall
        pen.fillRect(0, 0, SIZE * TILE, SIZE * TILE)
        for colour, inset in ((theme.floor, 0), (theme.path, 3 * GRAIN)):
            side = TILE - 2 * inset
            squares = (
                f"M{column * TILE + inset} {row * TILE + inset}h{side}v{side}h-{side}z"
                for row, column in game.floor
            )
            pen.fillStyle = colour
            pen.fill(js.Path2D.new("".join(squares)))
        inks = dict(zip("abcde", theme.inks.split(), strict=True))
        usual, rare = (sprite(picture, inks, GRAIN) for picture in theme.decorations)
        dice, shadows = Dice(game.seed), []
        for row in range(SIZE):
            for column in range(SIZE):
                x, y = column * TILE, row * TILE
                if (row, column) not in game.floor:
                    pen.drawImage(
                        dice.choice((usual, usual, usual, rare)), x + 2 * GRAIN, y + 2 * GRAIN
                    )
                elif (row - 1, column) not in game.floor:
                    shadows.append(f"M{x} {y}h{TILE}v{2 * GRAIN}h-{TILE}z")
        pen.fillStyle = "#00000040"
        pen.fill(js.Path2D.new("".join(shadows)))

    def draw(self, game: Game, ms: float) -> bool:
        """Draw a frame, and say whether anything in view is still moving."""
        is_still = prefers_stillness()
        is_sliding = self._slide(game, ms, is_still)
        self._time_ms = 0 if is_still else self._time_ms + ms
        pen, (centre_x, centre_y) = self._pen, self._centre
        left = centre_x - round((self._column + 0.5) * TILE)
        top = centre_y - round((self._row + 0.5) * TILE)
        pen.fillStyle = self._theme.background
        pen.fillRect(0, 0, *self._size)
        pen.drawImage(self._maze, left, top)

        pen.globalAlpha = 0.86 + 0.14 * sin(self._time_ms / 260)
        row, column = game.portal
        pen.drawImage(self._portal, left + (column - 0.5) * TILE, top + (row - 0.5) * TILE)
        pen.globalAlpha = 1
        if not game.has_key:
            row, column = game.key
            pen.translate(left + (column + 0.5) * TILE, top + (row + 0.5) * TILE)
            pen.rotate(self._time_ms / 2600 * tau)
            pen.drawImage(self._key, -6 * GRAIN, -3 * GRAIN)
            pen.resetTransform()

        stride = GRAIN if is_sliding and self._time_ms // STEP_MS % 2 else 0
        pen.drawImage(self._feet, centre_x - 5 * GRAIN, centre_y + 5 * GRAIN - stride)
        pen.drawImage(self._hero, centre_x - 5 * GRAIN, centre_y - 7 * GRAIN - stride)
        return not is_still

    def _slide(self, game: Game, ms: float, at_once: bool) -> bool:
        """Move at walking pace, or faster when quick taps have left the picture behind."""
        down, across = game.player[0] - self._row, game.player[1] - self._column
        distance = hypot(down, across)
        reach = max(1, distance) * ms / STEP_MS
        if at_once or reach >= distance:
            self._row, self._column = game.player
            return False
        self._row += down * reach / distance
        self._column += across * reach / distance
        return True


def _portal(theme: Theme) -> Element:
    """An upright oval two tiles across: translucent inside, a bright rim, and a glow."""

    def ink(x: int, y: int) -> str:
        radius = hypot((x - 15.5) / 5.5, (y - 15.5) / 8)
        rings = ((0.55, "f"), (0.78, "d"), (1.0, "r"), (1.17, "o"), (1.5, "g"), (1.9, "h"))
        return next((letter for edge, letter in rings if radius <= edge), ".")

    rows = " ".join("".join(ink(x, y) for x in range(32)) for y in range(32))
    colour = theme.portal
    inks = {"f": colour + "70", "d": theme.background + "b0", "r": colour, "o": theme.background}
    return sprite(rows, inks | {"g": colour + "66", "h": colour + "2b"}, GRAIN)

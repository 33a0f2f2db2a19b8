"""The maze, the key, the portal and the adventurer, each on a canvas that is painted once.

Python only says where they belong. The sliding, turning and glowing are in style.css.
"""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import product
from math import hypot

import js

from games.wayfinder import art
from games.wayfinder.layout import SIZE
from games.wayfinder.rules import Game
from games.wayfinder.themes import Theme, theme_of
from quadrille.browser.canvas import new_canvas, sprite
from quadrille.browser.page import Element, by_id
from quadrille.grid import UP, Cell, step
from quadrille.maze import START
from quadrille.seeds import Dice

# The canvases are small and the browser enlarges them by a whole factor, which is cheap and crisp.
TILE = 32
ART_SCALE = 2  # canvas pixels in one pixel of art
TILES_IN_VIEW = 11  # along the screen's shorter side
EDGES = [str(n * TILE) for n in range(SIZE)]  # writing numbers out is the slow part of a path


class Scene:
    def __init__(self) -> None:
        maze = by_id("maze")
        maze.width = maze.height = SIZE * TILE
        by_id("world").style.setProperty("--maze-pixels", str(SIZE * TILE))
        self._pen = maze.getContext("2d")
        # Cached, because fetching an object from JavaScript costs more than writing to it.
        self._world_style, self._hero = by_id("world").style, by_id("hero")
        self._hero.append(
            *(sprite(part, art.HERO_COLOURS, ART_SCALE) for part in (art.HERO, art.FEET))
        )
        self._cell = START
        self.fit()

    def fit(self) -> None:
        """Choose the zoom, and centre the camera between the HUD and the controls."""
        scene, density = by_id("scene"), js.devicePixelRatio
        width, height = scene.clientWidth, scene.clientHeight
        zoom = max(1, round(min(width, height) * density / (TILES_IN_VIEW * TILE))) / density
        scene.style.setProperty("--pixel", f"{zoom}px")
        top = by_id("hud").getBoundingClientRect().bottom
        bottom = by_id("hint").getBoundingClientRect().top
        self._zoom = zoom
        self._centre = x, y = round(width / 2 / zoom), round((top + bottom) / 2 / zoom)
        _place(self._hero, x - 5 * ART_SCALE, y - 7 * ART_SCALE)
        self._cut_to(self._cell)

    def enter(self, game: Game) -> None:
        """Paint a new level. The player appears without sliding."""
        theme = theme_of(game.level)
        by_id("scene").style.background = theme.background
        self._paint_maze(game, theme)
        key = sprite(art.KEY, {"o": "#3a2604", "k": theme.key, "h": "#fffbe0"}, ART_SCALE)
        _put("key", key, game.key)
        _put("portal", _portal(theme), game.portal)
        self.draw_key(game)
        self._cut_to(game.player)

    def draw_key(self, game: Game) -> None:
        by_id("key").hidden = game.has_key

    def follow(self, game: Game) -> None:
        """Slide to the player's cell, with a hop on every other one."""
        self._aim(game.player)
        self._hero.className = "hop" if sum(game.player) % 2 else ""

    def _cut_to(self, cell: Cell) -> None:
        self._world_style.transition = "none"
        self._aim(cell)
        by_id("world").getBoundingClientRect()  # makes the browser take the new place at once
        self._world_style.transition = ""

    def _aim(self, cell: Cell) -> None:
        """Whole canvas pixels are whole screen pixels too, so nothing blurs."""
        self._cell = row, column = cell
        left = (self._centre[0] - column * TILE - TILE // 2) * self._zoom
        top = (self._centre[1] - row * TILE - TILE // 2) * self._zoom
        self._world_style.transform = f"translate({left}px,{top}px)"

    def _paint_maze(self, game: Game, theme: Theme) -> None:
        pen = self._pen
        pen.fillStyle = theme.wall
        pen.fillRect(0, 0, SIZE * TILE, SIZE * TILE)
        for colour, inset in ((theme.floor, 0), (theme.path, 3 * ART_SCALE)):
            pen.fillStyle = colour
            pen.fill(_boxes(game.floor, inset))
        walls = [cell for cell in product(range(SIZE), range(SIZE)) if cell not in game.floor]
        dice = Dice(game.seed)
        rare = {cell for cell in walls if dice.below(4) == 3}
        colours = dict(zip("abcde", theme.colours.split(), strict=True))
        for picture, cells in zip(theme.decorations, (set(walls) - rare, rare), strict=True):
            # A pattern paints them all in one call.
            tile, tile_pen = new_canvas(TILE, TILE)
            tile_pen.drawImage(sprite(picture, colours, ART_SCALE), 2 * ART_SCALE, 2 * ART_SCALE)
            pen.fillStyle = pen.createPattern(tile, "repeat")
            pen.fill(_boxes(cells))
        shaded = [cell for cell in game.floor if step(cell, UP) not in game.floor]
        pen.fillStyle = "#00000040"
        pen.fill(_boxes(shaded, height=2 * ART_SCALE))


def _boxes(cells: Iterable[Cell], inset: int = 0, height: int = TILE) -> js.Path2D:
    box = f"m{inset} {inset}h{TILE - 2 * inset}v{height - 2 * inset}h{2 * inset - TILE}z"
    return js.Path2D.new("".join([f"M{EDGES[column]} {EDGES[row]}{box}" for row, column in cells]))


def _put(name: str, picture: Element, cell: Cell) -> None:
    """Centre a picture on a cell of the maze."""
    holder, (row, column) = by_id(name), cell
    holder.replaceChildren(picture)
    x, y = column * TILE + (TILE - picture.width) // 2, row * TILE + (TILE - picture.height) // 2
    _place(holder, x, y)


def _place(element: Element, x: int, y: int) -> None:
    element.style.cssText = f"left:calc({x}*var(--pixel));top:calc({y}*var(--pixel))"


def _portal(theme: Theme) -> Element:
    """An upright oval two tiles across: translucent inside, a bright rim, and a glow."""

    def colour_at(x: int, y: int) -> str:
        radius = hypot((x - 15.5) / 5.5, (y - 15.5) / 8)
        return "fdrogh."[bisect_left((0.55, 0.78, 1.0, 1.17, 1.5, 1.9), radius)]

    quarter = ["".join(colour_at(x, y) for x in range(16)) for y in range(16)]
    rows = " ".join(half + half[::-1] for half in quarter + quarter[::-1])
    colour = theme.portal
    colours = {"f": colour + "70", "d": theme.background + "b0", "r": colour, "o": theme.background}
    return sprite(rows, colours | {"g": colour + "66", "h": colour + "2b"}, ART_SCALE)

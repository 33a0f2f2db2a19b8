"""The board on screen, as a patchwork of canvases.

Only patches near the view exist, and a move repaints one piece. So a move costs the same on any
board, and panning is left to the browser's compositor.
"""

from itertools import product
from math import ceil, floor

import js

from games.cavalgo.display.camera import Camera
from games.cavalgo.display.flip import Flip
from games.cavalgo.display.jigsaw import OVERHANG, UNIT
from games.cavalgo.display.pieces import BACKS, Pieces
from games.cavalgo.display.sheet import Sheet
from quadrille.browser.canvas import new_canvas
from quadrille.browser.page import by_id, prefers_stillness
from quadrille.browser.timing import FrameLoop

PATCH = 192  # CSS pixels
OVERLAP = 2  # device pixels, so that no hairline shows between patches
LOOK_AHEAD = 100  # CSS pixels painted beyond the view
KEEP = 140  # and kept: not much more, as a new canvas costs twice what a reused one does
PIECES_AT_ONCE = 1_600
PIECES_PER_FRAME = 40

Place = tuple[int, int]


class Patches:
    def __init__(self, pieces: Pieces, camera: Camera) -> None:
        self._set_scene(pieces, camera)
        self._holder = by_id("patches")
        self._patches: dict[Place, Sheet] = {}
        self._spare: list[Sheet] = []
        self._missing: list[Place] = []  # the most wanted last
        self._scratch = _new_sheet()
        self._flips = [Flip(element) for element in js.document.querySelectorAll(".flip")]
        self._frames = FrameLoop(lambda _: self._paint_missing(PIECES_PER_FRAME))

    def _set_scene(self, pieces: Pieces, camera: Camera) -> None:
        self._pieces = pieces
        self._size = camera.size
        self._density = js.devicePixelRatio
        self._square_px = camera.square * self._density
        self._patch_px = round(PATCH * self._density)

    def repaint(self, pieces: Pieces, camera: Camera) -> None:
        """Start afresh, at the camera's scale and the screen's density."""
        self._set_scene(pieces, camera)
        for place in list(self._patches):
            self._retire(place)
        self.end_flips()
        self.cover(camera)
        self._paint_missing(PIECES_AT_ONCE)

    def cover(self, camera: Camera) -> None:
        """Queue the patches that the camera is about to show, and drop distant ones."""
        patch = self._patch_px / self._density
        count = ceil(camera.square * self._size / patch - 0.001)

        def span(start: float, beyond: float) -> range:
            first, last = (
                floor((start - beyond) / patch),
                ceil((start + camera.side + beyond) / patch),
            )
            return range(max(0, first), min(count, last))

        rows, columns = span(camera.y, KEEP), span(camera.x, KEEP)
        for row, column in list(self._patches):
            if row not in rows or column not in columns:
                self._retire((row, column))
        middle = (
            (camera.y + camera.side / 2) / patch - 0.5,
            (camera.x + camera.side / 2) / patch - 0.5,
        )
        near = [(r, c) for r in span(camera.y, LOOK_AHEAD) for c in span(camera.x, LOOK_AHEAD)]
        self._missing = sorted(
            (place for place in near if place not in self._patches),
            key=lambda place: -max(abs(place[0] - middle[0]), abs(place[1] - middle[1])),
        )
        if self._missing:
            self._frames.wake()

    def update(self, square: int) -> tuple[int, int, int]:
        """Repaint one piece. It is left on the scratch canvas too, whose place is returned."""
        row, column = divmod(square, self._size)
        reach = OVERHANG / UNIT
        left, top = (
            floor((column - reach) * self._square_px),
            floor((row - reach) * self._square_px),
        )
        side = ceil((1 + 2 * reach) * self._square_px) + 1
        self._scratch.clear(side)
        self._pieces.paint(self._scratch.pen, left, top, side, self._square_px)

        def touched(start: int) -> range:
            return range((start - OVERLAP) // self._patch_px, ceil((start + side) / self._patch_px))

        for place in product(touched(top), touched(left)):
            if patch := self._patches.get(place):
                x, y = left - place[1] * self._patch_px, top - place[0] * self._patch_px
                patch.pen.resetTransform()
                patch.pen.drawImage(self._scratch.canvas, x, y)
        return left, top, side

    def turn_over(self, square: int) -> None:
        """The board shows the result at once, and the flip plays above it."""
        area = self.update(square)
        if prefers_stillness():
            return
        flip = self._flips.pop(0)
        self._flips.append(flip)
        row, column = divmod(square, self._size)
        piece, back = self._pieces.outline(row, column), BACKS[(row + column) % 2]
        flip.paint(piece, back, self._scratch.canvas, area, self._square_px / UNIT)
        flip.style.cssText = self._css_box(*area)
        flip.play()

    def end_flips(self) -> None:
        for flip in self._flips:
            flip.end()

    def _paint_missing(self, pieces: int) -> bool:
        while self._missing and pieces > 0:
            row, column = place = self._missing.pop()
            patch = self._patches[place] = self._spare.pop() if self._spare else _new_sheet()
            left, top = column * self._patch_px, row * self._patch_px
            side = self._patch_px + OVERLAP
            patch.clear(side)
            pieces -= self._pieces.paint(patch.pen, left, top, side, self._square_px)
            patch.style.cssText = self._css_box(left, top, side)
            self._holder.append(patch.canvas)
        return bool(self._missing)

    def _css_box(self, left: int, top: int, side: int) -> str:
        x, y, size = left / self._density, top / self._density, side / self._density
        return f"left:{x}px;top:{y}px;width:{size}px;height:{size}px"

    def _retire(self, place: Place) -> None:
        self._spare.append(self._patches.pop(place))
        self._spare[-1].canvas.remove()


def _new_sheet() -> Sheet:
    canvas, _ = new_canvas(1, 1)
    return Sheet(canvas)

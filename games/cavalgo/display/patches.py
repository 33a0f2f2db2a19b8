"""The board on screen, as a patchwork of canvases.

Only patches near the view exist, and a move repaints one piece. So a move costs the same on any
board, and panning is left to the browser's compositor.
"""

from math import ceil, floor

import js

from games.cavalgo.display.camera import Camera
from games.cavalgo.display.jigsaw import OVERHANG, UNIT
from games.cavalgo.display.pieces import BACKS, Pieces
from quadrille.browser.canvas import Pen, new_canvas
from quadrille.browser.page import Element, by_id, prefers_stillness
from quadrille.browser.timing import FrameLoop

PATCH = 192  # CSS pixels
OVERLAP = 2  # device pixels, so that no hairline shows between patches
LOOK_AHEAD = 100  # CSS pixels painted beyond the view
PIECES_AT_ONCE = 1_600
PIECES_PER_FRAME = 40
SOCKET = "#141d3b"

Place = tuple[int, int]


class Patches:
    def __init__(self, pieces: Pieces, camera: Camera) -> None:
        self._set_scene(pieces, camera)
        self._holder = by_id("patches")
        self._patches: dict[Place, tuple[Element, Pen]] = {}
        self._spare: list[tuple[Element, Pen]] = []
        self._missing: list[Place] = []  # the most wanted last
        self._scratch, self._scratch_pen = new_canvas(1, 1)
        self._flips = list(js.document.querySelectorAll(".flip"))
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

        rows, columns = span(camera.y, 3 * LOOK_AHEAD), span(camera.x, 3 * LOOK_AHEAD)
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
        self._scratch.width = self._scratch.height = side
        self._pieces.paint(self._scratch_pen, left, top, side, self._square_px)
        for (patch_row, patch_column), (_, pen) in self._patches.items():
            x, y = left - patch_column * self._patch_px, top - patch_row * self._patch_px
            if min(x, y) > -side and max(x, y) < self._patch_px + OVERLAP:
                pen.resetTransform()
                pen.drawImage(self._scratch, x, y)
        return left, top, side

    def turn_over(self, square: int) -> None:
        """The board shows the result at once; the flip plays above it and then hides itself."""
        left, top, side = self.update(square)
        if prefers_stillness():
            return
        flip = self._flips.pop(0)
        self._flips.append(flip)
        self._place(flip, left, top, side)
        row, column = divmod(square, self._size)
        piece, scale = self._pieces.outline(row, column), self._square_px / UNIT
        faces = zip(
            flip.querySelectorAll("canvas"), (SOCKET, BACKS[(row + column) % 2], ""), strict=True
        )
        for canvas, colour in faces:
            canvas.width = canvas.height = side
            pen = canvas.getContext("2d")
            pen.setTransform(scale, 0, 0, scale, -left, -top)
            if colour:
                pen.fillStyle = colour
                pen.fill(piece)
            else:
                pen.clip(piece)
                pen.resetTransform()
                pen.drawImage(self._scratch, 0, 0)
        # Changing between two equal animations restarts it without forcing a layout.
        flip.className = "flip odd" if flip.className == "flip even" else "flip even"

    def end_flips(self) -> None:
        for flip in self._flips:
            flip.className = "flip"

    def _paint_missing(self, pieces: int) -> bool:
        while self._missing and pieces > 0:
            row, column = place = self._missing.pop()
            side = self._patch_px + OVERLAP
            canvas, pen = self._patches[place] = (
                self._spare.pop() if self._spare else new_canvas(1, 1)
            )
            canvas.width = canvas.height = side
            left, top = column * self._patch_px, row * self._patch_px
            pieces -= self._pieces.paint(pen, left, top, side, self._square_px)
            self._place(canvas, left, top, side)
            self._holder.append(canvas)
        return bool(self._missing)

    def _place(self, element: Element, left: int, top: int, side: int) -> None:
        x, y, size = (pixels / self._density for pixels in (left, top, side))
        element.style.cssText = f"left:{x}px;top:{y}px;width:{size}px;height:{size}px"

    def _retire(self, place: Place) -> None:
        self._spare.append(self._patches.pop(place))
        self._spare[-1][0].remove()

"""Painting any rectangle of the board: face-down pieces, the picture, special tiles and seams."""

from math import ceil, floor
from typing import TYPE_CHECKING

import js

from games.cavalgo.display.jigsaw import OVERHANG, UNIT, Jigsaw
from games.cavalgo.picture.landscapes import compose
from games.cavalgo.picture.shapes import SIDE
from games.cavalgo.rules import Game, Phase
from quadrille.browser.canvas import Pen

BACKS = ("#3b4b76", "#455683")
QUESTION_FACE = (("#ffe9a3", "#e0a021"), "#3d2a00")
BONUS_FACE = (("#6fe3a1", "#12874f"), "#ffffff")
# The ✦ is drawn, because few fonts have it.
STAR = "M50 24Q54 46 76 50Q54 54 50 76Q46 54 24 50Q46 46 50 24z"
SMALLEST_DETAIL = 14  # device pixels a square

new_path = js.Path2D.new  # looked up once, as each lookup makes two proxies

if TYPE_CHECKING:
    Fill = str | js.CanvasGradient


def gradient(pen: Pen, colours: tuple[str, ...], top: float, bottom: float) -> "Fill":
    if len(colours) == 1:
        return colours[0]
    fill = pen.createLinearGradient(0, top, 0, bottom)
    for number, colour in enumerate(colours):
        fill.addColorStop(number / (len(colours) - 1), colour)
    return fill


class Pieces:
    def __init__(self, game: Game, jigsaw: Jigsaw) -> None:
        self._game = game
        self._size = game.board.size
        self._jigsaw = jigsaw
        self._layers: list[tuple[js.Path2D, Fill, float, float]] = []  # composed on first use

    def outline(self, row: int, column: int) -> js.Path2D:
        return new_path(self._jigsaw.piece(row, column))

    def paint(self, pen: Pen, left: int, top: int, side: int, square_px: float) -> int:
        """Fill a canvas `side` pixels across with the board from (left, top), in device pixels.

        The picture is redrawn from its shapes each time, so it is sharp at any zoom. Returns the
        number of pieces painted.
        """

        def span(start: int) -> range:
            reach = OVERHANG / UNIT
            first, last = floor(start / square_px - reach), ceil((start + side) / square_px + reach)
            return range(max(0, first), min(self._size, last))

        rows, columns, scale = span(top), span(left), square_px / UNIT
        pen.setTransform(scale, 0, 0, scale, -left, -top)
        if self._game.phase is Phase.WON:
            self._paint_picture(pen, rows)
            return len(rows) * len(columns)
        turned = self._game.board.turned if self._game.started else ()
        cells = [(row, column) for row in rows for column in columns]
        face_down = [cell for cell in cells if cell[0] * self._size + cell[1] not in turned]
        # Outlines are the dear part, so only the rarer face is cut out, and laid over the other.
        if 2 * len(face_down) < len(cells):
            self._paint_picture(pen, rows)
            if face_down:
                pen.fillStyle = BACKS[0]
                pen.fill(self._outlines(face_down))
                self._decorate_backs(pen, face_down, square_px)
        else:
            pen.fillStyle = BACKS[0]
            pen.fillRect(-UNIT, -UNIT, (self._size + 2) * UNIT, (self._size + 2) * UNIT)
            self._decorate_backs(pen, face_down, square_px)
            if face_up := [cell for cell in cells if cell[0] * self._size + cell[1] in turned]:
                pen.save()
                pen.clip(self._outlines(face_up))
                self._paint_picture(pen, rows)
                pen.restore()
        self._paint_special_tiles(pen, rows, columns)
        self._paint_seams(pen, rows, columns, square_px)
        return len(cells)

    def _outlines(self, cells: list[tuple[int, int]]) -> js.Path2D:
        return new_path("".join([self._jigsaw.piece(row, column) for row, column in cells]))

    def _decorate_backs(self, pen: Pen, cells: list[tuple[int, int]], square_px: float) -> None:
        if square_px < SMALLEST_DETAIL:
            return
        pen.fillStyle = BACKS[1]
        pen.fill(self._outlines([cell for cell in cells if sum(cell) % 2]))
        diamonds = [f"M{c * UNIT + 50} {r * UNIT + 42}l8 8-8 8-8-8z" for r, c in cells]
        pen.fillStyle = "#ffffff26"
        pen.fill(new_path("".join(diamonds)))

    def _paint_picture(self, pen: Pen, rows: range) -> None:
        self._layers = self._layers or [
            (new_path(path), gradient(pen, colours, top, bottom), top, bottom)
            for path, colours, top, bottom in compose(self._game.seed)
        ]
        per_row = SIDE / self._size
        pen.save()
        pen.scale(UNIT / per_row, UNIT / per_row)
        for path, fill, top, bottom in self._layers:
            if top <= rows.stop * per_row and bottom >= rows.start * per_row:
                pen.fillStyle = fill
                pen.fill(path)
        pen.restore()

    def _paint_special_tiles(self, pen: Pen, rows: range, columns: range) -> None:
        game = self._game
        for square in (*game.board.question_squares, game.board.bonus_square):
            row, column = divmod(square, self._size)
            is_question = game.quiz.covers(square)
            if row in rows and column in columns and (is_question or game.is_bonus(square)):
                colours, ink = QUESTION_FACE if is_question else BONUS_FACE
                pen.save()
                pen.translate(column * UNIT, row * UNIT)
                pen.fillStyle = gradient(pen, colours, -OVERHANG, UNIT + OVERHANG)
                pen.fill(new_path(self._jigsaw.shape(row, column)))
                pen.fillStyle = ink
                if is_question:
                    pen.font, pen.textAlign = "bold 58px Georgia, serif", "center"
                    pen.fillText("?", 50, 70)
                else:
                    pen.fill(new_path(STAR))
                pen.restore()

    def _paint_seams(self, pen: Pen, rows: range, columns: range, square_px: float) -> None:
        seams = new_path(self._jigsaw.seams(rows, columns))
        pixel = UNIT / square_px
        pen.lineWidth = width = max(pixel, 1.1)
        is_detailed = square_px >= SMALLEST_DETAIL
        pen.strokeStyle = "#0d1633a6" if is_detailed else "#0d163347"
        pen.stroke(seams)
        if is_detailed:  # a lit edge beside the dark one gives the pieces thickness
            pen.translate(width, width)
            pen.strokeStyle = "#ffffff38"
            pen.stroke(seams)

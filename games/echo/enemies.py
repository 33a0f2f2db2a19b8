"""The three kinds of enemy. They glide between cells, whose centres are whole numbers."""

from itertools import cycle, pairwise
from math import atan2, cos, dist, floor, sin

from quadrille.grid import DIRECTIONS, Cell, route, step
from quadrille.seeds import Dice

# Speeds are in cells a second.
WANDER_SPEED = 1.2
PATROL_SPEED = 1.5
CHASE_SPEED = 1.8
RADIUS = 0.27
HEADING_MS = (900, 2_600)
VEER = 0.7  # radians
PATROL_POINTS = 3
CHASE_RANGE = 5.5
ALERT_MS = 2_800
PATIENCE_MS = 1_000
PROGRESS = 0.3  # cells that a chaser must gain within its patience
GIVE_UP_MS = 2_000

Point = tuple[float, float]


class Enemy:
    kind = ""

    def __init__(self, maze: set[Cell], spawn_cells: list[Cell], dice: Dice) -> None:
        self._maze = maze
        self._dice = dice
        self.position: Point = dice.choice(spawn_cells)

    @property
    def cell(self) -> Cell:
        return floor(self.position[0] + 0.5), floor(self.position[1] + 0.5)

    def advance(self, ms: float, player: Cell) -> None:
        raise NotImplementedError

    def hear_ping(self) -> None:
        """Only chasers care."""


class Wanderer(Enemy):
    kind = "wander"

    def __init__(self, maze: set[Cell], spawn_cells: list[Cell], dice: Dice) -> None:
        super().__init__(maze, spawn_cells, dice)
        self._heading: Point = (0, 0)
        self._heading_ms = 0.0

    def advance(self, ms: float, player: Cell) -> None:
        self._heading_ms -= ms
        if self._heading_ms <= 0:
            # Roughly along a corridor: a wholly random heading would mostly rattle in place.
            ways = [way for way in DIRECTIONS if step(self.cell, way) in self._maze]
            angle = atan2(*self._dice.choice(ways)) + self._dice.between(-VEER, VEER)
            self._heading = sin(angle), cos(angle)
            self._heading_ms = self._dice.between(*HEADING_MS)
        down, across = self._heading
        reach = WANDER_SPEED * ms / 1000
        if not self._shift(down * reach, 0):
            down = -down
        if not self._shift(0, across * reach):
            across = -across
        self._heading = down, across

    def _shift(self, down: float, across: float) -> bool:
        """Move unless a corner of the body would enter a wall."""
        row, column = self.position[0] + down, self.position[1] + across
        top, bottom = floor(row + 0.5 - RADIUS), floor(row + 0.5 + RADIUS)
        left, right = floor(column + 0.5 - RADIUS), floor(column + 0.5 + RADIUS)
        if not self._maze.issuperset(((top, left), (top, right), (bottom, left), (bottom, right))):
            return False
        self.position = row, column
        return True


class Patroller(Enemy):
    kind = "patrol"

    def __init__(self, maze: set[Cell], spawn_cells: list[Cell], dice: Dice) -> None:
        super().__init__(maze, spawn_cells, dice)
        self.points = dice.shuffled(spawn_cells)[:PATROL_POINTS]
        self.position = self.points[0]
        legs = pairwise([*self.points, self.points[0]])
        self._round = cycle([cell for start, end in legs for cell in route(start, end, maze)[1:]])
        self._next = next(self._round)

    def advance(self, ms: float, player: Cell) -> None:
        reach = PATROL_SPEED * ms / 1000
        while (gap := dist(self.position, self._next)) <= reach:
            self.position, self._next = self._next, next(self._round)
            reach -= gap
        (row, column), (next_row, next_column) = self.position, self._next
        self.position = (
            row + (next_row - row) * reach / gap,
            column + (next_column - column) * reach / gap,
        )


class Chaser(Wanderer):
    """Heads straight for the player and slides along walls. It knows no way round them."""

    kind = "chase"

    def __init__(self, maze: set[Cell], spawn_cells: list[Cell], dice: Dice) -> None:
        super().__init__(maze, spawn_cells, dice)
        self.alert_ms = 0.0
        self._given_up_ms = 0.0
        self._renew_patience()

    def hear_ping(self) -> None:
        self.alert_ms, self._given_up_ms = ALERT_MS, 0
        self._renew_patience()

    def is_hunting(self, player: Cell) -> bool:
        senses = self.alert_ms > 0 or dist(self.position, player) <= CHASE_RANGE
        return senses and self._given_up_ms <= 0

    def advance(self, ms: float, player: Cell) -> None:
        if self.is_hunting(player):
            self._hunt(ms, player)
        else:
            super().advance(ms, player)
            self._renew_patience()
        self.alert_ms = max(0, self.alert_ms - ms)
        self._given_up_ms -= ms

    def _hunt(self, ms: float, player: Cell) -> None:
        share = CHASE_SPEED * ms / 1000 / max(dist(self.position, player), 1e-9)
        self._shift((player[0] - self.position[0]) * share, 0)
        self._shift(0, (player[1] - self.position[1]) * share)
        self._patience_ms -= ms
        if dist(self.position, self._last_progress_at) >= PROGRESS:
            self._renew_patience()
        elif self._patience_ms <= 0:
            self._given_up_ms, self._heading_ms = GIVE_UP_MS, 0

    def _renew_patience(self) -> None:
        self._last_progress_at, self._patience_ms = self.position, float(PATIENCE_MS)


def spawn(count: int, maze: set[Cell], spawn_cells: list[Cell], dice: Dice) -> list[Enemy]:
    kinds = (Wanderer, Patroller, Chaser)
    return [kinds[number % len(kinds)](maze, spawn_cells, dice) for number in range(count)]

"""A player of ÉchoLabyrinthe that knows only what its own pings showed.

`python -m tests.support.bots.echo [games]` prints its win rates, with py/ on PYTHONPATH.
"""

import heapq
import sys
from math import dist
from typing import NamedTuple

from games.echo.run import MOVE_COOLDOWN_MS, PING_COST, STEP_MS, GameEvent, Run
from quadrille.grid import neighbours
from tests.support.bounded import as_long_as

TIME_LIMIT_MS = 300_000


class Screen(NamedTuple):
    """What a sighted player sees: the HUD, the creature, and whatever is lit."""

    now_ms: int
    energy: float
    player: tuple
    cells: dict  # lit cell: whether it is floor
    enemies: list
    exit: tuple | None


def screen_of(run):
    cells = {cell: cell in run.floor for cell in run.lit_at if run.light(cell)} if run.pings else {}
    enemies = [enemy.position for enemy in run.enemies if enemy.cell in cells]
    way_out = run.exit if run.exit in cells else None
    return Screen(run.now_ms, run.energy, run.player, cells, enemies, way_out)


class Bot:
    """Pings, walks a few lit cells toward the unexplored far side, waits for energy, repeats."""

    DASH = 3.7  # how far from its last ping it dares to go
    FRESH_MS = 1_500
    MEMORY_MS = 3_500

    def __init__(self):
        self.known = {}
        self.exit = None
        self.threats = []  # (position, when seen)
        self.ping_centre, self.ping_ms = None, -10_000
        self.plan = []

    def wants_ping(self, screen):
        if screen.energy < PING_COST:
            return False
        is_stale = screen.now_ms - self.ping_ms > self.FRESH_MS
        is_at_edge = not self.plan or dist(self.plan[0], self.ping_centre) > self.DASH
        if is_stale or (is_at_edge and screen.player != self.ping_centre):
            self.ping_centre, self.ping_ms, self.plan = screen.player, screen.now_ms, []
            return True
        return False

    def move(self, screen):
        """The cell to step to, or None to wait."""
        self.known |= screen.cells
        self.exit = self.exit or screen.exit
        self.threats = [(at, screen.now_ms) for at in screen.enemies] + [
            (at, when)
            for at, when in self.threats
            if screen.now_ms - when < self.MEMORY_MS and not self.is_in_view(at, screen)
        ]
        floor = {cell for cell, is_floor in self.known.items() if is_floor}
        danger = self.danger(floor, screen.now_ms)
        if not self.plan or any(danger.get(cell, 9) < 2 for cell in self.plan[:4]):
            self.plan = self.route(screen.player, floor, danger)
        ahead = self.plan[0] if self.plan else None
        is_lit = (
            screen.now_ms - self.ping_ms <= self.FRESH_MS
            and ahead
            and dist(ahead, self.ping_centre) <= self.DASH
        )
        is_last_dash = self.plan[-1:] == [self.exit] and len(self.plan) <= 3
        if (is_lit or is_last_dash) and danger.get(ahead, 9) >= 2:
            return self.plan.pop(0)
        if danger.get(screen.player, 9) < 2.5:
            self.plan = []
            options = [screen.player, *neighbours(screen.player, floor)]
            safest = max(options, key=lambda cell: danger.get(cell, 9))
            return None if safest == screen.player else safest
        return None

    @staticmethod
    def is_in_view(position, screen):
        """Whether an enemy last seen here would still show, had it moved a cell."""
        cell = round(position[0]), round(position[1])
        return cell in screen.cells and (
            len(neighbours(cell, screen.cells)) == 4
            or any(dist(position, at) < 1 for at in screen.enemies)
        )

    def danger(self, floor, now_ms):
        """For cells near a threat: the steps it would still need to get there."""
        steps = {}
        for position, when in self.threats:
            head_start = min(2.5, 1.3 * (now_ms - when) / 1000)
            ring, seen = [(round(position[0]), round(position[1]))], set()
            for distance in range(7):
                seen.update(ring)
                for cell in ring:
                    steps[cell] = min(steps.get(cell, 9), distance - head_start)
                ring = [n for cell in ring for n in neighbours(cell, floor) if n not in seen]
        return steps

    def route(self, start, floor, danger):
        """The cheapest way to the exit, or else to the far edge of what is known."""
        queue, came_from, best = [(0, start, None)], {}, None
        while queue:
            cost, cell, parent = heapq.heappop(queue)
            if cell in came_from:
                continue
            came_from[cell] = parent
            if cell == self.exit:
                best = (-1e9, cell)
                break
            if cell != start and len(neighbours(cell, self.known)) < 4:
                pull = 3 * dist(cell, self.exit) if self.exit else -0.9 * sum(cell)
                best = min(best or (1e9, cell), (cost + pull, cell))
            for other in neighbours(cell, floor):
                heapq.heappush(
                    queue, (cost + 1 + 8 * max(0, 3 - danger.get(other, 9)), other, cell)
                )
        way, cell = [], best[1] if best else start
        while cell != start:
            way.append(cell)
            cell = came_from[cell]
        return way[::-1]


def play(seed, level):
    run, bot = Run(seed, level), Bot()
    for _ in as_long_as(lambda: not run.ending and run.now_ms < TIME_LIMIT_MS):
        if bot.wants_ping(screen_of(run)):
            run.ping()
        if cell := bot.move(screen_of(run)):
            direction = cell[0] - run.player[0], cell[1] - run.player[1]
            run.press(direction)
            run.release(direction)
        for _ in range(MOVE_COOLDOWN_MS // STEP_MS):
            run.tick()
    return run


def win_rate(level, games):
    return sum(play(seed, level).ending is GameEvent.ESCAPED for seed in range(games)) / games


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 500
    for number in range(1, 5):
        print(f"level {number}: {win_rate(number, count):.1%} of {count}")

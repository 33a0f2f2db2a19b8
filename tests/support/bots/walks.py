"""Ways through mazes whose map is known."""

from itertools import pairwise

from games.echo.run import MOVE_COOLDOWN_MS, STEP_MS, GameEvent, Run
from quadrille.grid import DOWN, LEFT, RIGHT, UP, route
from quadrille.maze import START

KEYS = {UP: "ArrowUp", RIGHT: "ArrowRight", DOWN: "ArrowDown", LEFT: "ArrowLeft"}


def directions(start, goal, floor):
    return [(to[0] - at[0], to[1] - at[1]) for at, to in pairwise(route(start, goal, floor))]


def sprint(run):
    """Run straight for Écho's exit, heedless of enemies."""
    for direction in directions(START, run.exit, run.floor):
        run.press(direction)
        run.release(direction)
        for _ in range(MOVE_COOLDOWN_MS // STEP_MS):
            run.tick()
    return run.ending


def echo_seed(level, ending):
    """A seed where the sprint ends as asked, even if it starts a little late."""

    def ends_so(seed, delay):
        run = Run(seed, level)
        for _ in range(3 * delay):
            run.tick()
        return sprint(run) is ending

    assert ending in (GameEvent.ESCAPED, GameEvent.CAUGHT)
    return next(seed for seed in range(500) if all(ends_so(seed, n) for n in range(6)))

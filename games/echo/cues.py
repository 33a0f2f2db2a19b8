"""What a ping reveals, as directions and distances. Both sounds and words come from these."""

from math import hypot
from typing import NamedTuple

from games.echo.run import Run
from quadrille.grid import DIRECTIONS, Cell, Direction, step


class Corridor(NamedTuple):
    direction: Direction
    length: int  # as far as it is lit
    turns: list[tuple[int, Direction]]  # side openings: after how many cells, and which way


class Sighting(NamedTuple):
    kind: str  # "exit", or an enemy's kind
    down: int
    across: int


class Cues(NamedTuple):
    corridors: list[Corridor]
    sightings: list[Sighting]  # the exit first, then enemies from the nearest


def cues_of(run: Run) -> Cues:
    def is_open(cell: Cell) -> bool:
        return cell in run.floor and run.light(cell) > 0

    corridors = []
    for direction in DIRECTIONS:
        sides = [side for side in DIRECTIONS if bool(side[0]) != bool(direction[0])]
        length, turns = 0, []
        while is_open(cell := step(run.player, direction, length + 1)):
            length += 1
            turns += [(length, side) for side in sides if is_open(step(cell, side))]
        if length:
            corridors.append(Corridor(direction, length, turns))

    things = [("exit", run.exit), *((enemy.kind, enemy.cell) for enemy in run.enemies)]
    sightings = [
        Sighting(kind, cell[0] - run.player[0], cell[1] - run.player[1])
        for kind, cell in things
        if run.light(cell) > 0
    ]
    sightings.sort(key=lambda seen: (seen.kind != "exit", hypot(seen.down, seen.across)))
    return Cues(corridors, sightings)

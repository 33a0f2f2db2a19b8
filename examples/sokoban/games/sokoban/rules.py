"""The whole game, with no browser and no clock in it, so that pytest can play it."""

from enum import Enum, auto
from pathlib import Path

from quadrille.grid import DIRECTIONS, DOWN, Cell, Direction, distances, step
from quadrille.saves import Fields, Save, require
from textmaps import TextMap, read_maps


class Room:
    """A level as it begins. Play never changes it."""

    def __init__(self, drawing: TextMap) -> None:
        self.name, fewest = drawing.heading.rsplit(",", 1)
        self.fewest_moves = int(fewest)
        self.height, self.width = len(drawing.rows), max(map(len, drawing.rows))
        self.walls = drawing.find("#")
        self.goals = drawing.find(".*+")
        self.crates = drawing.find("$*")
        (self.start,) = drawing.find("@+")
        # Spaces lie outside the walls too, so the floor is only what can be walked to.
        self.floor = frozenset(distances(self.start, drawing.find(" .$*@+")))


LEVELS_FILE = Path(__file__).parent / "levels.txt"
ROOMS = [Room(drawing) for drawing in read_maps(LEVELS_FILE.read_text(encoding="utf-8"))]


class GameEvent(Enum):
    DEALT = auto()
    BLOCKED = auto()
    WALKED = auto()
    PUSHED = auto()
    PLACED = auto()
    UNDONE = auto()


class Game:
    def __init__(self, level: int = 1) -> None:
        self.level = level
        self.room = ROOMS[level - 1]
        self.player = self.room.start
        self.crates = self.room.crates
        self.steps: list[Direction] = []
        self._before: list[tuple[Cell, frozenset[Cell]]] = []  # one position a step, for undo

    @property
    def won(self) -> bool:
        return self.crates == self.room.goals

    @property
    def finished(self) -> bool:
        return self.won and self.level == len(ROOMS)

    @property
    def facing(self) -> Direction:
        return self.steps[-1] if self.steps else DOWN

    def progress(self) -> int:
        """How far the player has got. At 0, a restart loses nothing."""
        return 1_000 * (self.level - 1) + len(self.steps)

    def move(self, direction: Direction) -> list[GameEvent]:
        """A command changes the state, and returns what happened."""
        if self.won:
            return []
        ahead, beyond = step(self.player, direction), step(self.player, direction, 2)
        pushing = ahead in self.crates
        needed = beyond if pushing else ahead
        if needed not in self.room.floor or needed in self.crates:
            return [GameEvent.BLOCKED]
        self._before.append((self.player, self.crates))
        self.steps.append(direction)
        self.player = ahead
        if not pushing:
            return [GameEvent.WALKED]
        self.crates = (self.crates - {ahead}) | {beyond}
        return [GameEvent.PLACED if beyond in self.room.goals else GameEvent.PUSHED]

    def undo(self) -> list[GameEvent]:
        if self.won or not self.steps:
            return []
        self.steps.pop()
        self.player, self.crates = self._before.pop()
        return [GameEvent.UNDONE]

    def following(self) -> "Game":
        """The next level, or after the ending, the first."""
        return Game(self.level % len(ROOMS) + 1)

    def to_save(self) -> Save:
        return {"level": self.level, "steps": [DIRECTIONS.index(way) for way in self.steps]}

    @classmethod
    def from_save(cls, save: Fields) -> "Game":
        """Replaying the steps gives only positions that play could reach, and brings undo back."""
        game = cls(save.integer("level", 1, len(ROOMS)))
        steps = save.integers("steps", 0, len(DIRECTIONS) - 1)
        for index in steps:
            game.move(DIRECTIONS[index])
        require(len(game.steps) == len(steps), "a step could not be taken")
        return game

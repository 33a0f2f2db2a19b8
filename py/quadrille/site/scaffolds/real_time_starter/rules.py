"""The whole game, with no browser and no clock in it, so that pytest can play it."""

from enum import Enum, auto
from functools import lru_cache
from math import dist
from typing import NamedTuple

from quadrille.saves import Fields, Save
from quadrille.seeds import MAX_SEED, Dice

WIDTH, HEIGHT = 360, 540
EDGE = 24
LANTERN_Y = 480
LANTERN_SPEED = 0.42  # units a millisecond
REACH = 30
GAP = 90  # from one falling item to the next, which leaves time to get out of any drop's way
SLOWEST, FASTEST = 0.16, 0.5
RAIN = 0.4
LIVES = 3


class GameEvent(Enum):
    STARTED = auto()
    PAUSED = auto()
    CAUGHT = auto()
    SPLASHED = auto()


class FallingItem(NamedTuple):
    number: int
    x: float
    y: float
    is_rain: bool


@lru_cache(maxsize=32)
def dealt(seed: int, number: int) -> tuple[float, bool]:
    """Where it falls, and whether it is rain. The first few never are."""
    dice = Dice(seed * 1_000_003 + number)
    return dice.between(EDGE, WIDTH - EDGE), dice.between(0, 1) < RAIN and number > 2


class Game:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.x: float = WIDTH / 2
        self.fallen = 0.0  # everything falls together, so this places all of it
        self.taken: list[int] = []  # the latest items to have touched the lantern
        self.score, self.lives = 0, LIVES
        self._goal: float | None = None

    @classmethod
    def deal(cls, seed: int, _level: int) -> "Game":
        return cls(seed)

    @property
    def is_over(self) -> bool:
        return self.lives == 0

    def progress(self) -> int:
        """How far the player has got. At 0, a restart loses nothing."""
        return 0 if self.is_over else self.score

    def items(self) -> list[FallingItem]:
        found = []
        for number in range(max(0, int((self.fallen - HEIGHT) / GAP)), int(self.fallen / GAP) + 1):
            x, is_rain = dealt(self.seed, number)
            if number not in self.taken:
                found.append(FallingItem(number, x, self.fallen - number * GAP - EDGE, is_rain))
        return found

    def aim(self, x: float) -> None:
        """The lantern makes for a finger or a mouse, no faster than keys can move it."""
        self._goal = x

    def step(self, ms: float, way: int) -> list[GameEvent]:
        """`way` is −1 for left and 1 for right. It gives what happened."""
        if self.is_over:
            return []
        self._move(LANTERN_SPEED * ms, way)
        self.fallen += min(FASTEST, SLOWEST + self.fallen / 80_000) * ms
        for item in self.items():
            if dist((item.x, item.y), (self.x, LANTERN_Y)) < REACH:
                return self._take(item)
        return []

    def _move(self, farthest: float, way: int) -> None:
        if way:
            self._goal = None
        wanted = way * farthest if self._goal is None else self._goal - self.x
        self.x += max(-farthest, min(farthest, wanted))
        self.x = max(EDGE, min(WIDTH - EDGE, self.x))

    def _take(self, item: FallingItem) -> list[GameEvent]:
        self.taken = [*self.taken[-3:], item.number]
        if item.is_rain:
            self.lives -= 1
            return [GameEvent.SPLASHED]
        self.score += 1
        return [GameEvent.CAUGHT]

    def to_save(self) -> Save:
        names = ("seed", "x", "fallen", "taken", "score", "lives")
        return {name: getattr(self, name) for name in names}

    @classmethod
    def from_save(cls, save: Fields) -> "Game":
        game = cls(save.integer("seed", high=MAX_SEED))
        game.x, game.fallen = save.number("x", EDGE, WIDTH - EDGE), save.number("fallen", 0, 1e12)
        game.taken = save.integers("taken", 0, int(game.fallen / GAP))
        game.score, game.lives = save.integer("score"), save.integer("lives", high=LIVES)
        return game

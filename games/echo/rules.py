"""The campaign around the levels: menu, pause, endings, score and resume."""

from enum import Enum, auto

from games.echo.run import FULL_SCORE, Event, Run
from quadrille.grid import Direction
from quadrille.levels import ECHO_LEVELS
from quadrille.saves import Fields, Save, require
from quadrille.seeds import MAX_SEED, next_seed

HARD_LEVEL = len(ECHO_LEVELS)


class Phase(Enum):
    MENU = auto()
    PLAYING = auto()
    PAUSED = auto()
    WON = auto()
    LOST = auto()


class Game:
    def __init__(self, seed: int, level: int = 1) -> None:
        self.seed = seed
        self.level = level
        self.banked = 0  # the scores of the levels before this one
        self.has_advanced = False
        self.run = Run(seed, level)
        self._begun = False
        self._paused = False

    @property
    def phase(self) -> Phase:
        if not self._begun:
            return Phase.MENU
        if self.run.ending:
            return Phase.WON if self.run.ending is Event.ESCAPED else Phase.LOST
        return Phase.PAUSED if self._paused else Phase.PLAYING

    @property
    def total(self) -> int:
        return self.banked + (self.run.score if self.phase is Phase.WON else 0)

    def play(self) -> None:
        """Leave the menu, or the pause."""
        self._begun, self._paused = True, False

    def pause(self) -> None:
        if self.phase is Phase.PLAYING:
            self._paused = True
            self.run.release_all()

    def following(self) -> "Game":
        """What an ending leads to, already in play."""
        game = Game.from_save(Fields(self.to_save()))
        game.play()
        return game

    def press(self, direction: Direction) -> list[Event]:
        return self.run.press(direction) if self.phase is Phase.PLAYING else []

    def ping(self) -> list[Event]:
        return self.run.ping() if self.phase is Phase.PLAYING else []

    def tick(self, ms: float) -> list[Event]:
        return self.run.tick(ms) if self.phase is Phase.PLAYING else []

    def to_save(self) -> Save:
        """The start of the level to play next: a level in progress is not saved."""
        if not self.run.ending:
            seed, level, banked, advanced = self.seed, self.level, self.banked, self.has_advanced
        elif self.phase is Phase.WON and self.level < HARD_LEVEL:
            seed, level, banked, advanced = next_seed(self.seed), self.level + 1, self.total, True
        else:
            seed, level, banked, advanced = next_seed(self.seed), 1, 0, False
        return {"seed": seed, "level": level, "banked": banked, "advanced": advanced}

    @classmethod
    def from_save(cls, save: Fields) -> "Game":
        game = cls(save.integer("seed", high=MAX_SEED), save.integer("level", 1, HARD_LEVEL))
        game.has_advanced = save.flag("advanced")
        game.banked = save.integer("banked", high=FULL_SCORE * (game.level - 1))
        require(game.level > 1 if game.has_advanced else not game.banked, "no level was won")
        return game

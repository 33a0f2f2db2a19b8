"""The whole game, with no browser and no clock in it."""

from enum import Enum, auto

from games.cavalgo.advice import Adviser
from games.cavalgo.board import Board
from games.cavalgo.quiz import Quiz
from quadrille.levels import CAVALGO_LEVELS
from quadrille.saves import Fields, Save, require
from quadrille.seeds import MAX_SEED, next_seed

BOARDS_PER_LEVEL = 7
FIRST_BONUS_LEVEL = 9
ADVANCE_MS = 2_600  # long enough to enjoy the picture
RESTART_MS = 1_400


class Phase(Enum):
    READY = auto()
    PLAYING = auto()
    WON = auto()
    BLOCKED = auto()
    FAILED = auto()  # by a wrong answer


class Event(Enum):
    UNREACHABLE = auto()
    ASKED = auto()
    RIGHT_ANSWER = auto()
    WRONG_ANSWER = auto()
    BONUS = auto()
    JUMPED = auto()
    WON = auto()
    BLOCKED = auto()
    TOOK_BACK = auto()
    ADVISED = auto()
    DEALT = auto()
    LEVEL_UP = auto()
    CAMPAIGN_WON = auto()


class Game:
    def __init__(self, seed: int, level: int = 1) -> None:
        self.level = level
        self.number = 1  # of the board within its level
        self.bonus = 0
        self.aided = False
        self.started = False
        self._deal(seed, deck=[])

    def _deal(self, seed: int, deck: list[int]) -> None:
        self.seed = seed
        self.board = Board(seed, self.level)
        self.quiz = Quiz(seed, self.board.question_squares, deck)
        self.adviser = Adviser(self.board)
        self.has_bonus_tile = self.level >= FIRST_BONUS_LEVEL and self.bonus > 0
        self.asking: int | None = None
        self._failed = False
        self._waited_ms = 0.0

    def _deal_again(self) -> None:
        """The same level and board number, from another start."""
        seed = next_seed(self.seed)
        while Board(seed, self.level).knight == self.board.path[0]:
            seed = next_seed(seed)
        self._deal(seed, self.quiz.deck)

    @property
    def phase(self) -> Phase:
        if not self.started:
            return Phase.READY
        if self._failed:
            return Phase.FAILED
        if self.board.is_full:
            return Phase.WON
        return Phase.PLAYING if self.board.legal else Phase.BLOCKED

    @property
    def legal(self) -> list[int]:
        return self.board.legal if self.phase is Phase.PLAYING else []

    @property
    def turned_count(self) -> int:
        return len(self.board.path) if self.started else 0

    @property
    def has_progress(self) -> bool:
        return self.turned_count > 1 or (self.level, self.number, self.bonus) != (1, 1, 0)

    @property
    def can_restart_board(self) -> bool:
        return self.phase in (Phase.PLAYING, Phase.BLOCKED)

    @property
    def can_take_back(self) -> bool:
        return self.aided and self.can_restart_board and self.turned_count > 1

    @property
    def can_advise(self) -> bool:
        return self.aided and self.phase is Phase.PLAYING

    @property
    def pending_ms(self) -> float | None:
        """How long until the next board is dealt by itself, if one will be."""
        delay = {Phase.WON: ADVANCE_MS, Phase.FAILED: RESTART_MS}.get(self.phase)
        return None if delay is None else delay - self._waited_ms

    def is_bonus(self, square: int) -> bool:
        return self.has_bonus_tile and square == self.board.bonus_square

    def start(self) -> None:
        self.started = True

    def new_campaign(self, seed: int) -> "Game":
        game = Game(seed)
        game.aided, game.started, game.quiz.deck = self.aided, True, list(self.quiz.deck)
        return game

    def restarted_board(self) -> "Game":
        game = Game(self.seed, self.level)
        game.number, game.bonus, game.aided = self.number, self.bonus, self.aided
        game.started, game.quiz.deck = True, list(self.quiz.deck)
        game._deal_again()
        return game

    def choose(self, square: int) -> list[Event]:
        is_idle = self.phase is not Phase.PLAYING or self.asking is not None
        if is_idle or square == self.board.knight:
            return []
        if square not in self.board.legal:
            return [Event.UNREACHABLE]
        if self.quiz.covers(square):
            self.quiz.open(square)
            self.asking = square
            return [Event.ASKED]
        if self.is_bonus(square):
            self.bonus += 1
            self.has_bonus_tile = False
            return [Event.BONUS, *self._jump(square)]
        return self._jump(square)

    def answer(self, choice: int) -> list[Event]:
        square, self.asking = self.asking, None
        if square is None:
            return []
        if self.quiz.answers(square)[choice] != self.quiz.question(square).right:
            self._failed = True
            self.adviser.drop()
            return [Event.WRONG_ANSWER]
        self.quiz.clear(square)
        return [Event.RIGHT_ANSWER, *self._jump(square)]

    def cancel_question(self) -> None:
        self.asking = None

    def _jump(self, square: int) -> list[Event]:
        self.board.jump(square)
        self.adviser.jumped(square)
        ending = {Phase.WON: [Event.WON], Phase.BLOCKED: [Event.BLOCKED]}
        return [Event.JUMPED, *ending.get(self.phase, [])]

    def switch_aid(self) -> None:
        self.aided = not self.aided
        self.adviser.drop()

    def take_back(self) -> list[Event]:
        if not self.can_take_back or self.asking is not None:
            return []
        self.adviser.took_back(self.board.take_back())
        return [Event.TOOK_BACK]

    def ask_advice(self) -> list[Event]:
        if not self.can_advise:
            return []
        self.adviser.ask()
        return [Event.ADVISED]

    def think(self) -> list[Event]:
        """Search a little further for the hint that was asked for."""
        if not self.adviser.thinking:
            return []
        self.adviser.think()
        return [Event.ADVISED] if self.adviser.verdict else []

    def tick(self, ms: float) -> list[Event]:
        if (pending := self.pending_ms) is None:
            return []
        if ms < pending:
            self._waited_ms += ms
            return []
        if self._failed:
            self._deal_again()
            return [Event.DEALT]
        events = [Event.DEALT]
        self.number = self.number % BOARDS_PER_LEVEL + 1
        if self.number == 1:
            events.append(Event.CAMPAIGN_WON if self.level == CAVALGO_LEVELS else Event.LEVEL_UP)
            self.level = min(self.level + 1, CAVALGO_LEVELS)
        self._deal(next_seed(self.seed), self.quiz.deck)
        return events

    def to_save(self) -> Save:
        return {
            "seed": self.seed,
            "level": self.level,
            "board": self.number,
            "bonus": self.bonus,
            "bonus_tile": self.has_bonus_tile,
            "started": self.started,
            "failed": self._failed,
            "aided": self.aided,
            **self.quiz.to_save(),
            "trail": self.board.trail,
        }

    @classmethod
    def from_save(cls, save: Fields) -> "Game":
        game = cls(save.integer("seed", high=MAX_SEED), save.integer("level", 1, CAVALGO_LEVELS))
        game.number = save.integer("board", 1, BOARDS_PER_LEVEL)
        game.bonus = save.integer("bonus")
        game.has_bonus_tile = save.flag("bonus_tile")
        game.started, game.aided = save.flag("started"), save.flag("aided")
        game._failed = save.flag("failed")
        game.quiz.load(save)
        board = game.board
        board.replay(save.text("trail"))
        require(game.started or not (board.trail or game._failed), "play began before the start")
        passed = [square for square in board.question_squares if square in board.turned]
        require(not any(map(game.quiz.covers, passed)), "a question was skipped")
        require(not game._failed or any(map(game.quiz.covers, board.legal)), "nothing was asked")
        if game.has_bonus_tile:
            earned = game.level >= FIRST_BONUS_LEVEL and game.bonus > 0
            require(earned and board.bonus_square not in board.turned, "no bonus tile is due")
        return game

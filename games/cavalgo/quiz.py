"""The question tiles of one board, and the deck that outlasts it."""

from games.cavalgo.questions import QUESTIONS, Question
from quadrille.saves import Fields, Save, require
from quadrille.seeds import Dice

UNDRAWN = -1
ANSWERED = -2


class Quiz:
    def __init__(self, seed: int, squares: list[int], deck: list[int]) -> None:
        self._seed = seed
        self.deck = list(deck)
        self._tiles = dict.fromkeys(squares, UNDRAWN)  # a question's number, once opened

    def covers(self, square: int) -> bool:
        return self._tiles.get(square, ANSWERED) != ANSWERED

    def open(self, square: int) -> None:
        """Give the tile a question unless it has one. None repeats until all have been drawn."""
        if self._tiles[square] == UNDRAWN:
            if not self.deck:
                unseen = (n for n in range(len(QUESTIONS)) if n not in self._tiles.values())
                self.deck = Dice(self._seed + 1).shuffled(unseen)
            self._tiles[square] = self.deck.pop()

    def question(self, square: int) -> Question:
        return QUESTIONS[self._tiles[square]]

    def answers(self, square: int) -> list[str]:
        question = self.question(square)
        return Dice(self._seed + square).shuffled((question.right, *question.wrong))

    def clear(self, square: int) -> None:
        self._tiles[square] = ANSWERED

    def to_save(self) -> Save:
        return {"deck": list(self.deck), "questions": list(self._tiles.values())}

    def load(self, save: Fields) -> None:
        self.deck = save.integers("deck", 0, len(QUESTIONS) - 1)
        states = save.integers("questions", ANSWERED, len(QUESTIONS) - 1)
        require(len(states) == len(self._tiles), "the number of question tiles is wrong")
        in_play = self.deck + [state for state in states if state >= 0]
        require(len(set(in_play)) == len(in_play), "a question is dealt twice")
        self._tiles = dict(zip(self._tiles, states, strict=True))

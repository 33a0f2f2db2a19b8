from collections import deque

import pytest

from games.sokoban.rules import ROOMS, Game, GameEvent
from quadrille.grid import DIRECTIONS, DOWN, LEFT, RIGHT, UP, step
from quadrille.saves import BadSave, Fields


def solve(level):
    """Breadth first, so the first solution is a shortest one. It tries moves on the real rules."""
    start = Game(level)
    queue = deque([(start.player, start.crates, [])])
    seen = {(start.player, start.crates)}
    while queue:
        player, crates, steps = queue.popleft()
        for direction in DIRECTIONS:
            game = Game(level)
            game.player, game.crates = player, crates
            game.move(direction)
            if game.won:
                return [*steps, direction]
            if (game.player, game.crates) not in seen:
                seen.add((game.player, game.crates))
                queue.append((game.player, game.crates, [*steps, direction]))
    pytest.fail(f"Level {level} cannot be solved")


def played(level, *steps):
    game = Game(level)
    for direction in steps:
        game.move(direction)
    return game


@pytest.mark.parametrize("level", range(1, len(ROOMS) + 1))
def test_each_level_is_solved_in_the_moves_that_it_claims(level):
    game = played(level, *solve(level))
    assert game.won
    assert len(game.steps) == game.room.fewest_moves
    assert game.finished == (level == len(ROOMS))


def test_each_level_takes_longer_than_the_last():
    lengths = [room.fewest_moves for room in ROOMS]
    assert lengths == sorted(set(lengths))


def test_each_room_is_walled_in():
    for room in ROOMS:
        beside = {step(cell, direction) for cell in room.floor for direction in DIRECTIONS}
        assert beside <= room.floor | room.walls


def test_each_move_says_what_happened():
    game = Game(1)
    assert game.move(LEFT) == [GameEvent.BLOCKED]
    assert game.move(RIGHT) == [GameEvent.WALKED]
    assert game.move(RIGHT) == [GameEvent.PUSHED]
    assert game.move(RIGHT) == [GameEvent.PLACED]
    assert game.move(LEFT) == game.undo() == []  # a solved room stays solved


@pytest.mark.parametrize(
    ("level", "steps", "last"),
    [(1, [UP, RIGHT, RIGHT, DOWN], DOWN), (4, [DOWN, RIGHT], RIGHT)],
    ids=["a wall", "another crate"],
)
def test_a_crate_is_stopped_by(level, steps, last):
    game = played(level, *steps)
    before = (game.player, game.crates)
    assert game.move(last) == [GameEvent.BLOCKED]
    assert (game.player, game.crates, game.steps) == (*before, steps)


def test_undo_takes_back_a_push_and_stops_at_the_start():
    game = played(1, RIGHT, RIGHT)
    assert game.undo() == game.undo() == [GameEvent.UNDONE]
    assert (game.player, game.crates) == (game.room.start, game.room.crates)
    assert game.undo() == []


def test_the_first_level_follows_the_last():
    assert Game(1).following().level == 2
    assert Game(len(ROOMS)).following().level == 1


def test_a_save_brings_the_game_back():
    game = played(2, UP, RIGHT, UP)
    assert vars(Game.from_save(Fields(game.to_save()))) == vars(game)


@pytest.mark.parametrize(
    "save",
    [
        pytest.param({"level": len(ROOMS) + 1, "steps": []}, id="no such level"),
        pytest.param({"level": 1, "steps": [4]}, id="no such direction"),
        pytest.param({"level": 1, "steps": [3]}, id="into a wall"),
        pytest.param({"level": 1, "steps": [1, 1, 1, 3]}, id="after the win"),
        pytest.param({"level": 1}, id="no steps"),
    ],
)
def test_a_save_that_play_could_not_make_is_refused(save):
    with pytest.raises(BadSave):
        Game.from_save(Fields(save))

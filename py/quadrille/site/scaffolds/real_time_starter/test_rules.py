from games.starter.rules import LANTERN_Y, LIVES, REACH, Game, GameEvent
from quadrille.saves import Fields


def chase(game, *, is_rain):
    """One step toward the lowest item of that kind which can still be met."""
    ahead = [one for one in game.items() if one.is_rain == is_rain and one.y < LANTERN_Y + REACH]
    if ahead:
        game.aim(ahead[0].x)
    return game.step(10, 0)


def test_a_spark_scores():
    game = Game(seed=1)
    events = [event for _ in range(310) for event in chase(game, is_rain=False)]
    assert (events, game.score) == ([GameEvent.CAUGHT], 1)


def test_the_rain_puts_the_lantern_out():
    for seed in range(20):
        game = Game(seed)
        events = [event for _ in range(3_000) for event in chase(game, is_rain=True)]
        assert game.is_over
        assert events.count(GameEvent.SPLASHED) == LIVES


def test_a_key_takes_over_from_a_finger():
    game = Game(seed=1)
    start = game.x
    game.aim(0)
    game.step(10, 1)
    game.step(10, 0)
    assert game.x > start


def test_a_save_brings_the_game_back():
    game = Game(seed=1)
    for _ in range(500):
        chase(game, is_rain=False)
    restored = Game.from_save(Fields(game.to_save()))
    assert (restored.items(), restored.x, restored.score) == (game.items(), game.x, game.score)

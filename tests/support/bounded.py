def as_long_as(condition, limit=100_000):
    """A `while` loop that fails, where a fault in a game would make it run for ever."""
    for _ in range(limit):
        if not (value := condition()):
            return
        yield value
    raise AssertionError(f"still not over after {limit} rounds")

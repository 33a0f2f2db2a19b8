"""Grid-game logic that runs alike in CPython and in the browser."""

"""The three kinds of game, each in its module, and the steps that any game goes through."""

"""ÉchoLabyrinthe: a maze in the dark, seen by echo, in French."""

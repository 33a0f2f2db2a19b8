"""Makes the files that a game writes last from one visit to the next."""

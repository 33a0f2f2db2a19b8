"""चौखाना: the 15-puzzle, in Hindi."""

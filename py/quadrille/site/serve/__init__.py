"""`serve`: the site in memory, on loopback, rebuilt whenever a source changes."""

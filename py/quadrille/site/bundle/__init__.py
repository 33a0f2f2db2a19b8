"""From a game to its archive: following its imports, and packing what they reach."""

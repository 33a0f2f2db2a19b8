"""Where a built site goes: to disk, into a zip, or to a server on this machine."""

"""The one error that commands show as a message, not as a traceback."""


class BuildError(Exception):
    """Its text names the cause and, where it can, the cure."""

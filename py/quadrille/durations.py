"""Time as the games show it."""

__all__ = ["clock_text"]


def clock_text(ms: float) -> str:
    """Whole seconds as MM:SS. Minutes go on past 59."""
    minutes, seconds = divmod(int(ms // 1000), 60)
    return f"{minutes:02}:{seconds:02}"

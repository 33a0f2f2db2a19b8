"""Windows' console, a key at a time."""

from quadrille.programs.optional.keypresses import keyboard


def kbhit() -> bool:
    return keyboard().has_key()


def getwch() -> str:
    return keyboard().read()


def getch() -> bytes:
    return getwch().encode("latin-1", "replace")


def getwche() -> str:
    putwch(key := getwch())
    return key


def getche() -> bytes:
    return getwche().encode("latin-1", "replace")


def putwch(char: str) -> None:
    print(char, end="", flush=True)


def putch(char: bytes) -> None:
    putwch(char.decode("latin-1"))

"""The parts of a desktop that a console program counts on: a terminal and a shell."""

import builtins
import codecs
import io
import operator
import os
import random
import re
import sys
import time
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, Protocol

from quadrille.programs.halting import halt
from quadrille.programs.runtime_patches import replace_in

SIZE = os.terminal_size((80, 24))
CLEAR = "\x1b[2J\x1b[H"
NOT_FOUND = 127
# site/games/program_files.py finds sounds by the same words.
WORD = re.compile(r""""(.*?)"|'(.*?)'|([^\s|&;]+)""")
# Further commands, by name. Each is given its words, and whether it is to run in the background.
COMMANDS: dict[str, Callable[[list[str], bool], int]] = {}


class Console(Protocol):
    def write(self, kind: str, data: bytes, text: str) -> None: ...
    def sleep(self, seconds: float) -> None: ...
    def ask(self, *, is_secret: bool = False) -> str | None: ...


class Screen(io.RawIOBase):
    def __init__(self, console: Console, kind: str) -> None:
        self._console, self._kind = console, kind
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1 if self._kind == "output" else 2

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._console.write(self._kind, data, self._decode(data))
        return len(data)


class Keyboard(io.RawIOBase):
    read_key: Callable[[], str | None] = staticmethod(lambda: None)  # see optional/termios_keys.py

    def __init__(self, console: Console) -> None:
        self._console, self._unread = console, b""

    def isatty(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._unread and (key := self.read_key()):
            self._unread = key.encode()
        if not self._unread and (answer := self._console.ask()) is not None:
            self._unread = f"{answer}\n".encode(errors="replace")
        data, self._unread = self._unread[: len(buffer)], self._unread[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


class Kernel32:
    """Games call it to turn colours on, hide the cursor or set a title. A page needs none."""

    def __getattr__(self, name: str) -> Callable[..., int]:
        if name == "GetStdHandle" or re.fullmatch(
            "[GS]etConsole(Mode|Title.|CursorInfo|.*CP)", name
        ):
            return lambda *_: 1
        raise AttributeError(f"kernel32.{name} works only on Windows")


def install(console: Console) -> None:
    def text(stream: Any) -> io.TextIOWrapper:
        return io.TextIOWrapper(stream, "utf-8", "backslashreplace", "\n", write_through=True)

    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        console.sleep(seconds)

    def getpass(prompt: str = "Password: ", stream: object = None, **_: object) -> str:
        print(prompt, end="", flush=True)
        if (answer := console.ask(is_secret=True)) is None:
            raise EOFError
        return answer

    streams = {
        "stdin": text(io.BufferedReader(Keyboard(console))),
        "stdout": text(Screen(console, "output")),
        "stderr": text(Screen(console, "error")),
    }
    vars(sys).update(streams | {f"__{name}__": stream for name, stream in streams.items()})
    vars(builtins).update(input=ask)  # PyScript has replaced Python's own
    vars(time).update(sleep=sleep)
    vars(os).update(
        system=system, get_terminal_size=lambda *_: SIZE, _exit=lambda _: halt("exited")
    )
    vars(os).update(isatty=lambda descriptor: descriptor in (0, 1, 2))
    vars(random).update(_index=_whole_number)
    replace_in("ctypes", windll=SimpleNamespace(kernel32=Kernel32()))
    replace_in("getpass", getpass=getpass)
    replace_in("subprocess", call=system, run=_run)


def _whole_number(value: Any) -> int:
    """Up to Python 3.11, `randint(0, width / 2)` works, and many games count on it."""
    return int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)


def ask(prompt: object = "", /) -> str:
    print(prompt, end="", flush=True)
    if not (line := sys.stdin.readline()):
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def system(command: str | Sequence[object], **_: object) -> int:
    """There is no shell, but for the few commands that games give it."""
    in_background = isinstance(command, str) and command.rstrip().endswith("&")
    if isinstance(command, str):
        words = ["".join(parts) for parts in WORD.findall(command)]
    else:
        words = list(map(str, command))
    name = words[0].lower().rpartition("/")[2] if words else ""
    if name in COMMANDS:
        return COMMANDS[name](words, in_background)
    if {"cls", "clear", "reset"} & {word.lower() for word in words}:
        print(CLEAR, end="", flush=True)
    elif name == "pause":
        ask()
    elif name not in ("", "color", "title", "mode", "chcp"):
        return NOT_FOUND
    return 0


def _run(args: str | list[str], **_: object) -> object:
    return sys.modules["subprocess"].CompletedProcess(args, system(args))

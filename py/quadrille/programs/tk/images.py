"""Pictures for shapes and backgrounds."""

from binascii import b2a_base64
from itertools import count
from pathlib import Path

from quadrille.programs.page import page
from quadrille.programs.tk.values import TclError

_numbers = count(1)


class PhotoImage:
    def __init__(self, file: str = "", **_: object) -> None:
        self.number, self._size = 0, (1, 1)  # without a file, it is blank
        if not file:
            return
        try:
            data = Path(file).read_bytes()
        except OSError:
            raise TclError(f'couldn\'t open "{file}": no such file or directory') from None
        if data.startswith(b"GIF8"):
            kind = "gif"
            self._size = int.from_bytes(data[6:8], "little"), int.from_bytes(data[8:10], "little")
        elif data.startswith(b"\x89PNG"):
            kind, self._size = "png", (int.from_bytes(data[16:20]), int.from_bytes(data[20:24]))
        else:
            raise TclError(f'couldn\'t recognize data in image file "{file}"')
        self.number = next(_numbers)
        address = f"data:image/{kind};base64,{b2a_base64(data, newline=False).decode()}"
        page().js.addImage(self.number, address, *self._size)

    def blank(self) -> None:
        self.number = 0

    def width(self) -> int:
        return self._size[0]

    def height(self) -> int:
        return self._size[1]

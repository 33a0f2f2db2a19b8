"""Speakers. The modules in replacements/ play through these, and web/programs/sound.js sounds them.

Whether a sound is still playing is worked out from the program's clock, so a replay agrees.
"""

import time
from binascii import crc32
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from math import inf
from os import PathLike
from pathlib import Path
from typing import Any

from pyodide.ffi import JsException, to_js

from quadrille.browser._audio_output import audio_output
from quadrille.browser._ffi import js
from quadrille.browser.mute import Mute
from quadrille.browser.page import listen
from quadrille.programs import desktop
from quadrille.programs.page import page
from quadrille.programs.run import Run

PLAYERS = ("afplay", "aplay", "mpg123", "mpg321", "paplay")
STOPPERS = ("killall", "pkill")

_lengths: dict[str, float] = {}  # in seconds, by the file's checksum
_loaded: set[int] = set()
_in_background: list["Playback"] = []  # started by a shell command
_current_run: Callable[[], Run]


def install(current_run: Callable[[], Run], lengths: dict[str, float]) -> None:
    global _current_run
    _current_run = current_run
    _lengths.update(lengths)
    Mute()
    for gesture in ("pointerup", "keydown"):  # a browser allows sound only from one
        listen(js.window, gesture, lambda _: _output())
    desktop.COMMANDS.update(dict.fromkeys(PLAYERS, _play_command))
    desktop.COMMANDS.update(dict.fromkeys(STOPPERS, _stop_command))


def _output() -> Any:
    with suppress(JsException, AttributeError):  # there is no audio device
        audio_output().wake()
    return audio_output().input


class Clip:
    def __init__(self, key: int, seconds: float) -> None:
        self.key, self.seconds = key, seconds

    @staticmethod
    def from_file(file: str | PathLike[str]) -> "Clip":
        return Clip.from_bytes(Path(file).read_bytes(), str(file))

    @staticmethod
    def from_bytes(data: bytes, name: str = "A sound") -> "Clip":
        key = crc32(data)
        if key not in _loaded:
            _loaded.add(key)
            page().js.sound.load(key, name, to_js(data))
        return Clip(key, _lengths.get(str(key), 0))

    def play(self, *, times: float = 1, volume: float = 1, offset: float = 0) -> "Playback":
        return Playback(self, times, volume, offset)


class Playback:
    def __init__(self, clip: Clip, times: float, volume: float, offset: float) -> None:
        self.clip = clip
        self._start = time.monotonic() - offset
        self._length = inf if times == inf else clip.seconds * times
        # Music without end is still playing when a replay has caught up, or a first key is pressed.
        has_gesture = getattr(getattr(js.navigator, "userActivation", None), "hasBeenActive", True)
        is_heard = times == inf or (has_gesture and not _current_run().is_replaying)
        self._source: Any = None
        if is_heard and (output := _output()) is not None:
            seconds = 0 if times == 1 else self._length - offset
            self._source = page().js.sound.play(output, clip.key, offset, seconds, volume)

    @property
    def position(self) -> float:
        return time.monotonic() - self._start

    @property
    def is_playing(self) -> bool:
        return self.position < self._length

    def wait(self) -> None:
        while (left := self._length - self.position) > 0:
            time.sleep(min(left, 60))

    def stop(self) -> None:
        self._length = 0
        if self._source is not None:
            self._source.stop()

    def set_volume(self, volume: float) -> None:
        if self._source is not None:
            self._source.setVolume(volume)


@cache
def _tone(hertz: int) -> Clip:
    page().js.sound.loadTone(-hertz, hertz)  # no checksum is negative
    return Clip(-hertz, 1)


def beep(hertz: int, seconds: float) -> Playback:
    return _tone(hertz).play(times=seconds)


def _play_command(words: list[str], in_background: bool) -> int:
    """Its file is the first word that is one, so options are passed over."""
    file = next((word for word in words[1:] if Path(word).is_file()), "")
    if not file:
        return 1
    playback = Clip.from_file(file).play()
    if in_background:
        _in_background[:] = [*(one for one in _in_background if one.is_playing), playback]
    else:
        playback.wait()
    return 0


def _stop_command(words: list[str], _in_the_background: bool) -> int:
    if words[-1] in PLAYERS:
        for playback in _in_background:
            playback.stop()
    return 0

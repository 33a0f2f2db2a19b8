"""`pygame.mixer`. A fade is a plain start or stop."""

from math import inf
from os import PathLike

from quadrille.programs.optional.sound import Clip, Playback


class error(RuntimeError):
    pass


_playbacks: list[Playback] = []  # of every Sound, but not of the music


def _times(loops: int) -> float:
    return inf if loops < 0 else loops + 1


class Sound:
    def __init__(self, file: str | PathLike[str]) -> None:
        self._clip, self._volume = Clip.from_file(file), 1.0

    def play(self, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> "Channel":
        channel = Channel()
        channel.play(self, loops)
        return channel

    def stop(self) -> None:
        for playback in self._playbacks():
            playback.stop()

    def fadeout(self, time: int) -> None:
        self.stop()

    def set_volume(self, value: float) -> None:
        self._volume = min(1, max(0, value))
        for playback in self._playbacks():
            playback.set_volume(self._volume)

    def get_volume(self) -> float:
        return self._volume

    def get_length(self) -> float:
        return self._clip.seconds

    def _playbacks(self) -> list[Playback]:
        return [playback for playback in _playbacks if playback.clip is self._clip]


class Channel:
    """Plays one sound at a time."""

    def __new__(cls, id: int | None = None) -> "Channel":
        channel = super().__new__(cls)
        return channel if id is None else _channels.setdefault(id, channel)

    _playback: Playback | None = None

    def play(self, sound: Sound, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> None:
        self.stop()
        self._playback = sound._clip.play(times=_times(loops), volume=sound.get_volume())
        _playbacks[:] = [*(one for one in _playbacks if one.is_playing), self._playback]

    def stop(self) -> None:
        if self._playback:
            self._playback.stop()

    def set_volume(self, value: float) -> None:
        if self._playback:
            self._playback.set_volume(value)

    def get_busy(self) -> bool:
        return bool(self._playback and self._playback.is_playing)


_channels: dict[int, Channel] = {}


class _Music:
    def __init__(self) -> None:
        self._clip: Clip | None = None
        self._playback: Playback | None = None
        self._volume, self._times = 1.0, 1.0
        self._paused_at: float | None = None

    def load(self, filename: str | PathLike[str], namehint: str = "") -> None:
        self.stop()
        try:
            self._clip = Clip.from_file(filename)
        except OSError:
            raise error(f"No file '{filename}' found in working directory.") from None

    def play(self, loops: int = 0, start: float = 0.0, fade_ms: int = 0) -> None:
        if not self._clip:
            raise error("music not loaded")
        self.stop()
        self._times = _times(loops)
        self._playback = self._clip.play(times=self._times, volume=self._volume, offset=start)

    def stop(self) -> None:
        self._paused_at = None
        if self._playback:
            self._playback.stop()

    def fadeout(self, time: int) -> None:
        self.stop()

    unload = stop

    def pause(self) -> None:
        if self._playback and self._playback.is_playing:
            self._paused_at = self._playback.position
            self._playback.stop()

    def unpause(self) -> None:
        if self._clip and self._paused_at is not None:
            offset, self._paused_at = self._paused_at, None
            self._playback = self._clip.play(times=self._times, volume=self._volume, offset=offset)

    def set_volume(self, volume: float) -> None:
        self._volume = min(1, max(0, volume))
        if self._playback:
            self._playback.set_volume(self._volume)

    def get_volume(self) -> float:
        return self._volume

    def get_busy(self) -> bool:
        return bool(self._playback and self._playback.is_playing)


music = _Music()


def init(*_: object, **__: object) -> None:
    """The browser chooses the rate, the buffer and the number of channels."""


pre_init = set_num_channels = init


def get_init() -> tuple[int, int, int]:
    return 44100, -16, 2


def get_busy() -> bool:
    return any(playback.is_playing for playback in _playbacks)


def stop() -> None:
    for playback in _playbacks:
        playback.stop()


def quit() -> None:
    stop()
    music.stop()

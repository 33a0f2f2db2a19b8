"""Pictures and sounds from the game's folder, ready before the first frame.

Importing this module makes the page load each one of up to 1 MB while Python starts. To choose
others, list patterns in game.toml: `preload = ["sprites/", "*.wav"]`.
"""

from functools import cache
from typing import Any

from quadrille.browser._audio_output import audio_output
from quadrille.browser._ffi import js
from quadrille.browser.page import Element

__all__ = ["Sound", "picture"]


def picture(name: str) -> Element:
    """The image in this file, such as "art/hero.png", for `pen.drawImage`.

    Raises LookupError if the file is missing or was not preloaded.
    """
    image: Element = _preloaded("img", name)
    return image


class Sound:
    """The sound in a file, such as "ding.wav". Raises LookupError as `picture` does."""

    def __init__(self, name: str) -> None:
        self._buffer = getattr(_preloaded("data", name), "buffer", None)
        self._latest: Any = None

    def play(self, volume: float = 1.0, *, loop: bool = False) -> None:
        """Start it, over whatever is sounding. Browsers stay silent until a click or key press."""
        activation = getattr(js.navigator, "userActivation", None)
        if self._buffer is None or (activation and not activation.hasBeenActive):
            return
        audio_output().wake()
        context = audio_output().context
        source, gain_node = context.createBufferSource(), context.createGain()
        source.buffer, source.loop, gain_node.gain.value = self._buffer, loop, volume
        source.connect(gain_node).connect(audio_output().input)
        source.start()
        if self._latest is not None and self._latest.loop:
            self.stop()  # nothing else could stop it afterwards
        self._latest = source

    def stop(self) -> None:
        """Cut off its latest playing."""
        if self._latest is not None:
            self._latest.stop()


@cache
def _preloaded(tag: str, name: str) -> Any:
    listed = js.document.querySelectorAll(f"#shell-media {tag}")
    found = {element.dataset.name: element for element in listed}
    if name not in found:
        others = ", ".join(found) or "none"
        raise LookupError(
            f'"{name}" is not among the preloaded files ({others}). If it is spelt right, '
            "list it under `preload` in game.toml"
        )
    return found[name]

"""The one output for every `Synth` and `Sound`, so that one setting can mute it."""

from functools import cache
from typing import Any

from quadrille.browser._ffi import js
from quadrille.browser.page import call_unawaited


class AudioOutput:
    def __init__(self) -> None:
        self.context: Any = None
        self.input: Any = None
        self.is_muted = False

    def wake(self) -> None:
        """Browsers allow this only after a click or key press."""
        if self.context is None:
            self.context = js.AudioContext.new()
            self.input = self.context.createGain()
            self.input.connect(self.context.destination)
            self.mute(self.is_muted)
        elif self.context.state != "running":
            call_unawaited(self.context, "resume")

    def mute(self, is_muted: bool) -> None:
        self.is_muted = is_muted
        if self.input is not None:
            self.input.gain.value = 0 if is_muted else 1


audio_output = cache(AudioOutput)

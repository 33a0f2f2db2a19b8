"""Synthesized tones. Without an audio device they are simply not heard."""

from typing import Any, Literal, NamedTuple

from quadrille.browser._audio_output import audio_output
from quadrille.browser._ffi import JsException

__all__ = ["Synth", "Tone"]


class Tone(NamedTuple):
    """One note. `delay` is in seconds, and `glide_to` is the pitch that it ends on."""

    hertz: float
    seconds: float
    volume: float = 0.15
    wave: Literal["sine", "triangle", "square", "sawtooth"] = "sine"
    delay: float = 0.0
    glide_to: float | None = None
    pan: float = 0.0  # from -1, left, to 1, right


class Synth:
    """Plays tones, once `wake` has been called."""

    def __init__(self) -> None:
        self._context: Any = None
        self._output: Any = None

    def wake(self) -> None:
        """Call this from a click or key press: browsers allow sound only after one."""
        try:
            audio_output().wake()
            if self._context is None:
                self._context = audio_output().context
                self.silence()
        except (JsException, AttributeError):
            self._context = None

    def silence(self) -> None:
        """Cut off whatever is sounding or scheduled."""
        if self._context is None:
            return
        if self._output is not None:
            self._output.disconnect()
        self._output = self._context.createGain()
        self._output.connect(audio_output().input)

    def play(self, *tones: Tone) -> None:
        """Start all of `tones` now, each after its own delay."""
        if self._context is None or self._context.state == "closed" or audio_output().is_muted:
            return
        for tone in tones:
            if tone.volume <= 0:  # a ramp cannot reach zero
                continue
            start = self._context.currentTime + tone.delay
            end = start + tone.seconds
            voice = self._context.createOscillator()
            voice.type = tone.wave
            voice.frequency.setValueAtTime(tone.hertz, start)
            if tone.glide_to:
                voice.frequency.exponentialRampToValueAtTime(tone.glide_to, end)
            # A tone that starts or stops at full volume clicks.
            envelope = self._context.createGain()
            envelope.gain.setValueAtTime(0.0001, start)
            envelope.gain.exponentialRampToValueAtTime(tone.volume, start + 0.01)
            envelope.gain.exponentialRampToValueAtTime(0.0001, end)
            panner = self._context.createStereoPanner()
            panner.pan.value = tone.pan
            voice.connect(envelope).connect(panner).connect(self._output)
            voice.start(start)
            voice.stop(end)

"""The game's sounds.

Directional cues put left and right in the matching ear, up in a higher pitch and down in a lower.
"""

from math import hypot

from games.echo.cues import Cues, Sighting
from games.echo.run import PING_RADIUS, GameEvent
from quadrille.browser.audio import Tone

PING = (Tone(880, 0.5, volume=0.12, glide_to=440),)
VICTORY = tuple(
    Tone(hertz, 0.22, wave="triangle", delay=0.12 * beat)
    for beat, hertz in enumerate((523.25, 659.25, 783.99, 1046.5))
)
CAUGHT = (Tone(196, 0.6, volume=0.09, wave="sawtooth", glide_to=49),)
BUMP = (Tone(110, 0.11, volume=0.3, wave="triangle", glide_to=55),)

FIRST_CUE_S = 0.2
SIGHTING_S = 0.26
TICK_S = 0.085
ENEMY_HERTZ = {"wander": 190, "patrol": 150, "chase": 115}


def directional(cues: Cues) -> list[Tone]:
    """The exit and enemies come first, being urgent. Then each corridor ticks once a cell."""
    tones, delay = [], FIRST_CUE_S
    for sighting in cues.sightings:
        tones.append(_sighting(sighting, delay))
        delay += SIGHTING_S
    for (down, across), length, turns in cues.corridors:
        for cell in range(1, length + 1):
            is_turn = any(at == cell for at, _ in turns)
            tick = Tone(_pitch(520, down), 0.06, 0.1, "triangle", delay, pan=across)
            tones.append(tick._replace(wave="square") if is_turn else tick)
            delay += TICK_S
        delay += 1.5 * TICK_S
    return tones


def _pitch(level_hertz: float, down: float) -> float:
    return float(level_hertz * 1.6**-down)


def _sighting(sighting: Sighting, delay: float) -> Tone:
    distance = hypot(sighting.down, sighting.across) or 1
    down, pan = sighting.down / distance, sighting.across / distance
    volume = 0.26 - 0.2 * min(1, distance / PING_RADIUS)
    if sighting.kind == "exit":
        return Tone(_pitch(1320, down), 0.3, volume, "sine", delay, pan=pan)
    return Tone(_pitch(ENEMY_HERTZ[sighting.kind], down), 0.22, volume, "sawtooth", delay, pan=pan)


def of_event(event: GameEvent, is_directional: bool) -> tuple[Tone, ...]:
    if event is GameEvent.BUMPED:
        return BUMP if is_directional else ()
    return {GameEvent.PINGED: PING, GameEvent.ESCAPED: VICTORY, GameEvent.CAUGHT: CAUGHT}.get(
        event, ()
    )

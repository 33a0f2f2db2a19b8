"""What the player means by a gamepad's buttons and axes."""

from collections.abc import Sequence

from quadrille.grid import DOWN, LEFT, RIGHT, UP, Direction

# The button numbers of the W3C's standard layout. Any other layout's could mean anything.
ACTION, START = 0, 9
D_PAD = {12: UP, 13: DOWN, 14: LEFT, 15: RIGHT}
AT_REST, TILT = 0.3, 0.55
# A D-pad that reports on one axis runs clockwise from -1 to 1, and rests beyond that range.
HAT = (UP, None, RIGHT, None, DOWN, None, LEFT, None)
HAT_AT_REST = 1.1


class Axes:
    """One device's. Each counts only once seen at rest, since a pedal rests at its end."""

    def __init__(self) -> None:
        self._centred: set[int] = set()
        self._hats: set[int] = set()
        self._analogue: set[int] = set()

    def directions(self, values: Sequence[float], *, is_standard: bool) -> set[Direction]:
        """The first stick's. In an unknown layout also the D-pad's, on one axis or the last two."""
        for number, value in enumerate(values):
            if abs(value) < AT_REST:
                self._centred.add(number)
            if abs(value) > HAT_AT_REST:
                self._hats.add(number)
            if abs(value - round(value)) > 0.02:
                self._analogue.add(number)
        found = [self._tilt(values, 0)]
        if not is_standard:
            found += [_hat(values[number]) for number in self._hats]
            if (first := len(values) - 2) >= 2 and not self._analogue & {first, first + 1}:
                found.append(self._tilt(values, first))
        return set(filter(None, found))

    def _tilt(self, values: Sequence[float], first: int) -> Direction | None:
        trusted = self._centred - self._hats
        across, down = (values[n] if n in trusted else 0 for n in (first, first + 1))
        if max(abs(across), abs(down)) <= TILT:
            return None
        if abs(across) > abs(down):
            return RIGHT if across > 0 else LEFT
        return DOWN if down > 0 else UP


def _hat(value: float) -> Direction | None:
    """0 means that the device has sent nothing yet."""
    return HAT[round((value + 1) * 3.5)] if 0 < abs(value) <= HAT_AT_REST else None

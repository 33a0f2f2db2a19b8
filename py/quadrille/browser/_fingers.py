"""Which of several fingers on a screen have tapped, and which were part of a gesture."""

from math import dist

Spot = tuple[float, float]
SLIP_PX = 12


class Fingers:
    """A finger that was down while another panned or pinched taps nothing.

    A thumb that steers may slide as it likes. Fingers are known by their pointer ids.
    """

    def __init__(self) -> None:
        self.is_crowded = False  # whether a second finger has landed since the first
        self._starts: dict[int, Spot] = {}  # of those that could pan
        self._panning: set[int] = set()
        self._still: set[int] = set()

    @property
    def could_pan(self) -> bool:
        return bool(self._starts)

    def land(self, finger: int, spot: Spot, *, is_first: bool, steers: bool) -> None:
        if is_first:
            self.forget()
        self.is_crowded = not is_first
        if not steers:
            self._starts[finger] = spot
            if not self._panning:
                self._still.add(finger)

    def move(self, finger: int, spot: Spot) -> None:
        if finger in self._starts and dist(self._starts[finger], spot) > SLIP_PX:
            self.lose(finger)

    def lose(self, finger: int) -> None:
        """It pans. If the browser has taken it for that, the page never hears it lift."""
        self._starts.pop(finger, None)
        self._panning.add(finger)
        self._still.clear()

    def lift(self, finger: int, spot: Spot) -> bool:
        """Whether it tapped beside another finger."""
        self.move(finger, spot)
        has_tapped = self.is_crowded and finger in self._still
        self._starts.pop(finger, None)
        self._panning.discard(finger)
        self._still.discard(finger)
        return has_tapped

    def forget(self) -> None:
        self.is_crowded, self._starts, self._panning, self._still = False, {}, set(), set()

"""Which of several fingers on a screen have tapped, and which were part of a gesture."""

from math import dist

Point = tuple[float, float]
TAP_TOLERANCE_PX = 12


class Touches:
    """A finger that was down while another panned or pinched taps nothing.

    A thumb that steers may slide as it likes. Touches are known by their pointer ids.
    """

    def __init__(self) -> None:
        self.is_multi_touch = False  # whether a second finger has landed since the first
        self._starts: dict[int, Point] = {}  # of those that could pan
        self._panning: set[int] = set()
        self._still: set[int] = set()

    @property
    def could_pan(self) -> bool:
        return bool(self._starts)

    def down(self, finger: int, point: Point, *, is_first: bool, steers: bool) -> None:
        if is_first:
            self.reset()
        self.is_multi_touch = not is_first
        if not steers:
            self._starts[finger] = point
            if not self._panning:
                self._still.add(finger)

    def move(self, finger: int, point: Point) -> None:
        if finger in self._starts and dist(self._starts[finger], point) > TAP_TOLERANCE_PX:
            self.cancel(finger)

    def cancel(self, finger: int) -> None:
        """It pans. If the browser has taken it for that, the page never hears it lift."""
        self._starts.pop(finger, None)
        self._panning.add(finger)
        self._still.clear()

    def up(self, finger: int, point: Point) -> bool:
        """Whether it tapped beside another finger."""
        self.move(finger, point)
        has_tapped = self.is_multi_touch and finger in self._still
        self._starts.pop(finger, None)
        self._panning.discard(finger)
        self._still.discard(finger)
        return has_tapped

    def reset(self) -> None:
        self.is_multi_touch, self._starts, self._panning, self._still = False, {}, set(), set()

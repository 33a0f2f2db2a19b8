"""Knight's tours by matching, for the positions that Warnsdorff's rule cannot settle.

A finished tour gives the knight one link, the last square a link to END, and every other free
square two. Any choice of links with those counts is a *cover*: one path, and some closed loops.
Jumps change colour, so a cover is a bipartite matching, which is quick to find or to rule out.
Swapping links then joins the loops to the path. A cover stays one when a move is taken back.
"""

from collections.abc import Generator, Iterable, Sequence
from copy import copy
from typing import TypeVar

from quadrille.knight import jumps
from quadrille.seeds import Dice

JOINING_BUDGET = 20_000  # work spent on swaps since the last one that helped
RING_SEARCH = 300  # squares
STEPS_PER_WORK = 8  # following links is far cheaper than searching

T = TypeVar("T")
Work = Generator[int, None, T]  # yields how much it has just done


class Cover:
    def __init__(self, size: int, path: Sequence[int]) -> None:
        self.path = list(path)
        self._size = size
        self._end = size * size
        self._taken = set(path[:-1])
        self._jumps: list[list[int]] = []  # END counts as a jump from each square of its colour
        self._links: list[list[int]] = []

    def initialise(self) -> Work[None]:
        """A first guess at the links: walks by Warnsdorff's rule."""
        size, end = self._size, self._end
        last_colour = (sum(divmod(self.path[0], size)) + end - 1) % 2
        for square in range(end):
            self._jumps.append(jumps(square, size))
            yield 1
        waiting = set(range(end)).difference(self.path)
        onward = [len(waiting.intersection(around)) for around in self._jumps]
        self._links = [[] for _ in range(end + 1)]
        for square in (self.path[-1], *sorted(sorted(waiting), key=onward.__getitem__)):
            while square in waiting or (square == self.path[-1] and not self._links[square]):
                waiting.discard(square)
                options = [to for to in self._jumps[square] if to in waiting]
                for to in options:
                    onward[to] -= 1
                yield 1
                if not options:
                    break
                before, square = square, min(options, key=onward.__getitem__)
                self._swap(before, square)
        self._jumps.append([s for s in range(end) if sum(divmod(s, size)) % 2 == last_colour])
        for square in self._jumps[end]:
            self._jumps[square].append(end)

    def earlier(self, moves: int) -> "Cover":
        """A copy, with that many moves taken back."""
        other = copy(self)
        other.path, other._taken = list(self.path), set(self._taken)
        other._links = [links[:] for links in self._links]
        for _ in range(moves):
            other._take_back()
        return other

    def complete(self, *, may_take_back: bool) -> Work[bool]:
        """Give every square its links. Taking back stops at the latest position that allows it."""
        for square in range(self._end + 1):
            while square not in self._taken and self._lacks_link(square):
                if not (yield from self._add_link(square, may_take_back)):
                    return False
        return True

    def join(self) -> Work[bool | None]:
        """Turn a complete cover into one path. False: it cannot be done. None: it was not."""
        dice, budget = Dice(len(self.path)), JOINING_BUDGET
        loops = yield from self._join_neighbours()
        fewest = len(loops)
        useless: set[tuple[int, int]] = set()  # links that no cover can have
        while loops and budget > 0:
            loop = set(chosen := dice.choice(loops))
            exits = [
                (square, to)
                for square in chosen
                for to in self._jumps[square]
                if to not in loop and to not in self._taken and (square, to) not in useless
            ]
            if not exits:
                return False
            way_out = dice.choice(exits)
            # A search that is hemmed in ends soon, but only from the right side.
            for ends in (way_out, way_out[::-1]):
                swaps, searched = yield from self._swaps_for(*ends, dice)
                budget -= searched + len(chosen)
                if swaps is not None:
                    break
            if swaps == []:
                useless.add(way_out)
            if not swaps:
                continue
            self._swap_along(swaps)
            loops = yield from self._join_neighbours()
            budget -= (self._end - len(self._taken)) // STEPS_PER_WORK
            if len(loops) < fewest:
                fewest, budget = len(loops), JOINING_BUDGET
        return None if loops else True

    def rest(self) -> list[int]:
        """The squares of the path, from the knight's next."""
        return self._follow(self.path[-1])[1:-1]

    def _lacks_link(self, square: int) -> bool:
        return len(self._links[square]) < (1 if square in (self.path[-1], self._end) else 2)

    def _swap(self, one: int, other: int) -> None:
        """Make the link, or break it."""
        change = list.remove if other in self._links[one] else list.append
        change(self._links[one], other)
        change(self._links[other], one)

    def _swap_along(self, squares: list[int]) -> None:
        for at in range(1, len(squares)):
            self._swap(squares[at - 1], squares[at])

    def _take_back(self) -> None:
        self._swap(self.path.pop(), self.path[-1])
        self._taken.remove(self.path[-1])

    def _add_link(self, start: int, may_take_back: bool) -> Work[bool]:
        """Search for a chain of new and old links, in turn, to another square that lacks one."""
        links, taken = self._links, self._taken
        came_from = {start: start}
        queue: list[tuple[int, Iterable[int]]] = [(start, self._jumps[start])]
        linkers = {start}  # the squares that the chain may leave by a new link
        while True:
            for square, options in queue:
                for to in options:
                    if to in came_from or to in taken or to in links[square]:
                        continue
                    came_from[to] = square
                    if len(links[to]) < 2 and self._lacks_link(to):
                        self._swap_along(_chain(came_from, to))
                        return True
                    for other in links[to]:
                        if other not in came_from:
                            came_from[other] = to
                            linkers.add(other)
                            queue.append((other, self._jumps[other]))
                yield 1
            if not may_take_back or len(self.path) == 1:
                return False
            # The search goes on where it stopped: only the freed square is new to it.
            left = self.path[-1]
            self._take_back()
            knight = self.path[-1]
            queue = [(square, [knight]) for square in self._jumps[knight] if square in linkers]
            if left in came_from and left not in linkers:
                came_from[knight] = left
                linkers.add(knight)
                queue = [(knight, self._jumps[knight])]

    def _swaps_for(
        self, inside: int, outside: int, dice: Dice
    ) -> Work[tuple[list[int] | None, int]]:
        """A ring of swaps that links the two and keeps a cover, and the work that it took.

        The ring is empty if there is none, and None if there is none nearby.
        """
        links, taken = self._links, self._taken
        came_from, queue = {outside: outside}, dice.shuffled(links[outside])
        came_from |= dict.fromkeys(queue, outside)
        for searched, square in enumerate(queue):
            if searched > RING_SEARCH:
                return None, searched
            for to in self._jumps[square]:
                if to in came_from or to in taken or to in links[square]:
                    continue
                came_from[to] = square
                if inside in links[to]:
                    return [inside, *_chain(came_from, to), inside], len(
                        queue
                    ) // STEPS_PER_WORK + searched
                for other in links[to]:
                    if other not in came_from:
                        came_from[other] = to
                        queue.append(other)
            yield 1
        return [], len(queue)

    def _join_neighbours(self) -> Work[list[list[int]]]:
        """Where two strands run side by side, crossing them over is sure to join them.

        Returns the loops that are left.
        """
        links, loops = self._links, (yield from self._loops())
        strand = {square: loop for loop in loops for square in loop}  # the path is left out
        for loop in sorted(loops, key=len):
            crossings = (
                [square, to, beyond, beside, square]
                for square in loop
                for to in self._jumps[square]
                if strand.get(to) is not loop and to not in self._taken
                for beyond in links[to]
                for beside in links[square]
                if beyond in self._jumps[beside]
            )
            if crossing := next(crossings, None):
                self._swap_along(crossing)
                for square in loop:
                    del strand[square]
                if (other := strand.get(crossing[1])) is not None:
                    other += loop
                    strand |= dict.fromkeys(loop, other)
            yield len(loop) // STEPS_PER_WORK
        return [loop for loop in loops if strand.get(loop[0]) is loop]

    def _loops(self) -> Work[list[list[int]]]:
        left = set(range(self._end)).difference(self._taken, self._follow(self.path[-1]))
        loops = []
        for square in sorted(left):
            if square in left:
                loops.append(self._follow(square))
                left.difference_update(loops[-1])
        yield self._end // STEPS_PER_WORK
        return loops

    def _follow(self, start: int) -> list[int]:
        links, squares, end = self._links, [start], self._end
        before, square = start, links[start][0]
        while square != start:
            squares.append(square)
            if square == end:
                break
            one, other = links[square]
            before, square = square, other if one == before else one
        return squares


def _chain(came_from: dict[int, int], square: int) -> list[int]:
    chain = [square]
    while came_from[chain[-1]] != chain[-1]:
        chain.append(came_from[chain[-1]])
    return chain[::-1]


def closest_tour(size: int, path: Sequence[int], proven: int) -> Work[list[int] | None]:
    """A full tour that follows `path` as far as can be proved, if past `proven` squares."""
    failed = Cover(size, path)
    yield from failed.initialise()
    if not (yield from failed.complete(may_take_back=True)):
        return None
    # No later position has a cover. From here, step back by doubling and then close in by halving.
    tour, step, length = None, 0, len(failed.path) + 1
    while length - proven > 1:
        trial = max(length - max(1, step), proven + 1) if tour is None else (length + proven) // 2
        cover = failed.earlier(len(failed.path) - trial)
        if (yield from cover.join()):
            tour, proven = cover.path + cover.rest(), trial
            while proven < len(path) and tour[proven] == path[proven]:
                proven += 1
        else:
            failed, length, step = cover, trial, 2 * step + 1
    return tour

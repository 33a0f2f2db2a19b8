"""A tab on the fake browser, with a game that only counts its steps."""

from tests.support.fake_browser import Tab
from tests.support.hub_scripts import call_hub

KEY = "quadrille:/games/x/:game"
LEVELS = 9


class Walk:
    """`marks` are moves that make no progress, and `ms` is its clock."""

    def __init__(self, seed, level=1, steps=0, marks=0, ms=0):
        self.seed, self.level, self.steps, self.marks, self.ms = seed, level, steps, marks, ms

    def to_save(self):
        return dict(vars(self))

    @classmethod
    def from_save(cls, save):
        counts = map(save.integer, ("steps", "marks", "ms"))
        return cls(save.integer("seed"), save.integer("level", 1, LEVELS), *counts)


HOOKS = {"summary": lambda game: f"{game.steps} steps", "progress": lambda game: game.steps}


class Player(Tab):
    def __init__(
        self, device, address="", arrival="navigate", kind=Walk, hooks=HOOKS, history=None
    ):
        super().__init__(device, address, arrival)
        self.js.history = history or self.js.history
        module = self.session
        module.fresh_seed = lambda: len(device.storage) + 100  # so that a run repeats
        self.session = module.Session(kind, kind.from_save, levels=LEVELS, clock="ms", **hooks)
        self.session.start(lambda: None)
        self.window.addEventListener("pagehide", lambda _: self.session.save())

    @property
    def steps(self):
        return self.session.game.steps

    def play(self, steps, marks=0):
        self.session.game.steps += steps
        if marks:
            self.session.game.marks += marks
        self.session.save()
        return self

    def restart(self, steps=0):
        self.session.restart(Walk(self.session.game.seed + 1, steps=steps))
        return self

    def hear(self):
        self.window.fire("storage")
        self.wait(0)

    def leave(self):
        self.window.fire("pagehide")


def restore(device, saves):
    """Whether the backup fitted. The hub's own code does it."""
    storage = call_hub("restore", device.storage, {"x": saves}, device.clock())
    if fits := device.fits(storage):
        device.storage.update(storage)
    return fits

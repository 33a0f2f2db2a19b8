"""Session against a fake browser, with a game that only counts its steps."""

import json

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from quadrille.saves import encode
from tests.unit.fake_browser import Device, Tab

KEY = "quadrille:/games/x/:game"


class Walk:
    def __init__(self, seed, level=1, steps=0):
        self.seed, self.level, self.steps = seed, level, steps

    def to_save(self):
        return dict(vars(self))

    @classmethod
    def from_save(cls, save):
        return cls(save.integer("seed"), save.integer("level"), save.integer("steps"))


HOOKS = {"summary": lambda game: f"{game.steps} steps", "progress": lambda game: game.steps}


class Player(Tab):
    def __init__(self, device, query="", arrival="navigate", kind=Walk, hooks=HOOKS):
        super().__init__(device, query, arrival)
        self.kit = self.session.Session(kind, kind.from_save, levels=9, **hooks)
        self.kit.start(lambda: None)
        self.window.addEventListener("pagehide", lambda _: self.kit.save())
        self.is_frozen = False

    @property
    def steps(self):
        return self.kit.game.steps

    def play(self, steps):
        self.kit.game.steps += steps
        self.kit.save()
        return self

    def restart(self):
        self.kit.restart(Walk(self.kit.game.seed + 1))
        return self

    def hear(self):
        self.window.fire("storage")
        self.wait(0)


def restore(device, backup):
    """What the hub does: it only adds keys. tests/e2e/test_backup.py holds the real one to that."""
    for key, text in backup.items():
        slot, *shelved = key.rsplit(":", 2) if ":earlier:" in key or ":restored:" in key else [key]
        while device.storage.setdefault(key, text) != text:
            key = f"{slot}:{shelved[0] if shelved else 'restored'}:{next(device.clock)}"


@pytest.fixture
def device():
    return Device()


class Household(RuleBasedStateMachine):
    """Whatever people do in however many tabs, the furthest game of each slot can be had back."""

    any_tab = st.integers(0, 9)
    has_tabs = precondition(lambda self: self.tabs)

    @initialize()
    def begin(self):
        self.device, self.backups, self.furthest = Device(), [], {}
        self.tabs = [Player(self.device)]

    def awake(self, number):
        """A tab that is used wakes, but need not have heard of the others' saves yet."""
        tab = self.tabs[number % len(self.tabs)]
        tab.is_frozen = False
        return tab

    @rule(query=st.sampled_from(["", "", "?seed=7", "?level=3"]))
    def open_tab_or_follow_link(self, query):
        self.tabs = [*self.tabs[-2:], Player(self.device, query)]

    @has_tabs
    @rule(number=any_tab, steps=st.integers(1, 60))
    def play(self, number, steps):
        tab = self.awake(number).play(steps)
        self.furthest[tab.query] = max(self.furthest.get(tab.query, 0), tab.steps)

    @has_tabs
    @rule(number=any_tab, times=st.integers(1, 7))
    def restart(self, number, times):
        for _ in range(times):
            self.awake(number).restart()
            self.play(number, 1)

    @has_tabs
    @rule(number=any_tab)
    def undo(self, number):
        self.awake(number).click("undo-button")

    @has_tabs
    @rule(number=any_tab, which=any_tab)
    def bring_back(self, number, which):
        if listed := (tab := self.awake(number)).earlier():
            tab.bring_back(listed[which % len(listed)])

    @has_tabs
    @rule(number=any_tab, reloads=st.booleans())
    def close_or_reload(self, number, reloads):
        tab = self.tabs.pop(number % len(self.tabs))
        tab.window.fire("pagehide")
        if reloads:
            self.tabs.append(Player(self.device, tab.query, "reload"))

    @has_tabs
    @rule(number=any_tab)
    def freeze(self, number):
        self.awake(number).is_frozen = True

    @rule()
    def deliver_events(self):
        for tab in self.tabs:
            if not tab.is_frozen:
                tab.hear()

    @rule()
    def back_up(self):
        self.backups.append((dict(self.device.storage), dict(self.furthest)))

    @precondition(lambda self: self.backups)
    @rule(which=any_tab, on_new_phone=st.booleans())
    def restore(self, which, on_new_phone):
        if on_new_phone:
            self.device, self.tabs, self.furthest = Device(), [], {}
        backup, furthest = self.backups[which % len(self.backups)]
        restore(self.device, backup)
        for query, steps in furthest.items():
            self.furthest[query] = max(self.furthest.get(query, 0), steps)

    @invariant()
    def the_furthest_game_is_stored(self):
        for query, steps in self.furthest.items():
            slot = KEY + {"": "", "?seed=7": ":link:7:any", "?level=3": ":link:any:3"}[query]
            texts = (
                text
                for key, text in self.device.storage.items()
                if key.split(":earlier")[0].split(":restored")[0] == slot
            )
            assert max(json.loads(text)["state"]["steps"] for text in texts) >= steps

    def teardown(self):
        for query, steps in getattr(self, "furthest", {}).items():
            tab = Player(self.device, query)
            if tab.steps < steps:
                tab.bring_back(max(tab.earlier(), key=lambda line: int(line.split()[0])))
            assert tab.steps >= steps


TestHousehold = Household.TestCase
TestHousehold.settings = settings(max_examples=30, stateful_step_count=35)


def test_undo_after_a_second_restart_gives_the_game_that_matters_and_keeps_the_rest(device):
    tab = Player(device).play(57).restart().play(1).restart().play(2)
    tab.click("undo-button")
    assert (tab.steps, tab.earlier()) == (57, ["2 steps", "1 steps"])


def test_the_latest_five_are_kept_and_the_furthest(device):
    tab = Player(device)
    assert not tab.restart().shows("shell-earlier-open")
    for steps in (3, 57, *range(1, 9)):
        tab.play(steps).restart()
    tab = Player(device, arrival="reload")
    assert tab.shows("shell-earlier-open")
    assert tab.earlier() == [f"{steps} steps" for steps in (8, 7, 6, 5, 4, 57)]


@pytest.mark.parametrize("last_act", ["pagehide", "play", "restart", "carry on"])
def test_a_sleeping_tab_never_writes_over_what_it_has_not_seen(device, last_act):
    sleeper = Player(device).play(5)
    Player(device).play(20)
    stored = device.storage[KEY]
    {
        "pagehide": lambda: sleeper.window.fire("pagehide"),
        "play": lambda: sleeper.play(1),
        "restart": sleeper.restart,
        "carry on": lambda: sleeper.kit.restart(Walk(1, 2), undoable=False),
    }[last_act]()
    sleeper.wait(0)
    assert (device.storage[KEY], sleeper.steps) == (stored, 25)
    assert sleeper.earlier() == (["6 steps"] if last_act == "play" else [])


def test_an_authors_own_slot_is_guarded_too(device):
    tabs = Player(device), Player(device)
    first, second = (tab.kit.slot("coins", lambda save: save.integer("n")) for tab in tabs)
    first.save({"n": 9})
    second.save({"n": 1})
    assert tabs[1].shows("shell-unsaved")
    second.save({"n": second.load() + 1})
    assert (first.load(), tabs[1].shows("shell-unsaved")) == (10, False)


def test_a_record_only_improves_and_a_link_cannot_set_it(device):
    def record(query=""):
        return Player(device, query).kit.record("best", lambda save: save.integer("ms"), min)

    first, second, linked = record(), record(), record("?seed=1")
    first.save({"ms": 50})
    second.save({"ms": 70})
    linked.save({"ms": 1})
    assert (first.load(), second.load(), linked.load()) == (50, 50, 50)
    for restored, best in ((60, 50), (40, 40)):
        restore(device, {first.key: encode({"ms": restored}, 1)})
        assert record().load() == best
    assert [key for key in device.storage if "best" in key] == [first.key]


def test_a_link_is_resumed_only_while_under_way_on_its_board(device):
    hooks = HOOKS | {"under_way": lambda game: game.steps < 10}
    Player(device, "?level=3", hooks=hooks).play(4)
    Player(device, "?level=3", hooks=hooks).play(6)
    assert Player(device, "?level=3", "reload", hooks=hooks).steps == 10
    tab = Player(device, "?level=3", hooks=hooks)
    assert (tab.steps, tab.earlier()) == (0, ["10 steps"])
    assert tab.restart().kit.game.level == 1
    again = Player(device, "?level=3", hooks=hooks)
    assert (again.kit.game.level, again.shows("undo")) == (3, False)
    assert KEY not in device.storage


def test_with_storage_full_a_restart_overwrites_nothing_and_the_mark_stays(device):
    tab = Player(device).play(57)
    device.is_full, before = True, dict(device.storage)
    tab.restart().play(1).wait(60_000)
    assert (device.storage, tab.shows("shell-unsaved")) == (before, True)
    tab.bring_back("57 steps")
    device.is_full = False
    assert not tab.play(1).shows("shell-unsaved")
    tab = Player(device)
    assert (tab.steps, tab.earlier()) == (58, ["1 steps"])


@pytest.mark.parametrize("junk", ['{"format":1,"state":{}}', '{"format":2,"state":{}}', "{"])
def test_a_restored_save_that_cannot_be_opened_displaces_nothing(device, junk):
    Player(device).play(5)
    restore(device, {KEY: junk})
    assert Player(device).play(1).steps == 6
    assert device.storage[f"{KEY}:unreadable:1"] == junk


def test_a_released_game_gets_earlier_games_and_a_summary_without_asking(device):
    tab = Player(device, hooks={})
    assert json.loads(device.storage[KEY])["summary"] == ""
    assert not Player(device, hooks={}).restart().shows("shell-earlier-open")
    tab.hear()
    tab.kit.restart(Walk(1, level=7), undoable=False)
    assert json.loads(device.storage[KEY])["summary"] == "level"
    for _ in range(7):
        tab.play(1).kit.restart(Walk(1), undoable=True)
        tab.play(len(device.storage))
    levels = [json.loads(text)["state"]["level"] for text in device.storage.values()]
    assert levels.count(7) == 1


def test_a_crash_in_from_save_sets_the_save_aside_until_it_is_mended(device):
    class Broken(Walk):
        @classmethod
        def from_save(cls, save):
            return [][save.integer("steps")]

    Player(device).play(5)
    assert Player(device, kind=Broken).steps == 0
    assert Player(device).earlier() == ["5 steps"]


def test_a_game_that_is_empty_and_has_no_seed_saves_and_hides_share(device):
    class Bag:
        def __init__(self, _seed=0, _level=1, steps=0):
            self.steps = steps

        def __len__(self):
            return 0

        def to_save(self):
            return {"steps": self.steps, "note": "[" * 201}

        @classmethod
        def from_save(cls, save):
            return cls(steps=save.integer("steps"))

    Player(device, kind=Bag, hooks={}).play(3)
    tab = Player(device, kind=Bag, hooks={})
    assert (tab.steps, tab.shows("share")) == (3, False)
    assert Player(Device()).shows("share")


def test_a_save_reads_storage_once(device):
    tab, read = Player(device), []
    device.getItem = lambda key: read.append(key) or device.storage.get(key)
    tab.play(1)
    assert (read, json.loads(device.storage[KEY])["state"]["steps"]) == ([KEY], 1)

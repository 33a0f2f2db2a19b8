"""A state machine: people, tabs, backups and mishaps around one game.

`python -m tests.support.household` looks for each promise's breach in the last release, and prints
the shortest way that it finds. test_household.py holds such ways.
"""

import json
import random
import sys
from contextlib import contextmanager
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from quadrille.saves.format import encode
from quadrille.saves.keys import parse_name
from tests.support.fake_browser import Device
from tests.support.kits import RELEASED, TODAY
from tests.support.player import HOOKS, KEY, LEVELS, Player, Walk, restore

PROMISES = (
    "the furthest game stays",
    "a later release's save stays",
    "a press drops one game at most",
    "a restore never replaces later play",
    "the later restore wins",
    "a newer slot stays",
    "a backup gives the game back",
    "a stale tab's moves are kept",
    "undo gives the game just left",
    "a loss ends the offer to undo",
    "a follower stores no clock",
    "the warning goes when saving works",
    "the hub leads to a linked game",
    "earlier games lists every game",
    "an unplayed link stores nothing",
)
SLOTS = {"": KEY, "?seed=7": f"{KEY}:link:7:any", "?level=3": f"{KEY}:link:any:3"}
queries = ["", *SLOTS]
tabs = range(3)
has_tabs = precondition(lambda self: self.tabs)
EITHER = [False, True]
STEPS = {}  # by name, the values that each argument may take


def step(**choices):
    def register(method):
        STEPS[method.__name__] = choices
        return rule(**{name: st.sampled_from(values) for name, values in choices.items()})(method)

    return register


def position(state):
    return tuple(state[field] for field in ("seed", "level", "steps", "marks"))


def on_screen(tab):
    return position(tab.kit.game.to_save())


class Household(RuleBasedStateMachine):
    kit = TODAY  # the one on trial. Tabs of the last release are about as well.
    promises = PROMISES

    def holds(self, promise, is_kept):
        assert promise in PROMISES
        assert is_kept or promise not in self.promises, promise

    @initialize(has_own_measure=st.booleans())
    def begin(self, has_own_measure=True):
        self.hooks = HOOKS if has_own_measure else {"summary": HOOKS["summary"]}
        self.device, self.tabs, self.backups, self.seeds = Device(), [], [], count(1_000, 100)
        self.last_restored = None
        self.open("")

    # What the checks see

    def games(self, query=None, shelves=("", "earlier", "restored")):
        """The position of each readable save, by key."""
        found = {}
        for key, text in self.device.storage.items():
            name, state = parse_name(key), json.loads(text)["state"]
            is_wanted = name.slot == KEY and (query is None or str(name.home) == SLOTS[query])
            if is_wanted and name.shelf in shelves and state["level"] <= LEVELS:
                found[key] = position(state)
        return found

    def furthest(self, query):
        return max((steps for _, _, steps, _ in self.games(query).values()), default=0)

    def is_blocked(self, query):
        return SLOTS[query] in self.device.storage.keys() - self.games().keys()

    def can_save(self, tab):
        is_free = self.device.capacity is None and not self.is_blocked(tab.query)
        return tab.is_on_trial and is_free

    @contextmanager
    def using(self, number, *, drops=0, may_lose=False):
        """Whatever a running tab does is held to the promises that know no exception."""
        tab = self.tabs[number % len(self.tabs)]
        query, had_warned = tab.query, tab.shows("shell-unsaved")
        earlier, furthest = set(self.games(query, ["earlier"]).values()), self.furthest(query)
        earlier -= set(self.games(query, ["restored"]).values())  # which may come back into play
        later = self.is_blocked(query) and self.device.storage[SLOTS[query]]
        yield tab
        self.last_restored = None
        if tab.is_on_trial and self.hooks is HOOKS and not may_lose:
            self.holds("the furthest game stays", self.furthest(query) >= furthest)
        if tab.is_on_trial and later:
            is_intact = self.device.storage.get(SLOTS[query]) == later
            # A tab that opened on it while storage was full may set it aside only now.
            is_aside = had_warned and later in self.device.storage.values()
            self.holds("a later release's save stays", is_intact or is_aside)
        if tab.is_on_trial and not had_warned:  # or presses of the past are stored only now
            dropped = earlier - set(self.games(query).values())
            self.holds("a press drops one game at most", len(dropped) <= drops)

    def new_tab(self, address, arrival="navigate", kit=None, device=None):
        kit = kit or self.kit
        tab = Player(device or self.device, address, arrival, hooks=self.hooks, kit=kit)
        tab.is_on_trial, tab.is_follower, tab.undo = kit is self.kit, False, None
        self.last_restored = None
        return tab

    def hear(self, tab):
        game, stored = tab.kit.game, dict(self.device.storage)
        was_saving = not tab.shows("shell-unsaved")
        tab.hear()
        if tab.kit.game is not game:
            is_quiet = was_saving and stored == self.device.storage
            tab.is_follower, tab.undo = is_quiet and not tab.shows("shell-unsaved"), None

    # Tabs

    @step(query=queries, is_older=[False, False, True])
    def open(self, query, is_older=False):
        furthest, keys, restored = self.furthest(query), set(self.games(query)), self.last_restored
        is_blocked = self.is_blocked(query)
        tab = self.new_tab(query, kit=RELEASED if is_older else None)
        self.tabs = [*self.tabs[-2:], tab]
        if tab.is_on_trial and self.hooks is HOOKS:
            self.holds("the furthest game stays", self.furthest(query) >= furthest)
        if tab.is_on_trial and query and not keys:
            self.holds("an unplayed link stores nothing", not self.games(query))
        if self.can_save(tab) and restored and not query and not is_blocked:
            self.holds("the later restore wins", on_screen(tab) == restored)

    @has_tabs
    @step(number=tabs, reloads=EITHER)
    def close(self, number, reloads=False):
        with self.using(number) as tab:
            before = self.device.storage.get(SLOTS[tab.query])
            tab.kit.game.ms += 5_000
            tab.leave()
            if tab.is_on_trial and tab.is_follower:
                is_same = self.device.storage.get(SLOTS[tab.query]) == before
                self.holds("a follower stores no clock", is_same)
        self.tabs.remove(tab)
        if reloads:
            self.tabs.append(self.new_tab(tab.query, "reload"))

    @has_tabs
    @step(number=tabs)
    def wake(self, number):
        """Until then a tab has not heard of the others' saves."""
        with self.using(number) as tab:
            self.hear(tab)

    # Play

    @has_tabs
    @step(number=tabs, steps=[0, 1, 2, 30, 57], is_awake=EITHER)
    def play(self, number, steps, is_awake=True):
        with self.using(number) as tab:
            if is_awake:
                self.hear(tab)
            played = on_screen(tab.play(steps, marks=not steps))
            tab.is_follower, tab.undo = False, tab.undo and (*tab.undo[:1], None)
            if self.can_save(tab) and tab.steps:
                is_stored = played in self.games(tab.query).values()
                self.holds("a stale tab's moves are kept", is_stored)
            if self.can_save(tab) and is_awake:
                is_gone = not tab.shows("shell-unsaved") and "cannot_save" not in tab.notices()
                self.holds("the warning goes when saving works", is_gone)
            self.hear(tab)
            if tab.is_on_trial and is_awake:
                self.holds("a restore never replaces later play", on_screen(tab) == played)

    @has_tabs
    @step(number=tabs, into=[0, 0, 5], is_awake=EITHER)
    def restart(self, number, into=0, is_awake=True):
        with self.using(number, drops=1) as tab:
            if is_awake:
                self.hear(tab)
            left, fresh = on_screen(tab), Walk(next(self.seeds), steps=into)
            tab.kit.restart(fresh)
            offers = [left] * (left[2] > 0)
            offers += [tab.undo[0]] if tab.undo and tab.undo[1] == left else []
            given = max(offers, key=lambda game: game[2], default=None)
            is_known = tab.kit.game is fresh and given and (tab.undo or not tab.is_follower)
            tab.is_follower, tab.undo = False, (given, on_screen(tab)) if is_known else None

    @has_tabs
    @step(number=tabs, times=range(2, 8))
    def restart_often(self, number, times):
        for _ in range(times):
            self.restart(number)
            self.play(number, 1)

    @has_tabs
    @step(number=tabs)
    def undo(self, number):
        with self.using(number) as tab:
            self.hear(tab)
            is_offered, (given, _) = tab.shows("undo"), tab.undo or (None, None)
            is_there = given in self.games(tab.query, ["earlier"]).values()
            tab.click("undo-button")
            if tab.is_on_trial and self.hooks is HOOKS and is_offered and is_there:
                self.holds("undo gives the game just left", on_screen(tab) == given)
            tab.is_follower, tab.undo = False, None

    @has_tabs
    @step(number=tabs)
    def lose(self, number):
        """The rules deal another board, as after a wrong answer."""
        self.wake(number)
        with self.using(number, may_lose=True) as tab:
            if self.can_save(tab):
                tab.kit.game.seed, tab.kit.game.steps = next(self.seeds), 0
                tab.kit.save()
                self.holds("a loss ends the offer to undo", not tab.shows("undo"))
                tab.is_follower, tab.undo = False, None

    @has_tabs
    @step(number=tabs, which=range(21))
    def choose_an_earlier_game(self, number, which):
        with self.using(number) as tab:
            self.hear(tab)
            listed = tab.earlier()
            if self.can_save(tab):
                others = {g for k, g in self.games().items() if k != SLOTS[tab.query] and g[2]}
                is_whole = {f"{game[2]} steps" for game in others - self.blanks()} <= {*listed}
                self.holds("earlier games lists every game", is_whole)
            if listed:
                tab.bring_back(chosen := listed[which % len(listed)])
                tab.is_follower, tab.undo = False, None
        if tab.led_to:
            self.follow(tab.led_to.pop(), chosen, "earlier games lists every game")

    def blanks(self):
        """What the last release took for unplayed. It says so until its own page opens it."""
        texts = self.device.storage
        return {g for key, g in self.games().items() if not json.loads(texts[key])["summary"]}

    def follow(self, address, summary, promise):
        is_blocked = self.is_blocked(address.partition("#")[0])
        self.tabs = [*self.tabs[-2:], tab := self.new_tab(address)]
        self.holds(promise, is_blocked or f"{tab.steps} steps" == summary)

    @step()
    def save_over_a_newer_slot(self):
        """On another device, or this one would warn for good."""
        key, newer, phone = KEY.replace(":game", ":coins"), encode({"n": 1}, 2), Device()
        phone.storage[key], restored = newer, self.last_restored
        self.new_tab("", device=phone).kit.slot("coins", lambda save: 0).save({"n": 2})
        self.holds("a newer slot stays", phone.storage[key] == newer)
        self.last_restored = restored

    # The hub

    @step()
    def continue_from_the_hub(self):
        links = [link for link in self.kit.hub("card", self.device.storage) if link[0]]
        played = {g for key, g in self.games().items() if ":link:" in key and g[2]} - self.blanks()
        self.holds("the hub leads to a linked game", links or not played)
        for address, summary in links:
            self.follow(address, summary, "the hub leads to a linked game")

    @step()
    def back_up(self):
        self.backups.append(backup := self.kit.hub("backUp", self.device.storage).get("x", {}))
        game = self.games("", [""]).get(KEY)
        is_ours = self.kit is RELEASED or "played" in backup.get("game", "")
        if game and game[2] and is_ours and not self.games("", ["restored"]):
            kept, phone = self.last_restored, Device()
            self.new_tab("", device=phone).play(1)
            restore(phone, backup, self.kit)
            is_back = on_screen(self.new_tab("", device=phone)) == game
            self.holds("a backup gives the game back", is_back)
            self.last_restored = kept

    @precondition(lambda self: self.backups)
    @step(which=range(10))
    def restore_a_backup(self, which):
        restore(self.device, self.backups[which % len(self.backups)], self.kit)
        self.last_restored = None

    @step(earlier=[0, 12], is_clock_set_back=EITHER, fills=EITHER)
    def restore_from_another_device(self, earlier=0, is_clock_set_back=False, fills=False):
        self.device.now -= 86_400_000 * is_clock_set_back
        games = [Walk(next(self.seeds), steps=40 - number) for number in range(earlier + 1)]
        names = ["game", *(f"game:earlier:{number + 1}" for number in range(earlier))]
        texts = [encode(game.to_save(), 1, f"{game.steps} steps") for game in games]
        if restore(self.device, dict(zip(names, texts, strict=True)), self.kit):
            self.last_restored = position(games[0].to_save())
        if fills:
            self.device.fill(40)

    # Mishaps

    @step(spare=[0, 40, 200, None, None])
    def fill_or_empty_storage(self, spare):
        self.device.fill(spare or 0)
        if spare is None:
            self.device.capacity = None

    @step(days=[-400, -1, 1])
    def set_the_clock(self, days):
        self.device.now += 86_400_000 * days

    @step(query=queries)
    def a_later_release_saves(self, query):
        """Level 101, in the same format. It took up the game that was there, if there was one."""
        self.device.storage[SLOTS[query]] = encode(Walk(next(self.seeds), 101).to_save(), 1, "")
        if self.device.capacity is not None:
            self.device.fill()


def trial(kit, *promises):
    return type("Trial", (Household,), {"kit": kit, "promises": promises})


def wander(seed, length):
    """The same steps for a seed on every run, which Hypothesis does not promise."""
    dice, household = random.Random(seed), Household()
    household.begin(dice.choice(EITHER))
    for name in dice.choices(list(STEPS), k=length):
        arguments = {key: dice.choice(values) for key, values in STEPS[name].items()}
        has_no_tab = "number" in arguments and not household.tabs
        if not has_no_tab and (name != "restore_a_backup" or household.backups):
            print(name, arguments)
            getattr(household, name)(**arguments)


if __name__ == "__main__":
    thorough = settings(max_examples=1_500, stateful_step_count=25, derandomize=True, deadline=None)
    for promise in sys.argv[1:] or PROMISES[1:]:
        try:
            run_state_machine_as_test(trial(RELEASED, promise), settings=thorough)
            print(f"Kept: {promise}\n", flush=True)
        except AssertionError as error:
            print(f"Broken: {promise}", *error.__notes__, "", sep="\n", flush=True)

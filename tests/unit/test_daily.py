"""The board of the day: Session on the fake browser, read back by the hub's own code."""

from datetime import date, timedelta

import pytest

from games.cavalgo.rules import Game as Cavalgo
from games.cavalgo.rules import Phase
from quadrille.saves.daily import day_of
from quadrille.site.build import build
from quadrille.site.common.errors import BuildError
from quadrille.site.config.project import Project
from tests.support.bots.cavalgo import answer, beside, get_blocked, think, win
from tests.support.checks import reloaded
from tests.support.fake_browser import Device
from tests.support.hub_scripts import call_hub
from tests.support.player import HOOKS, KEY, Player, restore
from tests.support.programs import add_game

DAY = day_of(20261229)
HOUR_MS = 3_600_000
DAILY_HOOKS = HOOKS | {
    "result": lambda game: f"{game.steps} चालें · 01:12" if game.steps >= 10 else None,
    "under_way": lambda game: game.steps < 10,
}


def new_device():
    device = Device()
    device.page_data = {"daily": "3"}
    set_clock(device, DAY)
    return device


@pytest.fixture
def device():
    return new_device()


def set_clock(device, day, hour=12):
    device.now = (24 * day + hour) * HOUR_MS


def board(device, day=DAY, level=3, **options):
    seed = f"{date(1970, 1, 1) + timedelta(day):%Y%m%d}"
    return Player(device, f"?seed={seed}&level={level}", hooks=DAILY_HOOKS, **options)


def win_on(device, day, steps=10):
    set_clock(device, day)
    return board(device, day).play(steps)


def card(device, day=DAY):
    return call_hub("daily", device.storage, day)


def backup_of(device):
    return call_hub("backUp", device.storage)["x"]


def test_a_seed_spells_a_day_only_if_it_is_a_date():
    dates = [date(2000, 1, 1) + timedelta(n) for n in range(36_525)]
    spelled = {seed: day_of(seed) for seed in range(19_990_000, 21_010_000)}
    assert {seed: day for seed, day in spelled.items() if day} == {
        int(f"{one:%Y%m%d}"): (one - date(1970, 1, 1)).days for one in dates
    }


def test_a_win_leaves_its_result_and_no_game_and_the_campaign_alone(device):
    Player(device, hooks=DAILY_HOOKS).play(57)
    campaign, tab = device.storage[KEY], board(device).play(4)
    tab.session.restart(tab.session.deal())
    tab.play(5)
    assert card(device) == {"result": None, "streak": 0, "under_way": "5 steps", "has_others": True}
    tab.play(7)
    assert card(device) == {
        "result": "12 चालें · 01:12",
        "streak": 1,
        "under_way": None,
        "has_others": False,
    }
    assert (device.storage[KEY], len(device.storage), tab.shows("undo")) == (campaign, 2, False)


def test_the_first_win_counts_in_another_tab_and_with_the_clock_set_back(device):
    first, second = board(device), board(device)
    first.play(30)
    set_clock(device, DAY, hour=1)
    second.play(10)
    assert card(device)["result"] == "30 चालें · 01:12"
    assert second.elements["shell-daily-first"].textContent == "30 चालें · 01:12"
    assert second.shows("shell-daily-replayed")


def test_a_streak_lasts_until_a_whole_day_is_missed_and_outlasts_a_wrong_clock(device):
    for day in (DAY - 4, DAY - 2, DAY - 1, DAY + 400):
        win_on(device, day)
    assert win_on(device, DAY).elements["shell-daily-streak"].textContent == "streak"
    assert [card(device, DAY + n)["streak"] for n in range(-1, 3)] == [2, 3, 3, 0]


@pytest.mark.parametrize(
    ("hours_east", "hour", "counted"),
    [(0, 12, [-1, 0, 1]), (14, 11, [0, 1, 2]), (-11, 9, [-2, -1, 0])],
)
def test_a_board_counts_within_a_day_of_the_players_own_date(device, hours_east, hour, counted):
    device.hours_east = hours_east
    set_clock(device, DAY, hour)
    for offset in range(-3, 4):
        board(device, DAY + offset).play(10)
    assert [n for n in range(-3, 4) if card(device, DAY + n)["result"]] == counted


def test_a_board_that_runs_past_midnight_counts_for_the_day_it_belongs_to(device):
    tab = board(device).play(4)
    set_clock(device, DAY + 1, hour=0)
    assert card(device, DAY + 1)["under_way"] is None
    tab.play(6)
    assert (card(device, DAY + 1)["result"], card(device, DAY + 1)["streak"]) == (None, 1)


def test_another_level_or_another_board_is_an_ordinary_linked_game(device):
    board(device, level=2).play(10)
    board(device).restart().play(10)
    assert card(device) == {"result": None, "streak": 0, "under_way": None, "has_others": True}


def test_two_devices_add_up_their_days_and_agree_on_the_first_win(device):
    other = new_device()
    win_on(other, DAY - 1)
    win_on(device, DAY - 2)
    win_on(other, DAY, steps=40)
    set_clock(device, DAY, hour=20)
    board(device).play(11)
    for one, backup in ((device, backup_of(other)), (other, backup_of(device))):
        restore(one, backup)
        at_once = card(one)
        board(one)
        assert (at_once["result"], at_once["streak"]) == ("40 चालें · 01:12", 3)
        assert (card(one), len(one.storage)) == (at_once, 1)


def test_a_year_of_results_is_small_and_is_no_earlier_game(device):
    for day in range(DAY - 364, DAY + 1):
        tab = win_on(device, day)
    assert (card(device)["streak"], tab.earlier()) == (365, [])
    assert sum(map(len, device.storage.values())) < 5_000


def test_a_result_that_did_not_fit_is_stored_once_there_is_room(device):
    tab = board(device)
    device.fill()
    assert tab.play(10).shows("shell-unsaved")
    device.capacity = None
    tab.leave()
    assert (card(device)["streak"], tab.shows("shell-unsaved")) == (1, False)


def test_damaged_results_are_set_aside(device):
    device.storage[key := KEY.replace(":game", ":shell-daily")] = '{"format":1,"state":{"days":7}}'
    assert card(device)["streak"] == 0
    board(device).play(10)
    assert (card(device)["streak"], f"{key}:unreadable:1" in device.storage) == (1, True)


def test_an_author_is_told_what_the_setting_lacks(device, capsys):
    Player(device)
    device.page_data = {"daily": "99"}
    Player(device, hooks=DAILY_HOOKS)
    assert capsys.readouterr().err.count("in game.toml needs Session(..., result=...)") == 2


@pytest.mark.parametrize(("level", "error"), [(0, "1 or more"), ("true", "whole")])
def test_the_build_refuses_a_setting_that_cannot_work(tmp_path, level, error):
    add_game(project := Project(tmp_path), "one", files={"game.toml": f"daily = {level}"})
    with pytest.raises(BuildError, match=error):
        build(project)


@pytest.mark.long
def test_the_build_warns_of_a_daily_board_that_cannot_be_won(tmp_path):
    add_game(project := Project(tmp_path), "one", files={"game.toml": "daily = 1"})
    assert "says when its board is won" in build(project).summary.warnings[0]


def test_cavalgo_counts_every_attempt_and_stays_on_the_won_board():
    game = Cavalgo(20261229, 2)
    game.join_link(20261229, 2)
    game.is_daily = True
    get_blocked(game)
    wasted, game = game.turned_count - 1, reloaded(game.restarted_board())
    game.switch_aid()
    for _ in range(2):
        game.ask_advice()
        think(game)
    win(game)
    game.tick(60_000)
    assert (game.seed, game.phase, game.jumps, game.hints) == (20261229, Phase.WON, wasted + 35, 1)


def test_a_wrong_answer_deals_the_days_board_again():
    game, tile = beside("question")
    seed, game.is_daily = game.seed, True
    game.choose(tile)
    answer(game, rightly=False)
    game.tick(60_000)
    assert (game.seed, game.phase, game.turned_count) == (seed, Phase.PLAYING, 1)

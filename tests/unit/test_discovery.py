"""Which files and folders in games/ are games, and the addresses that they get."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quadrille.site.cli import _narrow_to
from quadrille.site.common.errors import BuildError
from quadrille.site.config.discovery import find_games
from quadrille.site.config.game_toml import read_manifest
from quadrille.site.config.project import Project
from tests.support.programs import write


def site(root, files, tables=""):
    write(root, {f"games/{name}": text for name, text in files.items()})
    write(root, {"quadrille.toml": tables})
    return Project(root)


def slugs(project):
    return {game.name: game.slug for game in find_games(project)}


@pytest.mark.parametrize(
    "code",
    [
        "import kit",
        "import os, kit as k",
        "from kit.words import x",
        "if x: import kit",
        "import kit\r\nprint(",
        "\ufeffimport kit",
    ],
)
@pytest.mark.parametrize("module", ["kit.py", "kit/words.py"])
def test_what_a_loose_file_imports_is_no_game(tmp_path, code, module):
    assert list(slugs(site(tmp_path, {"a.py": code, module: ""}))) == ["a.py"]


def test_games_are_told_from_what_lies_around_them(tmp_path):
    games = {"a.py": "import turtle, old\n# import b", "b.py": "", "turtle.py": ""}
    games |= {"old/main.py": "", "zip/zip/inner/x.py": ""}
    others = {"test_a.py": "import a", "_draft.py": "", "data/x.txt": "", "zip/__MACOSX/x": ""}
    found = {game.name: game.path for game in find_games(site(tmp_path, games | others))}
    assert found.keys() == {name.split("/")[0] for name in games}
    assert found["zip"] == tmp_path / "games/zip/zip/inner"


@settings(max_examples=60)
@given(st.sets(st.tuples(st.text("aA é剪स-(", min_size=1, max_size=3), st.booleans()), max_size=6))
def test_addresses_are_distinct_and_loose_files_take_none_from_folders(tmp_path_factory, names):
    root = tmp_path_factory.mktemp("site")
    before = slugs(site(root, {f"{name}/main.py": "" for name, is_folder in names if is_folder}))
    after = slugs(site(root, {f"{name}.py": "" for name, is_folder in names if not is_folder}))
    assert before.items() <= after.items()
    assert len(set(after.values())) == len(after) == len(list(root.glob("games/*")))
    assert all(re.fullmatch(r"[\w-]+", slug, re.ASCII) for slug in after.values())


def test_addresses_stay_as_they_were(tmp_path):
    folders = {"剪刀 - rps": "rps", "Click Counter": "Click-Counter", "迷路": "e8bfb7e8b7af"}
    files = {f"{name}/main.py": "" for name in folders} | {"石头 - rps.py": ""}
    assert slugs(site(tmp_path, files)) == folders | {"石头 - rps.py": "rps-593e7b"}


def test_a_table_overrules_game_toml_and_its_slug_hides_the_name(tmp_path):
    name = unicodedata.normalize("NFD", "Zoé Martin")
    files = {f"{name}/main.py": "", f"{name}/game.toml": 'author = "Zoé"\nblurb = "Run"'}
    files |= {"bob's game.py": "", "game.toml": 'title = "Shared"'}
    project = site(tmp_path, files, '[games."Zoé Martin"]\nslug = "maze_2"\nauthor = "Z."')
    maze, bobs = (read_manifest(project, game) for game in find_games(project))
    assert (maze.slug, maze.title, maze.byline, maze.blurb) == ("maze_2", "Maze 2", "by Z.", "Run")
    assert (bobs.title, bobs.byline) == ("Bob's Game", "")


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ('[games."snak.py"]', 'names no game.*Did you mean "snake.py"'),
        ("[games.snake]\nslug = '../up'", '"slug" must be'),
        ("[games.snake]\nslug = 7", '"slug" must be'),
        ("[games]\nsnake = 1", "must be a table"),
        ("[games.snake]\nslug = 'pong'", 'would share the address "pong"'),
        ("[games.snake]\norder = 1\n[games.'snake.py']\norder = 2", "a second table"),
    ],
)
def test_a_bad_table_stops_the_build(tmp_path, tables, message):
    with pytest.raises(BuildError, match=message):
        find_games(site(tmp_path, {"snake.py": "", "pong/main.py": ""}, tables))


@pytest.mark.parametrize("command", ["export", "build"])
@pytest.mark.parametrize("name", ["maze", "Zoé (2).py", "Zoé (2)", "games/Zoé (2).py"])
def test_a_command_takes_a_name_or_a_slug_and_keeps_to_the_table(
    tmp_path, monkeypatch, command, name
):
    project = site(tmp_path, {"Zoé (2).py": ""}, '[games."Zoé (2).py"]\nslug = "maze"')
    monkeypatch.chdir(tmp_path)
    assert _narrow_to(project, name, command) == Project(tmp_path, only="maze")
    monkeypatch.chdir(tmp_path / "games")
    from_inside = _narrow_to(Project(tmp_path / "games"), "Zoé (2).py", command)
    assert from_inside == Project(tmp_path, only="maze")


def test_a_hidden_ending_is_named(tmp_path):
    project = site(tmp_path, {"quiz.py.txt": ""})
    with pytest.raises(BuildError, match=r"ends in \.txt.*Rename it to quiz\.py$"):
        _narrow_to(project, str(tmp_path / "games/quiz.py.txt"), "export")

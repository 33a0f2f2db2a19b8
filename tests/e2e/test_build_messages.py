"""What the build says of an author's mistakes."""

import re

import pytest

from quadrille.site.build import build
from quadrille.site.common.errors import BuildError
from quadrille.site.inputs.project import Project
from tests.programs import add_game, write

PYTHON = '<script type="py">pass</script>'


@pytest.fixture(autouse=True)
def only_the_authors_games(monkeypatch):
    monkeypatch.setattr(
        Project, "game_folders", lambda self: {f.name: f for f in self.root.glob("games/*")}
    )


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ({"body": "\n{% for i in 4 %}{% endfor %}"}, "games/x/index.html, line 2: 'int' object"),
        ({"body": '\n<a href="{#top}">'}, "games/x/index.html, line 2: Missing end of comment"),
        (
            {"body": '\n{% include "gone.html" %}'},
            "games/x/index.html, line 2: gone.html is missing",
        ),
        ({"body": "\n{{ 1 / 0 }}"}, "games/x/index.html, line 2: division by zero"),
        ({"main": "import games.old_name.rules"}, 'line 4: there is no games/old_name.*"games.x"'),
        ({"main": "import zoneinfo"}, "no time zones.*tzdata"),
        ({"main": "import winreg"}, '"winreg" is not in the standard.*Do without it'),
        ({"files": {"pyscript.toml": 'packages = ["pygame-ce"]'}}, "no usable wheel.*pygame-ce"),
        ({"files": {"pyscript.toml": 'packages = "chess"'}}, "must be a list"),
        ({"files": {"index.html": "<p>Hello</p>"}}, "games/x/index.html runs no Python"),
        (
            {"files": {"index.html": '{% include "tools.html" %}'}},
            "games/x/index.html runs no Python",
        ),
        (
            {"files": {"index.html": '\n<script type="py" worker>pass</script>'}},
            "line 2: .*workers",
        ),
        ({"files": {"index.html": '<script type="py" terminal>pass</script>'}}, "the terminal"),
        ({"files": {"index.html": '<script type="py-editor">pass</script>'}}, "the editor"),
        (
            {"files": {"index.html": '<script type="py" src="gone.py"></script>'}},
            "gone.py is missing",
        ),
        (
            {"files": {"index.html": '\n<script type="py">\n import main</script>'}},
            r"line 3: .*\[files\]",
        ),
    ],
)
def test_a_mistake_stops_the_build_with_its_place_and_cause(project, game, message):
    add_game(project, "x", **game)
    with pytest.raises(BuildError, match=message):
        build(project, bytecode={})


def test_what_a_released_game_could_get_away_with_is_a_warning(project, capsys):
    add_game(
        project, "x", "import threading\nthreading.Thread",
        '<p id="status"><img src="Hero.svg"><img src="hero.svg">',
        {"hero.svg": "", "style.css": "p { background: url(gone.png) } /* url(old.png) */"},
    )  # fmt: skip
    remote = '<link rel="stylesheet" href="https://example.invalid/a.css">'
    write(project.root, {"games/y/index.html": remote + PYTHON.replace('"py"', '"mpy"')})
    build(project, bytecode={}).summary.print_warnings()
    warnings = capsys.readouterr().err.splitlines()
    expected = [
        "games/x: a page cannot start threads",
        'games/y: type="mpy" runs on Pyodide',
        'games/x/index.html: the id "status" is used by the shell',
        'games/x/index.html: "Hero.svg" differs in letter case from the file hero.svg',
        'games/x/style.css: "gone.png" is missing',
        "games/y/index.html: https://example.invalid/a.css cannot be self-hosted",
    ]
    assert len(warnings) == len(expected), warnings
    assert all(map(re.search, expected, warnings)), warnings

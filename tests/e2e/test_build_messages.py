"""What the build says of an author's errors."""

import re

import pytest

from quadrille.site.build import BuildCache, build
from quadrille.site.common.errors import BuildError
from quadrille.site.config.site_toml import QUADRILLE
from tests.support.programs import add_game, write

PYTHON = '<script type="py">pass</script>'


@pytest.fixture(autouse=True)
def only_the_authors_games(monkeypatch):
    monkeypatch.setitem(QUADRILLE, "bundled", [])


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
        ({"files": {"pyscript.toml": 'packages = ["pygame"]'}}, "no usable wheel.*pygame"),
        ({"files": {"pyscript.toml": 'packages = "chess"'}}, "must be a list"),
        ({"main": "from . import a", "files": {"a.py": "import winsound"}}, "a.py, line 1"),
        ({"files": {"game.toml": 'title =\u00a0"X"'}}, r"line 1.*no-break space \(U\+00A0\)"),
        ({"files": {"pyscript.toml": "name = “X”"}}, "left double quotation mark"),
        ({"files": {"index.html": "<script>loadPyodide()</script>"}}, "starts Pyodide by itself"),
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
def test_an_error_stops_the_build_with_its_place_and_cause(project, game, message):
    add_game(project, "x", **game)
    with pytest.raises(BuildError, match=message):
        build(project, cache=BuildCache())


def test_what_a_released_game_could_get_away_with_is_a_warning(project, capsys):
    add_game(
        project, "x", "import threading\nthreading.Thread",
        '<p id="status"><img src="Hero.svg"><img src="hero.svg">',
        {"hero.svg": "", "style.css": "p { background: url(gone.png) } /* url(old.png) */"},
    )  # fmt: skip
    remote = '<link rel="stylesheet" href="https://example.invalid/a.css">'
    write(project.root, {"games/y/index.html": remote + PYTHON.replace('"py"', '"mpy"')})
    build(project, cache=BuildCache()).summary.print_report()
    warnings = capsys.readouterr().err.splitlines()
    expected = [
        "games/x: a page cannot start threads",
        'games/x/index.html: the id "status" is used by the shell',
        'games/x/index.html: "Hero.svg" differs in letter case from the file hero.svg',
        'games/x/style.css: "gone.png" is missing',
        'games/y: type="mpy" runs on Pyodide',
        "games/y/index.html: https://example.invalid/a.css cannot be self-hosted",
    ]
    assert len(warnings) == len(expected), warnings
    assert all(map(re.search, expected, warnings)), warnings


@pytest.mark.parametrize(
    "main",
    [
        "import sys\nif sys.platform == 'win32':\n    import winsound",
        "def never():\n    import winsound",
        "match 1:\n    case 2:\n        import winsound",
        "def never():\n    from . import beeps",
        "try:\n    from . import beeps\nexcept ImportError:\n    pass",
    ],
)
def test_an_import_that_may_never_run_is_a_warning(project, main):
    add_game(project, "x", main, files={"beeps.py": "import winsound"})
    (warning,) = build(project, cache=BuildCache()).summary.warnings
    assert re.search(r'line \d: "winsound" .* if it reaches that line', warning)


@pytest.mark.parametrize(
    ("page", "first_use"),
    [
        ("\n<py-env>- numpy</py-env><py-script>Element('a')</py-script>", "line 2: <py-env>"),
        (f'<b pys-onClick="go">{PYTHON}', 'line 1: pys-onclick="go"'),
        (f'<b py-click="go">\n<b py-click="go()">{PYTHON}', 'line 2: py-click="go()"'),
        ("<py-script>\nElement('a')\npyscript.write(1)</py-script>", "line 2: Element(…)"),
        ("<py-script>from pyodide import to_js</py-script>", "line 1: pyodide.to_js"),
        (f'<py-config>files."old.py" = ""</py-config>{PYTHON}', "old.py, line 1: pyscript.write"),
    ],
)
def test_the_old_dialect_gets_one_message_with_its_first_use(project, page, first_use):
    write(project.root / "games/x", {"index.html": page, "old.py": "pyscript.write('a', 1)"})
    with pytest.raises(BuildError, match=r"old dialect.*https://docs\.pyscript\.net") as caught:
        build(project)
    (message,) = str(caught.value).splitlines()
    assert first_use in message


def test_a_pages_own_element_and_a_leftover_page_stop_nothing(project):
    own = PYTHON.replace("pass", "class Element: ...\nElement()")
    leftover = PYTHON.replace('"py"', '"py" worker')
    write(project.root / "games/x", {"index.html": own, "old.html": leftover})
    built = build(project, cache=BuildCache())
    (warning,) = built.summary.warnings
    assert re.search("old.html, line 1: .*workers.*published as it is", warning, re.S)
    assert bytes(built.files["games/x/old.html"]).decode() == leftover


def test_a_build_reports_the_errors_of_every_game_and_step(project):
    add_game(project, "a", "import nowhere\nimport winreg")
    add_game(project, "b", body="{{ 1 / 0 }}")
    files = {"game.toml": "titel = 1\nblurp = 1", "p.py": "def (", "q.py": "def ("}
    add_game(project, "c", "from . import p, q", "{% oops %}", files)
    with pytest.raises(
        BuildError,
    ) as caught:
        build(project)
    said = re.findall(r"nowhere|winreg|by zero|titel|blurp|[pq]\.py|oops", str(caught.value))
    assert sorted(said) == [
        "blurp",
        "by zero",
        "nowhere",
        "oops",
        "p.py",
        "q.py",
        "titel",
        "winreg",
    ]

"""The second kind of user: building, adding a game, the live server, and installing."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from urllib.request import urlopen
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from quadrille.site import cli
from quadrille.site.build import build
from quadrille.site.commands.new import create_game
from quadrille.site.commands.publish import build_to
from quadrille.site.common.errors import BuildError
from quadrille.site.common.paths import BUNDLED, files_under
from quadrille.site.config.editions import PORTABLE
from quadrille.site.config.project import Project
from quadrille.site.output.writing import write_folder
from quadrille.site.toolchain import node
from tests.bench.stock import stock_runtime
from tests.support.programs import add_game
from tests.support.visitor import PHONE, SLUGS, button, make_a_move, ready

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
TYPED = """from typing import Any
from quadrille.browser.canvas import new_canvas
from quadrille.browser.page import by_id
_, pen = new_canvas(1, 1)
video: Any = by_id("intro")
video.playbackRate = 2
"""
LIBRARY_USER = """
import asyncio, csv, datetime, decimal, email, io, sqlite3, statistics, xml.dom.minidom, zipfile
from pyscript import config, document

with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
    archive.writestr("a", "b")
results = [
    datetime.datetime.strptime("25 Dec 2026", "%d %b %Y").year,
    "€".encode("cp1252").hex(),
    decimal.Decimal(1) / 8,
    statistics.median([1, 5, 9]),
    sqlite3.connect(":memory:").execute("select 6 * 7").fetchone()[0],
    email.message_from_string("Subject: hi")["subject"],
    xml.dom.minidom.parseString("<x/>").firstChild.tagName,
    zipfile.ZipFile(buffer).read("a").decode(),
    config["greeting"],
    open("words.txt", encoding="utf-8").read(),
]

async def report():
    import js
    await asyncio.sleep(0.01)
    response = await js.fetch("flame.svg")
    document.title = " ".join(map(str, [*results, response.status]))

task = asyncio.ensure_future(report())
"""


def run(*command, cwd, **environment):
    result = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def append(file, text):
    file.write_bytes(file.read_bytes() + text.encode())


def copy_of_checkout(target):
    leave = shutil.ignore_patterns(
        ".*",
        "quadrille.toml",
        "*-site.zip",
        "examples",
        "dist",
        "dist-portable",
        "__pycache__",
        "node_modules",
        "docs",
    )
    return shutil.copytree(BUNDLED, target, ignore=leave)


def test_a_new_game_passes_lint(project):
    create_game(project, "trial_piece")
    shutil.copy(BUNDLED / "pyproject.toml", project.root)
    for check in (("ruff", "check"), ("ruff", "format", "--check")):
        run(sys.executable, "-m", *check, "games", cwd=project.root)


@pytest.mark.long
def test_a_new_game_is_on_the_hub_plays_saves_and_works_offline_and_from_disk(
    project, visitor, server
):
    title = '<b>Été</b> & "{{ 1 }}"'
    manifest = create_game(project, "trial_piece") / "game.toml"
    manifest.write_bytes(manifest.read_bytes().replace(b'"Trial Piece"', f"'{title}'".encode()))
    server.site = build(project).files
    page = visitor(service_workers="allow", **PHONE).page
    page.goto(server.url)
    expect(page.locator("#offline")).to_be_visible(timeout=45_000)
    server.stop()
    page.get_by_role("link", name=title).tap()
    expect(ready(page)).to_have_title(title)
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    button(page, "Row 2, column 2").tap()
    page.keyboard.press("ArrowRight")
    expect(button(page, "Row 2, column 3")).to_be_focused()
    page.reload()
    expect(ready(page).locator("#moves")).to_have_text("1")
    assert page.evaluate("async () => (await fetch('flame.svg')).ok")

    build_to(project.root / "dist-portable", project, PORTABLE)
    page = visitor(project.root.as_uri()).page
    page.goto((project.root / "dist-portable/games/trial_piece/index.html").as_uri() + "?seed=1")
    ready(page).keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#moves")).to_have_text("1")


@pytest.mark.long
def test_library_modules_work_by_importing_them_and_pyscript_toml_takes_effect(
    project, visitor, server
):
    append(create_game(project, "trial_piece") / "main.py", LIBRARY_USER)
    (project.root / "my words.txt").write_text("été", encoding="utf-8")
    (project.root / "pyscript.toml").write_text(
        'greeting = "it\'s"\n[files]\n"my words.txt" = "words.txt"'
    )
    server.site = build(project).files
    expect(visitor().play("trial_piece")).to_have_title("2026 80 0.125 5 42 hi x b it's été 200")


@pytest.mark.parametrize(
    ("file", "bad_line", "message"),
    [
        ("rules.py", "def (", r"games/trial_piece/rules.py, line \d+: syntax error"),
        (
            "view.py",
            "import numpy",
            r'games/trial_piece/view.py, line \d+: "numpy" is not in the standard',
        ),
        ("view.py", "import tkinter", "does not run tkinter"),
        ("view.py", "import games.echo.rules", "Games never import each other"),
        ("view.py", "import rules", 'as "games.trial_piece.rules"'),
        ("index.html", "{% oops %}", r"games/trial_piece/index.html, line \d+"),
        ("game.toml", "titel = 1", 'games/trial_piece/game.toml: unknown key "titel"'),
    ],
)
@pytest.mark.repeats
def test_a_failed_build_names_its_cause_and_leaves_dist_whole(
    project, monkeypatch, capsys, file, bad_line, message
):
    write_folder({"licences.txt": b"the last build"}, project.root / "dist")
    append(create_game(project, "trial_piece") / file, bad_line)
    monkeypatch.chdir(project.root)
    assert cli.main([]) == 1
    assert re.search(message, capsys.readouterr().err)
    assert (project.root / "dist/licences.txt").read_bytes() == b"the last build"


def test_a_first_build_without_the_network_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("QUADRILLE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    with pytest.raises(BuildError, match="needs the network"):
        node.node_modules(Project(tmp_path).cache)
    assert list((tmp_path / "cache").glob("npm-*")) == []


@pytest.mark.long
def test_a_windows_style_checkout_at_an_awkward_path_builds_the_same_bytes(project, site, tmp_path):
    """From its own environment, in an ASCII locale, and compiling the games afresh."""
    checkout = copy_of_checkout(project.root / "copie à moi")
    for file in files_under(checkout / "games"):
        if file.suffix in (".py", ".toml", ".html", ".css"):
            file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    home = node.node_modules(project.cache).parent
    shutil.copytree(
        home,
        tmp_path / "cache" / home.name,
        ignore=shutil.ignore_patterns("sources-*", "tmp*", "*.lock"),
    )
    said = run(
        sys.executable,
        "build.py",
        cwd=checkout,
        QUADRILLE_CACHE=str(tmp_path / "cache"),
        **ASCII_LOCALE,
    )
    assert "Creating a virtual environment" in said
    assert [path for path in site if (checkout / "dist" / path).read_bytes() != site[path]] == []


def test_serve_reloads_on_a_change_shows_errors_and_leaves_dist_alone(
    project, visitor, live_server
):
    folder = create_game(project, "trial_piece")
    add_game(project, "broken", body="{% for i in 4 %}{% endfor %}")
    url, terminal = live_server(cwd=project.root)
    with urlopen(url + "games/broken/") as response:
        assert b"games/broken/index.html, line 1" in response.read()
    with urlopen(url + "manifest.json") as response:
        assert response.headers["Content-Type"] == "application/json"
        assert response.headers["Cache-Control"] == "no-store"
    page = visitor(url, service_workers="allow", expects="ZeroDivisionError").play("trial_piece")
    append(folder / "main.py", 'import js\njs.document.title = "edited"\nprint("été printed")\n')
    expect(page).to_have_title("edited")
    assert "été printed\n" in terminal
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    good = (folder / "view.py").read_bytes()
    append(folder / "view.py", "def (\n")
    # Pyodide is asked about the syntax, and on a busy machine Node outlasts `expect`.
    assert any(line.startswith("error: games/trial_piece/view.py, line") for line in terminal)
    expect(page.get_by_role("alert")).to_contain_text("games/trial_piece/view.py, line")
    (folder / "view.py").write_bytes(good + b"answer = 1 / 0\n")
    line = good.count(b"\n") + 1
    expect(page.locator("#failure-cause")).to_be_visible()
    expect(page.locator("#failure-cause")).to_contain_text(
        re.compile(rf'games/trial_piece/view.py", line {line}, in <module>\s+answer = 1 / 0')
    )
    assert any(line.startswith("ZeroDivisionError") for line in terminal)
    assert not (project.root / "dist").exists()


def test_a_built_site_has_nothing_of_serve(site):
    assert not [path for path, data in site.items() if b"live.json" in data]


def check_types(project, python):
    """With only the installed package to go by: the starter passes, and each slip fails."""
    slips = ['by_id("x").textContnet = "a"', 'pen.fillstyle = "red"', "pen.fillRect(0, 0)"]
    (project.root / "slips.py").write_text(TYPED + "\n".join(slips))
    command = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python]
    command += ["--exclude", "test_", "games", "slips.py"]
    said = subprocess.run(command, cwd=project.root, capture_output=True, encoding="utf-8").stdout
    first = TYPED.count("\n") + 1
    assert re.findall(r"(\S+): error", said) == [f"slips.py:{first + n}" for n in range(3)], said
    assert "class Steering" in run(
        python, "-B", "-m", "pydoc", "quadrille.browser.controls", cwd=project.root
    )


def check_init(quadrille, own):
    """The workflow's wheel installs the same files as are running."""
    own.mkdir()
    run(quadrille, "init", cwd=own)
    wanted = re.search('pip install "(.*)"', (own / ".github/workflows/pages.yml").read_text())[1]
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", "copy", wanted, cwd=own)
    for file in files_under(BUNDLED / "py"):
        assert (own / "copy" / file.relative_to(BUNDLED / "py")).read_bytes() == file.read_bytes()
    assert (own / "copy/quadrille/site/bundled/package-lock.json").exists()


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.long
def test_the_installed_command_works_in_an_empty_folder(
    project, visitor, live_server, tmp_path, source
):
    checkout = copy_of_checkout(tmp_path / "checkout")
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ".", cwd=checkout)
        (target,) = checkout.glob("*.whl")
    else:
        author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
        for step in (("init",), ("add", "."), (*author, "commit", "-m", "A copy")):
            run("git", *step, cwd=checkout)
        target = f"git+{checkout.as_uri()}"
    venv.create(tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    extra = [] if node.on_path() else [node.NODE_WHEEL]
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        shutil.which("python", path=scripts),
        "install",
        target,
        *extra,
        cwd=tmp_path,
    )
    shutil.rmtree(checkout, ignore_errors=True)
    quadrille = shutil.which("quadrille", path=scripts)
    installed = {path: path.stat().st_mtime_ns for path in (tmp_path / "venv").rglob("*")}

    run(quadrille, "new", "trial_piece", cwd=project.root)
    run(quadrille, "new", "sparks", "--real-time", cwd=project.root)
    if source == "wheel":
        check_types(project, shutil.which("python", path=scripts))
    else:
        check_init(quadrille, tmp_path / "own")
    run(quadrille, "build", cwd=project.root)
    built = {path.name for path in (project.root / "dist/games").iterdir()}
    assert built >= {*SLUGS, "trial_piece"}
    url, _ = live_server(cwd=project.root, installed=quadrille)
    player = visitor(url)
    for slug in ("trial_piece", "cavalgo"):
        player.play(slug)
    assert {path: path.stat().st_mtime_ns for path in (tmp_path / "venv").rglob("*")} == installed


@pytest.mark.long
def test_a_game_made_by_the_released_starter_still_plays_and_gains_earlier_games(
    project, visitor, server
):
    folder = create_game(project, "lanterns")
    with ZipFile(BUNDLED / "tests/fixtures/released-starter.zip") as released:
        released.extractall(folder)
    server.site = build(project).files
    player = visitor()
    page = player.play("lanterns", save={"seed": 1, "level": 6, "presses": [3]})
    button(page, "Restart").click()
    make_a_move(page, "lanterns")
    button(player.reload(), "Earlier games").click()
    page.get_by_role("button", name="Level 6").click()
    expect(page.locator("footer p")).to_have_text("Level 6 · Moves 1")


@pytest.mark.long
def test_the_first_rung_runs_on_stock_pyscript(visitor, server):
    page_text = (BUNDLED / "docs/first-rung.html").read_text(encoding="utf-8")
    assert "quadrille" not in page_text.lower()
    # The same releases, from this server instead of their CDNs.
    server.site = stock_runtime(node.node_modules(Project(BUNDLED).cache))
    version = json.loads((BUNDLED / "package.json").read_bytes())["dependencies"]["@pyscript/core"]
    local = page_text.replace(
        f"https://cdn.jsdelivr.net/npm/@pyscript/core@{version}/dist", "stock/pyscript"
    )
    config = json.dumps({"interpreter": server.url + "stock/pyodide/pyodide.mjs"})
    server.site["index.html"] = local.replace('type="py"', f"type=py config='{config}'").encode()
    page = visitor().page
    page.goto(server.url)
    expect(page.locator("#message")).to_have_text("Light every lantern.", timeout=60_000)
    for number in (0, 4, 8):
        page.locator("#board button").nth(number).click()
    expect(page.locator("#message")).to_have_text("All lit in 3 moves!")

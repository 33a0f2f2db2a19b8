"""Small games as authors write them, to be built together."""

import io
import shutil
import wave
from importlib.metadata import version
from importlib.resources import files as package_files

from quadrille.site.common.paths import BUNDLED
from tests.support.replays import IMPORTS, generate_program

GENERATED = 2
STOCK = BUNDLED / "tests/fixtures/stock"
PLAIN = BUNDLED / "tests/fixtures/programs"
FREE_GAMES = {
    file.name.removesuffix(".py"): "turtle" in file.read_text("utf-8")  # whether it draws
    for file in sorted(package_files("freegames").iterdir(), key=str)
    if file.name.endswith(".py") and not file.name.startswith(("_", "utils"))
}
PAGE = '{% extends "game.html" %}{% block game %}<p id="result"></p>BODY{% endblock %}'
SAY = """import js
def say(*values):
    js.document.getElementById("result").textContent = " ".join(map(str, values))
"""
LOOP = """import asyncio
first = await asyncio.sleep(0.01, "awaited")
second = asyncio.run(asyncio.sleep(0.01, "ran"))
async def main():
    for ticks in range(10**9):
        say(first, second, min(ticks, 3))
        await asyncio.sleep(0)
if __name__ == "__main__":
    asyncio.run(main())
"""
NESTED_RUN = """import asyncio
async def loop():
    while True:
        say("looping")
        await asyncio.sleep(0.01)
def main():
    asyncio.run(loop())
main()
"""


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def add_game(project, slug, main="", body="", files=None):
    """`main` comes after the three lines of SAY."""
    own = {"index.html": PAGE.replace("BODY", body), "main.py": SAY + main}
    write(project.root / "games" / slug, own | (files or {}))


def add_stock(project):
    shutil.copytree(STOCK, project.root / "games", dirs_exist_ok=True)


def add_plain_programs(project):
    """Those in fixtures, our two examples, and one that runs whichever free game it is told."""
    games = project.root / "games"
    shutil.copytree(PLAIN, games, dirs_exist_ok=True)
    for example in BUNDLED.glob("examples/*.py"):
        write(games / example.stem, {"main.py": example.read_bytes()})
    choices = [f"if name == {name!r}: import freegames.{name}" for name in FREE_GAMES]
    main = "\n".join(["import random", "random.seed(1)", "name = input()", *choices])
    write(
        games / "free", {"main.py": main, "requirements.txt": f"freegames=={version('freegames')}"}
    )
    work = f"{IMPORTS}def work(seconds): sum(range(int(seconds * 10**6)))\n"
    generated = [generate_program(seed) for seed in range(GENERATED)]
    write(games / "generated", {"main.py": f"{work}exec({generated}[int(input())])"})
    write(project.root, {"quadrille.toml": 'name = "Plain"\nid = "plain-programs"'})


def wav(seconds=0.5):
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(int(16_000 * seconds)))
    return file.getvalue()

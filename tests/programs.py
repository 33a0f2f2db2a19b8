"""Small games as authors write them, to be built together."""

import shutil

from quadrille.site.common.paths import BUNDLED

STOCK = BUNDLED / "tests/fixtures/stock"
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

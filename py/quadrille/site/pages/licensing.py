"""The licences of everything that the site ships."""

import json
from collections.abc import Iterable
from pathlib import Path

from quadrille.site.inputs.text import read_text
from quadrille.site.packing.packages import Wheel
from quadrille.site.project import BUNDLED

# In the lock file, but no part of them reaches the site.
NOT_SHIPPED = ("axe-core", "esbuild", "ws", "@types/emscripten")
# Pyodide's npm package carries no licence text, neither its own nor those of what it embeds.
OWN_TEXTS = Path(__file__).with_name("licences")
OWN_COPIES = {
    "Pyodide, unmodified (source: https://github.com/pyodide/pyodide)": "pyodide.txt",
    "CPython, inside Pyodide; its library is trimmed and compiled to bytecode": "python.txt",
    "Software that CPython incorporates": "python-incorporated.txt",
    "Zstandard and bzip2, inside Pyodide": "compression.txt",
    "Emscripten and musl, inside Pyodide": "emscripten.txt",
}


def licences(node_modules: Path, wheels: Iterable[Wheel]) -> bytes:
    texts = {"Quadrille": read_text(BUNDLED / "LICENSE")}
    texts |= {title: read_text(OWN_TEXTS / name) for title, name in OWN_COPIES.items()}
    locked = json.loads(read_text(BUNDLED / "package-lock.json"))["packages"]
    for place, facts in sorted(locked.items()):
        name = place.rpartition("node_modules/")[2]
        if name in ("", "pyodide", *NOT_SHIPPED) or facts.get("dev") or facts.get("optional"):
            continue
        files = sorted((node_modules.parent / place).glob("LICENSE*"))
        declared = f"Licence declared by the package: {facts.get('license')}\n"
        texts[f"{name} {facts['version']}"] = read_text(files[0]) if files else declared
    texts |= {f"{wheel.name} {wheel.version}": wheel.licence() for wheel in wheels}
    rule = "=" * 80
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text}" for title, text in texts.items()).encode()

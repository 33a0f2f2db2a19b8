"""Lays a game's files out for `open`. Only a game that reads or writes some is given this."""

import json
import sys
from pathlib import Path

import js

# Files that are fetched only if they are opened, by their place here.
remote: dict[Path, str] = {}


def lay_out(files: dict[str, memoryview], home: str) -> None:
    plan = json.loads(bytes(files["data.json"]))
    contents = {name[5:]: bytes(data) for name, data in files.items() if name.startswith("data/")}
    folder = Path(home, plan["folder"])
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in {
        **{f"{plan['folder']}/{n}": b"" for n in plan["remote"]},
        **contents,
    }.items():
        Path(home, name).parent.mkdir(parents=True, exist_ok=True)
        Path(home, name).write_bytes(data)
    for entry in folder.iterdir():  # so that plain names work too
        if entry.suffix != ".py" and not Path(home, entry.name).exists():
            Path(home, entry.name).symlink_to(entry)
    remote.update({folder / name: name for name in plan["remote"]})
    if remote:
        sys.addaudithook(fetch_on_open)
    if "saves" in plan:
        from quadrille.programs.files.any_game import keep_files

        keep_files(plan["saves"], plan["phrases"], set(remote))


def fetch_on_open(event: str, details: tuple[object, ...]) -> None:
    if event != "open" or not isinstance(details[0], str | Path):
        return
    if name := remote.pop(path := Path(details[0]).resolve(), None):
        request = js.XMLHttpRequest.new()
        request.open("GET", "/".join(map(js.encodeURIComponent, name.split("/"))), False)
        request.overrideMimeType("text/plain; charset=x-user-defined")  # one character a byte
        try:
            request.send()
        finally:
            if request.status != 200:
                remote[path] = name
                raise OSError(f"{name} could not be downloaded")
        path.write_bytes(bytes(ord(letter) & 255 for letter in request.responseText))

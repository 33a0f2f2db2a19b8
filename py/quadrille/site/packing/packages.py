"""Third-party packages: resolved by pip for Pyodide, locked, cached, and read."""

import hashlib
import io
import json
import re
import sys
import tempfile
from collections.abc import Collection, Iterable
from email import message_from_bytes
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from quadrille.site.common.errors import BuildError
from quadrille.site.common.text import read_text
from quadrille.site.inputs.project import Project
from quadrille.site.inputs.pyscript_toml import Configuration
from quadrille.site.packing.runtime import Runtime
from quadrille.site.toolchain.locks import move
from quadrille.site.toolchain.virtualenv import run

LOCK = "packages.lock"
Lock = dict[str, dict[str, str]]  # for each list of packages, its files and their hashes


class Wheel:
    def __init__(self, file: str, data: bytes) -> None:
        self.file, self.data = file, data
        try:
            self._zip = ZipFile(io.BytesIO(data))
            info = next(n for n in self._zip.namelist() if n.endswith(".dist-info/METADATA"))
        except (BadZipFile, StopIteration):
            raise BuildError(f"{file} is not a wheel.") from None
        self._facts = message_from_bytes(self._zip.read(info))
        self.name, self.version = canonicalize_name(self._facts["Name"]), self._facts["Version"]
        self.modules = {n.split("/")[0].split(".")[0] for n in self._zip.namelist()}

    @property
    def is_plain(self) -> bool:
        """Whether unzipping it is all the installing that it needs."""
        return not any(re.search(r"\.(so|pth)$|^[^/]*\.data/", n) for n in self._zip.namelist())

    def files(self) -> dict[str, bytes]:
        return {name: self._zip.read(name) for name in self._zip.namelist() if name[-1] != "/"}

    def all_needs(self) -> list[Requirement]:
        return list(map(Requirement, self._facts.get_all("Requires-Dist", [])))

    def needs(self, extras: Collection[str], markers: dict[str, str]) -> list[Requirement]:
        return [
            one
            for one in self.all_needs()
            if not one.marker
            or any(one.marker.evaluate(markers | {"extra": extra}) for extra in ("", *extras))
        ]

    def licence(self) -> str:
        words = ("licen", "copying", "notice")
        names = [n for n in sorted(self._zip.namelist()) if ".dist-info/" in n and n[-1] != "/"]
        texts = [self._zip.read(n) for n in names if any(w in n.lower() for w in words)]
        declared = self._facts["License-Expression"] or self._facts["License"]
        return b"\n".join(texts).decode(errors="replace") or f"Licence declared: {declared}\n"


class Packages:
    """Each list of packages is resolved once. After that, the lock file decides."""

    def __init__(self, project: Project, runtime: Runtime) -> None:
        pyodide, self._library = runtime.lock["info"], runtime.library
        self._python = pyodide["python"]
        self._platform = f"pyemscripten_{pyodide['abi_version']}_wasm32"
        self._markers = {
            "sys_platform": "emscripten",
            "platform_system": "Emscripten",
            "platform_machine": "wasm32",
            "os_name": "posix",
            "python_version": self._python.rpartition(".")[0],
            "python_full_version": self._python,
        }
        self._file, self._cache = project.lock_folder / LOCK, project.cache / "wheels"
        self._locked = self._read_lock()  # and what has been chosen since

    def resolve(self, config: Configuration) -> tuple[list[Wheel], Lock]:
        """Its list holds requirements, and wheel files relative to its home."""
        # Older Pyodides had parts of the standard library as packages.
        wanted = [name for name in config.packages if not self._library.has(name)]
        home, label = config.home, config.label
        local = [Wheel(Path(n).name, (home / n).read_bytes()) for n in wanted if n.endswith(".whl")]
        try:
            named = [Requirement(name) for name in wanted if not name.endswith(".whl")]
        except InvalidRequirement as error:
            raise BuildError(f'{label}: under "packages": {error}') from None
        named += [one for wheel in local for one in wheel.needs((), self._markers)]
        named = [one for one in named if canonicalize_name(one.name) not in {w.name for w in local}]
        if not named:
            return local, {}
        key = ", ".join(sorted(map(str, named)))
        if key in self._locked:
            wheels = [self._fetch(*entry) for entry in self._locked[key].items()]
        else:
            wheels = self._choose(named, label)
        self._locked[key] = {wheel.file: _digest(wheel.data) for wheel in wheels}
        return local + wheels, {key: self._locked[key]}

    def write_lock(self, used: list[Lock], *, prune: bool) -> None:
        entries = [
            entry
            for lock in ([] if prune else [self._read_lock()]) + used
            for entry in lock.items()
        ]
        lists = dict(sorted(dict(entries).items()))
        text = json.dumps({"platform": self._platform, "packages": lists}, indent=2) + "\n"
        if lists != self._read_lock():
            self._file.write_text(text, encoding="utf-8", newline="\n")

    def _read_lock(self) -> Lock:
        if not self._file.exists():
            return {}
        try:
            lock = json.loads(read_text(self._file))
            lists = {key: dict(files) for key, files in lock["packages"].items()}
            return lists if lock["platform"] == self._platform else {}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise BuildError(f"{LOCK} is damaged. Delete it to choose versions anew.") from None

    def _choose(self, named: list[Requirement], label: str) -> list[Wheel]:
        """pip reads markers as they hold on this machine, so its answer is checked for Pyodide."""
        failure = (
            f"{label}: no usable wheel was found for {', '.join(map(str, named))}. A package and "
            f"all that it needs must be pure Python or built for {self._platform}, and the first "
            "build needs the network. pip said:"
        )
        offered = self._download([_plain(one) for one in named], failure)
        chosen: dict[str, Wheel] = {}
        waiting = [one for one in named if not one.marker or one.marker.evaluate(self._markers)]
        for one in waiting:
            name = canonicalize_name(one.name)
            if name not in offered:
                offered = self._download([_plain(one)], failure) | offered
            chosen[name] = offered[name]
            waiting += [
                n for n in chosen[name].needs(one.extras, self._markers) if n not in waiting
            ]
        return sorted(chosen.values(), key=lambda wheel: wheel.file)

    def _fetch(self, file: str, digest: str) -> Wheel:
        path = self._cache / Path(file).name
        if not path.exists() or _digest(path.read_bytes()) != digest:
            pinned = "==".join(path.name.split("-")[:2])
            self._download(["--no-deps", "--", pinned], f"Could not fetch {file}, as {LOCK} asks.")
            if not path.exists() or _digest(path.read_bytes()) != digest:
                raise BuildError(f"{file} is not the file that {LOCK} records.")
        return Wheel(path.name, path.read_bytes())

    def _download(self, arguments: list[str], failure: str) -> dict[str, Wheel]:
        print("Fetching packages with pip …", flush=True)
        self._cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self._cache) as scratch:
            target = ["--python-version", self._python, "--platform", self._platform]
            pip = [
                sys.executable,
                "-m",
                "pip",
                "download",
                "--quiet",
                "--disable-pip-version-check",
            ]
            run([*pip, "--only-binary=:all:", *target, "--dest", scratch, *arguments], failure)
            files = [move(file, self._cache / file.name) for file in Path(scratch).iterdir()]
        wheels = (Wheel(file.name, file.read_bytes()) for file in files)
        return {wheel.name: wheel for wheel in wheels}


def with_needs(used: Iterable[Wheel], among: list[Wheel]) -> list[Wheel]:
    found = list(used)
    for wheel in found:
        # Whatever an extra needs is among these only if that extra was asked for.
        names = {canonicalize_name(one.name) for one in wheel.all_needs()}
        found += [other for other in among if other.name in names and other not in found]
    return found


def _plain(requirement: Requirement) -> str:
    return str(requirement).partition(";")[0]


def _digest(data: bytes) -> str:
    return "sha256:" + hashlib.sha256(data).hexdigest()

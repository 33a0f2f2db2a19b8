"""Pyodide's own distribution of packages, which is where stock PyScript looks first."""

import json
import os
import ssl
from functools import cache
from http.client import HTTPException
from pathlib import Path
from urllib.parse import quote
from urllib.request import urlopen

import truststore
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from quadrille.site.common.errors import BuildError
from quadrille.site.common.files import sha256
from quadrille.site.packages.wheels import DistributionPackage, Wheel
from quadrille.site.toolchain.disk import cached_path

SETTING = "QUADRILLE_PYODIDE_PACKAGES"
DEFAULT_URL = "https://cdn.jsdelivr.net/pyodide/v{}/full/"  # `cdnUrl` in Pyodide's loader
TIMEOUT = 20  # seconds


class UnreachableError(BuildError):
    pass


def read_listing(pyodide: Path) -> dict[str, DistributionPackage]:
    packages = json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]
    return {
        name: DistributionPackage(
            name,
            facts["version"],
            facts["file_name"],
            facts["sha256"],
            list(map(canonicalize_name, facts["depends"])),
            facts["install_dir"],
        )
        for name, facts in packages.items()
    }


@cache
def packages_by_module(pyodide: Path) -> dict[str, DistributionPackage]:
    """By each top-level name that it can be imported by."""
    packages = json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]
    listing = read_listing(pyodide)
    return {module: listing[name] for name, one in packages.items() for module in one["imports"]}


class Distribution:
    def __init__(self, pyodide: Path, cache: Path) -> None:
        """`pyodide` is its npm package, which lists the files and their hashes."""
        version = json.loads((pyodide / "package.json").read_bytes())["version"]
        self.listing = read_listing(pyodide)
        self._location, self._cache = os.environ.get(SETTING) or DEFAULT_URL.format(version), cache

    def has(self, wanted: Requirement) -> bool:
        listed = self.listing.get(canonicalize_name(wanted.name))
        return listed is not None and wanted.specifier.contains(listed.version, prereleases=True)

    def with_dependencies(self, names: list[str]) -> list[DistributionPackage]:
        found = [self.listing[name] for name in dict.fromkeys(names)]
        for one in found:
            found += [self.listing[name] for name in one.depends if self.listing[name] not in found]
        return found

    def wheel(self, listed: DistributionPackage) -> Wheel:
        def fetch(file: Path) -> None:
            if sha256(data := self._read(listed.file)) != listed.sha256:
                raise BuildError(
                    f"{listed.file} from {self._location} is not the file that Pyodide lists: "
                    "its hash differs."
                )
            file.write_bytes(data)

        file = cached_path(self._cache / f"distribution-{listed.sha256}.zip", fetch)
        return Wheel(listed.file, file.read_bytes(), listed)

    def _read(self, name: str) -> bytes:
        print(f"Fetching {name} from Pyodide's distribution …", flush=True)
        try:
            if "://" not in self._location:
                return Path(self._location, name).read_bytes()
            url = f"{self._location.rstrip('/')}/{quote(name)}"
            # Python's own store of certificates is empty in python.org's build for macOS.
            context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            with urlopen(url, timeout=TIMEOUT, context=context) as answer:
                return bytes(answer.read())
        except (OSError, HTTPException) as error:
            raise UnreachableError(
                f"Pyodide's distribution could not be reached at {self._location} for {name} "
                f"({error}). {SETTING} can name a mirror or a folder."
            ) from None

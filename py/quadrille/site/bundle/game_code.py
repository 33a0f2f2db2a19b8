"""The Python that a game's page needs, and what is known of it."""

from dataclasses import dataclass, field
from pathlib import Path

from quadrille.site.runtime.syntax import Scan, as_word


@dataclass
class GameCode:
    sources: dict[str, str] = field(default_factory=dict)  # by path in the archive
    authored: dict[str, Scan] = field(default_factory=dict)  # all but the kit's, by path
    outside: set[str] = field(default_factory=set)  # the other modules that are imported
    library: set[str] = field(default_factory=set)  # standard modules beyond the boot set
    shared: dict[str, Path] = field(default_factory=dict)  # packages used from the site's py/
    files: set[Path] = field(default_factory=set)  # where the imported modules were read
    listable: dict[str, Path] = field(default_factory=dict)  # modules to lay out as files too
    mistakes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    imports_unknown: bool = False  # by a name that is computed

    def uses(self, *names: str) -> bool:
        """Whether the author's code reaches any of these, or anything inside one."""
        inside = tuple(f"{name}." for name in names)
        return any(
            f"{use}.".startswith(inside) for one in self.authored.values() for use in one.uses
        )

    def says(self, text: str) -> bool:
        return any(as_word(text) in found.words for found in self.authored.values())

    def imports(self, top: str) -> bool:
        return any(name.partition(".")[0] == top for name in self.outside)

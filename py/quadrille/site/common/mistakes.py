"""Going on after an author's mistake, so that one build can report them all."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from quadrille.site.common.errors import BuildError

A = TypeVar("A")
B = TypeVar("B")


class Mistakes(dict[Path, str]):
    """By page: a game's first goes by its folder, and a further one by its file."""

    def each(self, step: Callable[[A], B], pages: Mapping[Path, A]) -> dict[Path, B]:
        """What `step` gives for each page that it does not refuse."""
        results = {}
        for path, page in pages.items():
            try:
                results[path] = step(page)
            except (BuildError, OSError) as error:
                self.note(path, [str(error)])
        return results

    def note(self, path: Path, messages: Iterable[str]) -> None:
        if text := "\n".join(dict.fromkeys(filter(None, [self.get(path), *messages]))):
            self[path] = text

    def of(self, paths: Iterable[Path]) -> str:
        return "\n".join(dict.fromkeys(self[path] for path in paths if path in self))

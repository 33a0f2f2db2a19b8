"""The pictures and sounds that a template game loads before it starts."""

import ast
from collections.abc import Iterator

from pathspec import GitIgnoreSpec

from quadrille.site.bundle.imports import ImportGraph
from quadrille.site.bundle.media import PICTURES, SOUNDS
from quadrille.site.common.files import Files
from quadrille.site.config.tables import suggestion
from quadrille.site.runtime.syntax import nodes_of

MODULE = "quadrille/browser/media.py"
LARGEST_BY_DEFAULT = 1_000_000  # music would hold up the start, and fill memory once decoded


def media_to_preload(patterns: list[str] | None, graph: ImportGraph, assets: Files) -> list[str]:
    media = [name for name in assets if name.lower().endswith(PICTURES + SOUNDS)]
    if patterns is not None:
        return list(filter(GitIgnoreSpec.from_lines(patterns).match_file, media))
    if MODULE in graph.modules:
        return [name for name in media if len(assets[name]) <= LARGEST_BY_DEFAULT]
    return []


def media_warnings(graph: ImportGraph, assets: Files, preloaded: list[str]) -> Iterator[str]:
    """For the names that the code spells out, and that would fail in the page."""
    if MODULE not in graph.modules:
        return
    for source, _ in graph.authored:
        for name in _media_named_in(source.text):
            if name not in assets:
                hint = suggestion(name, assets, "files")
                yield f'{source.label}: there is no file "{name}". {hint}'
            elif name not in preloaded:
                cure = "List it under `preload` in game.toml."
                yield f'{source.label}: "{name}" is not preloaded. {cure}'


def _media_named_in(source: str) -> Iterator[str]:
    for node in nodes_of(source):
        match node:
            case ast.Call(
                ast.Name("picture" | "Sound") | ast.Attribute(attr="picture" | "Sound"),
                [ast.Constant(str(name)), *_],
            ):
                yield name

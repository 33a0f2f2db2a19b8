"""Warnings about the pictures and sounds that a game names."""

from quadrille.site.bundle.imports import ImportGraph, Module, Source
from quadrille.site.games.template_media import MODULE, media_warnings
from quadrille.site.runtime.syntax import scan

MAIN = """
# picture("old.png") is no longer drawn
media.picture("hero.png"), picture("hreo.png"), Sound("song.ogg"), picture(f"{name}.png")
"""


def test_only_calls_that_would_fail_are_named():
    main = Module(Source("main.py", MAIN, "main.py"), scan(MAIN, "", True))
    kit = Module(Source(MODULE, "", MODULE, is_authored=False), scan("", "", False))
    graph = ImportGraph({"main.py": main, MODULE: kit}, [])
    missing, late = media_warnings(graph, {"hero.png": b"", "song.ogg": b""}, ["hero.png"])
    assert late.startswith('main.py: "song.ogg" is not preloaded')
    assert missing.startswith('main.py: there is no file "hreo.png"')
    assert "hero.png" in missing

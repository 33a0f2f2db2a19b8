"""Warnings about the pictures and sounds that a game names."""

from quadrille.site.bundle.game_code import GameCode
from quadrille.site.bundle.media import MODULE, unready_media
from quadrille.site.runtime.syntax import scan

MAIN = """
# picture("old.png") is no longer drawn
media.picture("hero.png"), picture("hreo.png"), Sound("song.ogg"), picture(f"{name}.png")
"""


def test_only_calls_that_would_fail_are_named():
    code = GameCode({MODULE: ""}, {"main.py": scan(MAIN, "", True)})
    late, missing = unready_media(code, {"hero.png": b"", "song.ogg": b""}, ["hero.png"])
    assert late.startswith('main.py: "song.ogg" is not preloaded')
    assert missing.startswith('main.py: there is no file "hreo.png"')
    assert "hero.png" in missing

"""The setting that silences a game, and its button."""

from collections.abc import Callable

from quadrille.browser._audio_output import audio_output
from quadrille.browser._ffi import js
from quadrille.browser.page import by_id, listen, on_click
from quadrille.browser.storage import LocalStorage, key_prefix
from quadrille.saves import Slot

__all__ = ["Mute"]

SLOT = "shell-mute"


class Mute:
    """Makes the button whose id is `name` mute every `Synth` and `Sound`, even one that is playing.

    `{% include "mute.html" %}` is such a button. The choice lasts across visits and tabs. A game
    that stores it with settings of its own passes it as `muted`, and hears of it by `on_change`.
    """

    def __init__(
        self,
        name: str = "mute",
        *,
        muted: bool = False,
        on_change: Callable[[bool], object] | None = None,
    ) -> None:
        self._button = by_id(name)
        self._on_change = on_change or self._store
        self.set_muted(muted)
        on_click(name, self._switch)
        if not on_change:
            key = key_prefix() + SLOT
            self._slot = Slot(
                LocalStorage(), key, 1, lambda save: save.flag("muted"), lambda _: None
            )
            self._follow_storage()
            listen(js.window, "storage", lambda _: self._follow_storage())

    @property
    def muted(self) -> bool:
        """For sound that the game plays by other means."""
        return audio_output().is_muted

    def _switch(self) -> None:
        self.set_muted(not self.muted)
        self._on_change(self.muted)

    def set_muted(self, muted: bool) -> None:
        """For a game with settings of its own, when it has loaded them again."""
        audio_output().mute(muted)
        self._button.setAttribute("aria-pressed", str(muted).lower())

    def _follow_storage(self) -> None:
        if (muted := self._slot.load()) is not None:
            self.set_muted(muted)

    def _store(self, muted: bool) -> None:
        self._slot.load()  # or it would refuse to write over another tab's choice
        self._slot.save({"muted": muted})

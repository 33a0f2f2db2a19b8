"""The browser's local storage, with its failures turned into StorageError."""

from collections.abc import Callable
from typing import Any, TypeVar

from quadrille.browser._ffi import JsException, js
from quadrille.saves.keys import prefix_of
from quadrille.saves.store import StorageError

__all__: list[str] = []

T = TypeVar("T")


def key_prefix() -> str:
    """Many sites share one origin, so keys start with the game's folder.

    An export, whose address changes with each upload, names a lasting one.
    """
    folder = js.location.pathname.removesuffix("index.html")
    return prefix_of(getattr(js.document.documentElement.dataset, "saves", folder))


class LocalStorage:
    _area: Any = None  # cached, as fetching it costs more than reading a short save

    def get(self, key: str) -> str | None:
        text = self._use(lambda area: area.getItem(key))
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        self._use(lambda area: area.setItem(key, text))

    def remove(self, key: str) -> None:
        self._use(lambda area: area.removeItem(key))

    def keys(self) -> list[str]:
        return self._use(lambda area: list(js.Object.keys(area)))

    def _use(self, action: Callable[[Any], T]) -> T:
        try:
            # Where storage is denied, merely reading `localStorage` throws, or gives null.
            if self._area is None:
                self._area = js.localStorage
            return action(self._area)
        except (JsException, AttributeError) as error:
            raise StorageError from error

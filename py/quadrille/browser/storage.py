"""The browser's local storage, with its failures turned into StorageError."""

from quadrille.browser._ffi import JsException, js
from quadrille.saves import StorageError

__all__: list[str] = []


class LocalStorage:
    def get(self, key: str) -> str | None:
        text = self._call("getItem", key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        self._call("setItem", key, text)

    def remove(self, key: str) -> None:
        self._call("removeItem", key)

    def keys(self) -> list[str]:
        try:
            return list(js.Object.keys(js.localStorage))
        except (JsException, AttributeError) as error:
            raise StorageError from error

    def _call(self, method: str, *arguments: str) -> object:
        try:
            # Where storage is denied, merely reading `localStorage` throws, or gives null.
            return getattr(js.localStorage, method)(*arguments)
        except (JsException, AttributeError) as error:
            raise StorageError from error

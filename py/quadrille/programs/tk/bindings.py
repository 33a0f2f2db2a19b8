"""Which handlers a key or a pointer reaches."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from quadrille.programs.tk.values import pattern_of
from quadrille.programs.tk.window import Widget

Handler = Callable[[SimpleNamespace], object]
Bindings = dict[tuple[str, str], list[Handler]]


class BoundWidget(Widget):
    def __init__(self, master: Widget) -> None:
        super().__init__(master)
        self.item_bindings: dict[int, Bindings] = {}
        self._bindings: Bindings = {}
        self._has_focus = False

    @property
    def is_bound(self) -> bool:
        return any((self._bindings, *self.item_bindings.values()))

    def focus_force(self) -> None:
        self._has_focus = True

    def bind(self, sequence: str, func: Handler, add: object = None) -> None:
        _bind(self._bindings, sequence, func, add)

    def unbind(self, sequence: str, _name: object = None) -> None:
        self._bindings.pop(pattern_of(sequence), None)

    def tag_bind(self, item: int, sequence: str, func: Handler, add: object = None) -> None:
        _bind(self.item_bindings.setdefault(item, {}), sequence, func, add)

    def tag_unbind(self, item: int, sequence: str) -> None:
        self.item_bindings.get(item, {}).pop(pattern_of(sequence), None)

    def controls(self) -> tuple[list[str], list[int], bool]:
        """The keys ("" is any), the items that take a press, and whether motion is heard."""
        patterns = [one for some in (self._bindings, *self.item_bindings.values()) for one in some]
        keys = [key for kind, key in self._bindings if kind.startswith("Key") and self._has_focus]
        items = [item for item, bindings in self.item_bindings.items() if bindings]
        return list(dict.fromkeys(keys)), items, any(kind == "Motion" for kind, _ in patterns)

    def dispatch(self, event: dict[str, Any]) -> None:
        """As in Tk, an item hears first, and of each one's patterns only the closest."""
        kind, detail = event["type"], event["detail"]
        told = SimpleNamespace(
            x=event.get("x", 0),
            y=event.get("y", 0),
            char=event.get("char", ""),
            keysym=detail,
            num=int(detail) if kind.startswith("Button") else 0,
            widget=self,
        )
        for bindings in (self.item_bindings.get(event.get("item", 0), {}), self._bindings):
            for handler in bindings.get((kind, detail)) or bindings.get((kind, "")) or ():
                self.tk.call_back(handler, told)


def _bind(bindings: Bindings, sequence: str, handler: Handler, add: object) -> None:
    pattern = pattern_of(sequence)
    bindings[pattern] = [*(bindings.get(pattern, ()) if add else ()), handler]

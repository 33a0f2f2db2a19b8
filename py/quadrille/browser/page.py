"""Elements, listeners, and the moment a game becomes playable."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

__all__ = [
    "Element",
    "Event",
    "by_id",
    "call_unawaited",
    "closest",
    "listen",
    "on_click",
    "prefers_stillness",
    "ready",
    "set_text",
]

Element = Any
Event = Any

_reduced_motion = js.matchMedia("(prefers-reduced-motion: reduce)")


def by_id(name: str) -> Element:
    element = js.document.getElementById(name)
    if not element:  # JavaScript's null arrives as jsnull, not None
        raise LookupError(f'the page has no element with id="{name}"')
    return element


def set_text(name: str, text: object) -> None:
    """Write plain text into an element. Unchanged text costs no layout."""
    element = by_id(name)
    if element.textContent != str(text):
        element.textContent = str(text)


def listen(target: Element, kind: str, handler: Callable[[Event], object]) -> None:
    """Listen for the life of the page.

    Each call keeps a proxy for good, so call it at start-up, on a parent that stays, and find
    the child with `closest`.
    """

    def handle(event: Event) -> None:
        handler(event)  # a result that crossed into JavaScript would need a proxy too

    target.addEventListener(kind, create_proxy(handle), to_js({"passive": False}))


def on_click(name: str, action: Callable[[], object]) -> None:
    listen(by_id(name), "click", lambda _: action())


def closest(event: Event, selector: str) -> Element | None:
    """The element matching `selector` that the event happened in, if any."""
    return event.target.closest(selector) or None


def call_unawaited(target: Element, method: str, *arguments: object) -> None:
    """Call a JavaScript method that returns a promise nobody needs.

    A promise that reaches Python makes it import asyncio, which takes a tenth of a second.
    """
    js.queueMicrotask(getattr(target, method).bind(target, *map(to_js, arguments)))


def prefers_stillness() -> bool:
    return bool(_reduced_motion.matches)


def ready() -> None:
    """Hand the page to the player. Call it last, once input works."""
    main = js.document.querySelector("main")
    main.inert = False
    main.setAttribute("aria-busy", "false")
    js.performance.mark("game-ready")
    js.dispatchEvent(js.Event.new("game-ready"))

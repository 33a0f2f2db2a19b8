"""Elements, listeners, and the moment a game becomes playable."""

from collections.abc import Callable
from functools import cache
from types import CoroutineType
from typing import TYPE_CHECKING, Any

from quadrille.browser._ffi import create_proxy, js, to_js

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

if TYPE_CHECKING:
    from js import Element, Event, EventTarget
else:  # the stubs' types cost nothing at run time
    Element = Any
    """An element of the page. For a member that its type lacks, annotate it as `Any`."""
    Event = Any
    """What a listener is handed. What happens in a game is that game's own `GameEvent`."""


def by_id(name: str) -> Element:
    """The element with this id. Raises LookupError if there is none."""
    element = js.document.getElementById(name)
    if not element:  # JavaScript's null arrives as jsnull, not None
        raise LookupError(f'the page has no element with id="{name}"')
    return element


def main_element() -> Element:
    return js.document.querySelectorAll("main")[0]


def set_text(name: str, text: object) -> None:
    """Write plain text into an element. Unchanged text costs no layout."""
    element = by_id(name)
    if element.textContent != str(text):
        element.textContent = str(text)


def listen(target: "EventTarget", kind: str, handler: Callable[[Event], object]) -> None:
    """Listen for the life of the page. `handler` may be an `async def`.

    Each call keeps a proxy for good, so call it at start-up, on a parent that stays, and find
    the child with `closest`.
    """
    add_listener(target, kind, handler, capture=False)


def add_listener(
    target: "EventTarget", kind: str, handler: Callable[[Event], object], *, capture: bool
) -> None:
    def handle(event: Event) -> None:
        run_handler(handler, event)  # a result that crossed into JavaScript would need a proxy too

    target.addEventListener(kind, create_proxy(handle), _listener_options(capture))


@cache  # converting them takes longer than adding the listener
def _listener_options(capture: bool) -> Any:
    return to_js({"passive": False, "capture": capture})


def run_handler(handler: Callable[..., object], *arguments: object) -> None:
    """An `async def` runs at once up to its first wait, in time to cancel the event."""
    if isinstance(outcome := handler(*arguments), CoroutineType):
        __import__("_quadrille_tasks").start_now(outcome)


def on_click(name: str, action: Callable[[], object]) -> None:
    """Call `action` when the element with this id is clicked, tapped or pressed by key."""
    listen(by_id(name), "click", lambda _: action())


def closest(event: Event, selector: str) -> Element | None:
    """The element matching `selector` that the event happened in, if any."""
    return event.target.closest(selector) or None


def call_unawaited(target: object, method: str, *arguments: object) -> None:
    """Call a JavaScript method that returns a promise nobody needs.

    A promise that reaches Python makes it import asyncio, which takes a tenth of a second.
    """
    js.queueMicrotask(getattr(target, method).bind(target, *map(to_js, arguments)))


@cache
def _media(query: str) -> Any:
    return js.matchMedia(query)


def matches_media(query: str) -> bool:
    return bool(_media(query).matches)


def prefers_stillness() -> bool:
    """Whether the player has asked the system for reduced motion."""
    return matches_media("(prefers-reduced-motion: reduce)")


def ready() -> None:
    """Hand the page to the player. Call it last, once input works."""
    __import__("_quadrille_loader").ready()

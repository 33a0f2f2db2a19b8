"""Keeping a message on the screen when its place in the page has been scrolled away."""

from quadrille.browser._ffi import js
from quadrille.browser.page import Element

PLAY_ELEMENTS = (
    "main :is(button, a, dl, progress, [role=group], [role=application]):not(#notices *)"
)


def move_into_view(message: Element) -> None:
    """It goes to the nearest height at which it hides least."""
    message.style.translate = ""
    box, screen = message.getBoundingClientRect(), js.window.innerHeight
    lowest = max(0, screen - box.height)
    if 0 <= box.top <= lowest or message.closest("dialog"):
        return
    boxes = (
        element.getBoundingClientRect() for element in js.document.querySelectorAll(PLAY_ELEMENTS)
    )
    spans = [(b.top, b.bottom) for b in boxes if b.left < box.right and b.right > box.left]
    edges = [0, lowest, *(y for top, bottom in spans for y in (top - box.height, bottom))]

    def cost(y: float) -> tuple[float, float]:
        hidden = sum(max(0, min(y + box.height, bottom) - max(y, top)) for top, bottom in spans)
        return round(hidden), abs(y - box.top)

    best = min((y for y in edges if 0 <= y <= lowest), key=cost)
    message.style.translate = f"0 {best - box.top}px"

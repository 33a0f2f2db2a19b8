"""`textinput` and `numinput`. They ask in the log, as `input` does, and can be cancelled."""

from math import inf

from quadrille.programs.page import page
from quadrille.programs.tk.window import Widget


def askstring(
    title: str, prompt: str, *, parent: Widget, initialvalue: object = None
) -> str | None:
    parent.tk.draw()
    if title and title != prompt:
        page().write("output", f"{title}\n")
    page().write("output", f"{prompt} ")
    answer = page().ask(default="" if initialvalue is None else str(initialvalue))
    page().write("answer", f"{answer or ''}\n")
    return answer


def askfloat(
    title: str,
    prompt: str,
    *,
    parent: Widget,
    initialvalue: float | None = None,
    minvalue: float | None = None,
    maxvalue: float | None = None,
) -> float | None:
    low, high = -inf if minvalue is None else minvalue, inf if maxvalue is None else maxvalue
    while (
        answer := askstring(title, prompt, parent=parent, initialvalue=initialvalue)
    ) is not None:
        try:
            number = float(answer.replace(",", "."))
        except ValueError:
            page().note("not_a_number")
            continue
        if low <= number <= high:
            return number
        if number < low:
            page().note("too_small", str(low))
        else:
            page().note("too_large", str(high))
    return None

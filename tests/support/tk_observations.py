"""What a program can see of Tk. Run by any Python, it prints that for ours and the real one."""

import json
import re
from functools import partial

from tests.support.simulated_tk import OWN_TURTLE, simulated_turtle

FONTS = [20, None, (20,), "Arial 20 bold", ["Arial", 9], "", (), ("Arial", 9.5), ("A", 9, "Bold")]
# Tk's name for each, the page's, and what is held with it.
KEYS = [
    ("z", "z", ()),
    ("z", "z", ("Control",)),
    ("Up", "ArrowUp", ()),
    ("Up", "ArrowUp", ("Shift",)),
    ("Down", "ArrowDown", ("Shift",)),
    ("Prior", "PageUp", ()),
    ("Return", "Enter", ()),
    ("space", " ", ()),
]


def observe(turtle, press):
    seen = []

    def attempt(action, *values, **options):
        try:
            action(*values, **options)
            seen.append("works")
        except turtle.TK.TclError as error:
            seen.append(str(error))

    screen, pen = turtle.Screen(), turtle.Turtle()
    canvas = screen.getcanvas()
    root = canvas.winfo_toplevel()
    for font in FONTS:
        attempt(pen.write, "A", font=font)
    for key in ("Control-z", "Shift-Up", "eacute", ""):
        attempt(screen.onkey, lambda: None, key)

    box = canvas.create_rectangle(30, 40, 10, 20, fill="red", tags="wall")
    disc = canvas.create_oval((0, 0), (8, 6), tags=("wall", "round"), width=4)
    canvas.move("wall", 5, -5)
    for item in (box, disc):
        seen += [canvas.type(item), canvas.coords(item), canvas.bbox(item)]
    seen += [canvas.itemcget(box, "fill"), canvas.find_withtag("wall") == (box, disc)]
    canvas.delete("round")
    seen += [canvas.coords(disc), canvas.bbox(disc), len(canvas.winfo_pointerxy())]
    root.config(cursor="none", background="red")
    seen += [root["cursor"], root.cget("bg"), screen.bgcolor()]

    def note(name, event):
        seen.append([name, event.keysym, event.char if name == "any" else ""])

    for sequence in ("<Control-z>", "z", "<Shift-Up>", "<Up>", "<Down>"):
        canvas.bind(sequence, partial(note, sequence))
    screen.onkeypress(lambda: seen.append("Page_Up"), "Page_Up")
    root.bind("<Return>", partial(note, "root"))
    canvas.bind_all("<space>", partial(note, "any"))
    screen.listen()
    screen.update()
    for key in KEYS:
        press(*key)
        screen.update()
        screen.update()

    # A handler moves one turtle in the middle of another's animation.
    other = turtle.Turtle()
    screen.ontimer(lambda: other.forward(20), 20)
    pen.speed(1)
    pen.forward(60)
    seen.append(other.xcor())

    screen.ontimer(root.quit, 10)
    screen.mainloop()
    pen.forward(1)  # the window is still there
    screen.bye()
    attempt(canvas.create_line, 0, 0, 1, 1)
    return seen


def on_real_tk():
    import turtle

    def press(keysym, _key, modifiers):
        sequence = "-".join([*modifiers, "KeyPress", keysym])
        turtle.getcanvas().focus_get().event_generate(f"<{sequence}>")

    return observe(turtle, press)


def on_our_tk():
    with simulated_turtle() as (turtle, page):
        owners = {"cv": turtle.getcanvas(), "TK": turtle.TK, "simpledialog": turtle.simpledialog}
        used = re.findall(r"\b(cv|TK|simpledialog)\.(\w+)", OWN_TURTLE.read_text("utf-8"))
        missing = [name for owner, name in used if not hasattr(owners[owner], name)]
        seen = observe(turtle, lambda _, key, modifiers: page.press(key, *modifiers))
    return [*seen, *missing, *map(repr, page.errors)]


if __name__ == "__main__":
    print(json.dumps([on_our_tk(), on_real_tk()]))

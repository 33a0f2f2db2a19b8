"""Snake: steer to the apples, and keep clear of the walls and your own tail.

Play it with `python snake.py`, or in a browser with `quadrille serve snake.py`.

Exercises
1. Make the snake faster with each apple.
2. Let it leave by one wall and come back by the other.
3. Put three rocks on the field.
4. Keep the best score in a file, as treasure.py does.
"""

import random
import turtle

REACH = 8  # squares from the middle to each wall
SQUARE = 24
FIELD = [(x, y) for x in range(-REACH, REACH + 1) for y in range(-REACH, REACH + 1)]

snake = [(-3, 0), (-2, 0), (-1, 0)]  # the head is last
turns: list[tuple[int, int]] = []  # where it is heading, and then the turns still to take
apple = (4, 0)


def steer(across: int, up: int) -> None:
    last = turns[-1] if turns else (1, 0)
    if (across, up) != (-last[0], -last[1]) and (not turns or (across, up) != last):
        turns.append((across, up))


def spot(square: tuple[int, int], size: int, colour: str) -> None:
    pen.goto(square[0] * SQUARE, square[1] * SQUARE)
    pen.dot(size, colour)


def draw(message: str) -> None:
    pen.clear()
    spot(apple, 20, "tomato")
    for number, square in enumerate(snake):
        spot(square, 26, "lime green" if number % 2 else "yellow green")
    spot(snake[-1], 8, "dark green")
    pen.goto(0, (REACH - 1) * SQUARE)
    pen.write(message, align="center", font=("Arial", 16, "bold"))
    screen.update()


def step() -> None:
    global apple
    if turns:
        if len(turns) > 1:
            turns.pop(0)
        head = (snake[-1][0] + turns[0][0], snake[-1][1] + turns[0][1])
        if head not in FIELD or head in snake[1:]:
            draw(f"Game over. Apples: {len(snake) - 3}")
            screen.ontimer(screen.bye, 2500)
            return
        snake.append(head)
        if head == apple:
            apple = random.choice([square for square in FIELD if square not in snake] or [head])
        else:
            snake.pop(0)
    draw(f"Apples: {len(snake) - 3}" if turns else "Press an arrow to start")
    screen.ontimer(step, 140)


screen = turtle.Screen()
screen.setup((2 * REACH + 1) * SQUARE + 12, (2 * REACH + 1) * SQUARE + 12)
screen.bgcolor("#12281c")
screen.tracer(0)
pen = turtle.Turtle(visible=False)
pen.penup()
pen.color("ivory")

screen.onkeypress(lambda: steer(0, 1), "Up")
screen.onkeypress(lambda: steer(0, -1), "Down")
screen.onkeypress(lambda: steer(-1, 0), "Left")
screen.onkeypress(lambda: steer(1, 0), "Right")
screen.listen()
step()
screen.mainloop()

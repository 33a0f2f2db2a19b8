"""Treasure, buried somewhere on the island. Each hole tells you how far off it is.

Play it with `python treasure.py`, or in a browser with `quadrille serve treasure.py`.

Exercises
1. Make the island 9 by 9.
2. Give the player only six holes to dig.
3. Bury a crab too, which pinches whoever digs it up.
4. Keep the three best scores, with the players' names.
"""

import random
import time
from pathlib import Path

COLUMNS = "ABCDEFG"
ROWS = "1234567"
SQUARES = [column + row for column in COLUMNS for row in ROWS]
BEST = Path("best.txt")
GOLD, BLUE, RED, PLAIN = "\033[1;33m", "\033[36m", "\033[1;31m", "\033[0m"


def steps_between(one: str, other: str) -> int:
    return abs(ord(one[0]) - ord(other[0])) + abs(int(one[1]) - int(other[1]))


def show_island(holes: dict[str, int]) -> None:
    print("\n    " + "  ".join(COLUMNS))
    for row in ROWS:
        marks = []
        for column in COLUMNS:
            steps = holes.get(column + row)
            if steps is None:
                marks.append(" · ")
            elif steps == 0:
                marks.append(f"{GOLD} X {PLAIN}")
            else:
                marks.append(f"{RED if steps <= 2 else BLUE}{steps:2} {PLAIN}")
        print(f" {row} " + "".join(marks))
    print()


def play() -> int:
    treasure = random.choice(SQUARES)
    holes: dict[str, int] = {}
    while treasure not in holes:
        show_island(holes)
        square = input("Where do you dig? ").strip().upper()
        if square in SQUARES:
            print("Digging…", end="", flush=True)
            time.sleep(0.4)
            holes[square] = steps_between(square, treasure)
            print(f"\rSteps from {square} to the treasure: {holes[square]}")
        else:
            print("Give a letter and a number, such as C4.")
    show_island(holes)
    return len(holes)


print(f"{GOLD}There is treasure on this island.{PLAIN}")
print("Each hole tells you how many steps away it lies, going across and down.")
dug = play()
print(f"{GOLD}You found it!{PLAIN} Holes dug: {dug}")
if BEST.exists() and int(BEST.read_text()) <= dug:
    print("Your best:", BEST.read_text())
else:
    print("That is your best yet.")
    BEST.write_text(str(dug))

"""Saves, moves and readings for the games in a browser."""

from games.chaukhana.rules import Game as Chaukhana
from games.echo.run import Run
from games.wayfinder.layout import deal
from games.wayfinder.rules import Game
from quadrille.grid import RIGHT, route, step
from quadrille.maze import START
from tests.support.bots.walks import KEYS, directions, echo_seed
from tests.support.visitor import button


def sprint(player, seed, level, press=None, pace_ms=160):
    run = Run(seed, level)
    for direction in directions(START, run.exit, run.floor):
        (press or player.page.keyboard.press)(KEYS[direction])
        player.wait(pace_ms)
    player.wait(200)


def resumed(player, level, ending, banked):
    seed = echo_seed(level, ending)
    page = player.play(
        "echo", save={"seed": seed, "level": level, "banked": banked, "advanced": True}
    )
    button(page, "CONTINUER").click()
    sprint(player, seed, level)
    return page


ONE_MOVE_LEFT = Chaukhana(1).to_save() | {"tiles": [*range(1, 15), 0, 15], "moves": 50}


FILL_STORAGE = """() => {
  for (let size = 1 << 22, key = 0; size; size >>= 1)
    try { for (;;) localStorage.setItem(key++, "x".repeat(size)); } catch {}
}"""


def turned(page):
    return int(page.inner_text("#turned"))


STRAIGHT = next(  # a maze that begins with a long corridor to the right
    seed
    for seed in range(9_999)
    if all(step(START, RIGHT, n) in deal(seed).floor for n in range(9))
)


def near_the_portal(level, steps=12):
    layout = deal(1)
    row, column = route(layout.key, layout.portal, layout.floor)[-1 - steps]
    return Game(1, level).to_save() | {"row": row, "column": column, "has_key": True}


def square_name(game, number):
    row, column = divmod(number, game.board.size)
    return f"Ligne {row + 1}, colonne {column + 1}"


def square(page, game, number):
    name = square_name(game, number)
    return button(page, name).or_(page.get_by_role("button", name=name + ","))


def start_over(console):
    button(console.page, "Start over").press("Enter")


def tiles(page):
    return tuple(int(text or 0) for text in page.locator("#board button").all_inner_texts())


def place(number):
    """The selector of a place on चौखाना's board."""
    return f"#board button:nth-child({number + 1})"

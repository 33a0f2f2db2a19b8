"""Draws the game into the page and describes it to screen readers."""

from collections.abc import Iterable

from games.sokoban.rules import ROOMS, Game, GameEvent
from quadrille.browser.media import Sound, picture
from quadrille.browser.notices import announce
from quadrille.browser.page import by_id, set_text
from quadrille.grid import DIRECTIONS, Cell, step

# tiles.png is one row of squares. The player has four, in the order of DIRECTIONS.
TILE = 16
FLOOR, WALL, GOAL, CRATE, PLACED_CRATE, PLAYER = range(6)

# Importing `media` has these loaded while Python starts, so there is nothing to wait for.
SHEET = picture("tiles.png")
CHIME = Sound("chime.wav")

WAYS = ("up", "right", "down", "left")
NEWS = {
    GameEvent.BLOCKED: "Blocked.",
    GameEvent.PUSHED: "Pushed.",
    GameEvent.PLACED: "Crate on a goal.",
    GameEvent.UNDONE: "Undone.",
}


def draw(game: Game) -> None:
    paint(game)
    by_id("board").setAttribute("aria-label", layout(game))
    by_id("step-back").setAttribute("aria-disabled", "false" if game.steps else "true")
    set_text("level", f"Level {game.level} of {len(ROOMS)}")
    set_text("name", game.room.name)
    set_text("moves", len(game.steps))
    set_text("won-title", "Every crate is home!" if game.finished else "Level solved!")
    set_text("score", f"{len(game.steps)} moves. The fewest possible is {game.room.fewest_moves}.")
    set_text("next", "Play again" if game.finished else "Next level")
    by_id("ending").hidden = not game.finished


def paint(game: Game) -> None:
    """A room is a few dozen tiles, so painting all of it is quick enough, and simplest."""
    room, canvas = game.room, by_id("board")
    # Setting the size also clears the canvas. CSS enlarges it, keeping the pixels sharp.
    canvas.width, canvas.height = room.width * TILE, room.height * TILE
    pen = canvas.getContext("2d")
    for tile, cells in (
        (FLOOR, room.floor),
        (WALL, room.walls),
        (GOAL, room.goals),
        (CRATE, game.crates - room.goals),
        (PLACED_CRATE, game.crates & room.goals),
        (PLAYER + DIRECTIONS.index(game.facing), {game.player}),
    ):
        for row, column in cells:
            pen.drawImage(SHEET, tile * TILE, 0, TILE, TILE, column * TILE, row * TILE, TILE, TILE)


def tell(game: Game, events: list[GameEvent]) -> None:
    """What the ear gets: the chime, and words in place of the canvas."""
    if GameEvent.PLACED in events:
        CHIME.play(0.6)
    if GameEvent.DEALT in events:
        announce(f"Level {game.level}, {game.room.name}. {layout(game)} {around(game)}")
    else:
        news = [NEWS[event] for event in events if event in NEWS]
        announce(" ".join([*news, f"At {places([game.player])}.", around(game)]))


def layout(game: Game) -> str:
    return (
        f"You are at {places([game.player])}. "
        f"Crates: {places(game.crates)}. Goals: {places(game.room.goals)}."
    )


def around(game: Game) -> str:
    """Such as "Wall left. Crate right." Bare floor goes unsaid, to keep each step short."""
    kinds = {"Wall": game.room.walls, "Crate": game.crates, "Goal": game.room.goals - game.crates}
    return " ".join(
        f"{kind} {way}."
        for kind, cells in kinds.items()
        for way, direction in zip(WAYS, DIRECTIONS, strict=True)
        if step(game.player, direction) in cells
    )


def places(cells: Iterable[Cell]) -> str:
    """The outer wall is row and column 0, so the floor counts from 1."""
    return "; ".join(f"row {row}, column {column}" for row, column in sorted(cells))


def summary(game: Game) -> str:
    """One line, for the hub and for Earlier games."""
    return "Every level solved" if game.finished else f"Level {game.level}, move {len(game.steps)}"

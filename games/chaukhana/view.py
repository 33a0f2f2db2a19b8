"""Draws the game into the page and describes it to screen readers."""

from games.chaukhana.rules import Game
from quadrille.browser.notices import announce
from quadrille.browser.page import by_id, set_text
from quadrille.durations import clock_text
from quadrille.puzzle import GAP, SIDE


def position(place: int) -> str:
    row, column = divmod(place, SIDE)
    return f"पंक्ति {row + 1}, स्तंभ {column + 1}"


def draw_board(game: Game) -> None:
    # Buttons stand for places, not tiles, so focus stays where the player left it.
    for place, tile in enumerate(game.tiles):
        button = by_id(f"place-{place}")
        label = f"{tile or 'खाली खाना'}, {position(place)}"
        if button.getAttribute("aria-label") != label:
            button.setAttribute("aria-label", label)
            button.textContent = str(tile or "")
            button.classList.toggle("gap", tile == GAP)


def draw_numbers(game: Game, best_ms: int | None) -> None:
    time = clock_text(game.elapsed_ms)
    set_text("moves", game.moves)
    set_text("time", time)
    set_text("best", "—" if best_ms is None else clock_text(best_ms))
    if game.won:
        set_text("victory-text", f"{game.moves} चालों में हल किया — समय {time}।")


def describe(game: Game) -> None:
    place = game.last_place
    moved = "" if place is None else f"{game.tiles[place]} अब {position(place)} में। "
    announce(f"{moved}खाली खाना: {position(game.tiles.index(GAP))}।")


def summary(game: Game) -> str:
    return f"{game.moves} {'चाल' if game.moves == 1 else 'चालें'} · {clock_text(game.elapsed_ms)}"

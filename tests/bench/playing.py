"""Play: time in Python a frame or a move, frames shown, rest and memory."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page

from quadrille.grid import DOWN, LEFT, RIGHT, UP, route
from quadrille.knight import jumps
from quadrille.maze import START
from quadrille.saves import Save
from quadrille.saves.format import encode
from quadrille.seeds import Dice
from quadrille.site.common.paths import BUNDLED
from quadrille.tours import finish
from tests.bench.starting import open_game

sys.path.insert(0, str(BUNDLED))
from games.cavalgo.quiz import ANSWERED
from games.cavalgo.rules import Game as Cavalgo
from games.wayfinder.layout import deal

KEYS = {UP: "ArrowUp", RIGHT: "ArrowRight", DOWN: "ArrowDown", LEFT: "ArrowLeft"}
SCENE_MS = 15_000
MOVES = 200
EMPTY_LOOP = "(function loop() { requestAnimationFrame(loop); })()"
STORE_LINKS = """([key, count, save]) => {
  for (let seed = 0; seed < count; seed++) localStorage.setItem(`${key}${seed}:any`, save);
}"""
READ_SAVES = """async () => {
  const start = performance.now();
  for (let turn = 0; turn < 20; turn++) await new Promise((resolve) => {
    new MutationObserver(resolve).observe(document.querySelector(".play"), { childList: true });
    dispatchEvent(new StorageEvent("storage"));
  });
  return (performance.now() - start) / 20;
}"""


class Scene(NamedTuple):
    frame_ms: list[float]
    per_second: float


def _blunder(seed: int) -> Cavalgo:
    game, dice = Cavalgo(seed, level=46), Dice(seed)
    game.started = game.aided = True
    board = game.board

    def onward(square: int) -> int:
        return sum(to not in board.turned for to in jumps(square, board.size))

    while legal := board.legal:
        board.jump(min(legal, key=onward) if dice.below(20) else dice.choice(legal))
    return game


class Arcade:
    """Opens the games at 1920×1080 with probe.js watching, and notes each one's heap."""

    def __init__(self, browser: Browser, url: str) -> None:
        self._browser = browser
        self._url = url
        self.heap_bytes: dict[str, int] = {}

    @contextmanager
    def _open(self, slug: str = "", save: Save | None = None) -> Iterator[Page]:
        # Offline caching is done once in a browser's life, so it is no part of these scenes.
        with self._browser.new_context(
            viewport={"width": 1920, "height": 1080}, service_workers="block"
        ) as context:
            context.add_init_script(path=Path(__file__).with_name("probe.js"))
            page = context.new_page()
            page.goto(self._url + "licences.txt")
            if slug:
                url = f"{self._url}games/{slug}/"
                if save:
                    entry = [f"quadrille:{urlsplit(url).path}:game", encode(save, 1)]
                    page.evaluate("(entry) => localStorage.setItem(...entry)", entry)
                open_game(page, url)
            page.wait_for_timeout(1_000)
            yield page
            if slug:
                heap = page.evaluate("probe.memory.buffer.byteLength")
                self.heap_bytes[slug] = max(heap, self.heap_bytes.get(slug, 0))

    def _type(self, page: Page, keys: list[str], pace_ms: int) -> Scene:
        result = page.evaluate("(a) => probe.type(...a)", [keys[: SCENE_MS // pace_ms], pace_ms])
        return Scene(result["frames"], len(result["frames"]) * 1000 / result["ms"])

    def empty_loop(self) -> Scene:
        with self._open() as page:
            page.evaluate(EMPTY_LOOP)
            return self._type(page, [""] * 5, 1_000)

    def wayfinder_walking(self) -> Scene:
        """It asks for no frames, so an empty loop cuts its time into the display's frames."""
        layout = deal(1)
        way = route(START, layout.key, layout.floor)
        keys = [KEYS[to[0] - at[0], to[1] - at[1]] for at, to in pairwise(way)]
        save = {"seed": 1, "level": 1, "row": 1, "column": 1, "has_key": False}
        with self._open("wayfinder", save) as page:
            if self._type(page, keys[:2], 110).frame_ms:
                raise RuntimeError("Wayfinder asked for frames, so each would be counted twice")
            page.evaluate(EMPTY_LOOP)
            return self._type(page, keys[2:], 110)

    def echo_pinging(self) -> Scene:
        """Hard mode, stepping to and fro and pinging as often as energy allows."""
        with self._open("echo", {"seed": 1, "level": 4, "banked": 0, "advanced": True}) as page:
            page.click("#continue")
            page.wait_for_timeout(300)
            scene = self._type(
                page, [" ", "ArrowRight", "ArrowLeft", "ArrowDown", "ArrowUp"] * 20, 160
            )
            if page.locator("dialog[open]").count():
                raise RuntimeError("the level ended during the measurement")
            return scene

    def echo_dealing(self, seed: int) -> float:
        """Milliseconds to deal a 30×30 maze, from a save that another tab has just made."""
        with self._open("echo", {"seed": 1, "level": 4, "banked": 0, "advanced": True}) as page:
            save = encode({"seed": seed + 2, "level": 4, "banked": 0, "advanced": True}, 1)
            ms: float = page.evaluate(
                """(save) => {
                  localStorage.setItem(`quadrille:${location.pathname}:game`, save);
                  const start = performance.now();
                  dispatchEvent(new StorageEvent("storage"));
                  document.getElementById("continue").click();
                  return performance.now() - start;
                }""",
                save,
            )
            return ms

    def cavalgo_moves(self, turned: int) -> tuple[list[float], float]:
        """At 99×99: milliseconds for each move with the painting it causes, and for a new deal."""
        game = Cavalgo(1, level=46)
        game.started = True
        tour = finish(game.board.size, game.board.path).rest
        for square in tour[: turned - 1]:
            game.board.jump(square)
        with self._open("cavalgo", {**game.to_save(), "questions": [ANSWERED] * 3}) as page:

            def click(selector: str) -> list[float]:
                result = page.evaluate("(selector) => probe.click(selector)", selector)
                return [result["handling"], *result["frames"]]

            moves = [
                sum(click(f'#world [value="{s}"]:not([hidden])'))
                for s in tour[turned - 1 :][:MOVES]
            ]
            if page.inner_text("#turned") != str(turned + MOVES):
                raise RuntimeError("a move was lost during the measurement")
            return moves, max(click("#restart"))

    def cavalgo_going_back(self, seed: int) -> tuple[float, float]:
        """At 99×99, blocked by greedy play with 5% slips: the wait in ms, and its longest frame."""
        while not (game := _blunder(seed)).can_go_back:
            seed += 1_000
        with self._open("cavalgo", {**game.to_save(), "questions": [ANSWERED] * 3}) as page:
            result = page.evaluate("probe.clickAndWait('#go-back')")
            return result["ms"], max(result["frames"])

    def hub_reading(self, links: int) -> float:
        """Milliseconds for the hub to read this many linked games and draw its cards."""
        save = encode(
            {"seed": 1, "level": 1, "row": 1, "column": 2, "has_key": False}, 1, "Level 1"
        )
        with self._open() as page:
            key = f"quadrille:{urlsplit(self._url).path}games/wayfinder/:game:link:"
            page.evaluate(STORE_LINKS, [key, links, save])
            page.add_init_script("window.requestIdleCallback = () => {}")  # or Python would start
            page.goto(self._url)
            page.wait_for_selector(".linked-mark")
            ms: float = page.evaluate(READ_SAVES)
            return ms

    def frames_at_rest(self, slug: str, first_move: str) -> int:
        """Frames asked for and animations running in two seconds, once a move has played out."""
        with self._open(slug) as page:
            page.evaluate(first_move)
            page.wait_for_timeout(1_000)
            frames = len(self._type(page, [""] * 2, 1_000).frame_ms)
            return frames + int(page.evaluate("document.getAnimations().length"))

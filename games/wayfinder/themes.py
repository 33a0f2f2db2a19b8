"""The worlds: their colours, and which of art.py's pictures stand on their walls."""

from typing import NamedTuple

from games.wayfinder import art

LEVELS_PER_THEME = 10


class Theme(NamedTuple):
    name: str
    background: str
    wall: str
    floor: str
    path: str
    key: str
    portal: str
    decorations: tuple[str, str]  # the usual one, and the rarer one
    colours: str  # the decorations' colours a, b, c, d and e


# fmt: off
THEMES = (
    #     name        background wall       floor      path       key        portal
    Theme("Forest",  "#07170f", "#0f3020", "#3c7d45", "#62ab5e", "#ffd23f", "#8ffcd2",
          (art.TREE, art.SAPLING), "#154a2a #1f6a35 #37904a #6b4423 #d8564a"),
    Theme("Desert",  "#1d1207", "#42280f", "#b07f3e", "#d6a95c", "#ffe14d", "#5ff0ff",
          (art.CACTUS, art.PRICKLY_PEAR), "#1f5c30 #338442 #5fb35c #5c3a18 #ff7fa3"),
    Theme("Dungeon", "#0b0a11", "#1c1a28", "#57536d", "#7f7a99", "#ffc933", "#d08cff",
          (art.BRICKS, art.TORCH), "#26233a #322e4a #433e60 #7a4a22 #ffa53d"),
    Theme("Meadow",  "#0f1c08", "#24400f", "#78a33a", "#a3cc58", "#ffdb2e", "#ff9de0",
          (art.DAISY, art.TULIPS), "#3d7a22 #e9e4d0 #f5b82e #31581a #f0567f"),
    Theme("Ruins",   "#12140f", "#292d22", "#7c7c62", "#a5a382", "#ffcf4a", "#7dffa6",
          (art.RUBBLE, art.COLUMN), "#3a3d31 #565946 #777a62 #20231a #4e8a3a"),
    Theme("Frost",   "#06131f", "#0f2c47", "#6aa3c4", "#a5d3e8", "#ffc21f", "#9ffcff",
          (art.ICE_SHARDS, art.SNOWFLAKE), "#1d5580 #3b86ba #bfeaff #0a2138 #7cc4ea"),
    Theme("Volcano", "#140505", "#2b0d0b", "#84412f", "#b56544", "#ffe566", "#7ad7ff",
          (art.EMBERS, art.FLAME), "#4a1710 #c2330f #ff8a1f #1c0807 #ffdf6b"),
    Theme("Moonlit", "#07061a", "#171440", "#4d4b9c", "#7877c9", "#ffe98f", "#e6f0ff",
          (art.GEM, art.CRESCENT), "#35278a #5f48c9 #b9a6ff #100e30 #f3efc4"),
    Theme("Skyland", "#0a1b33", "#16406b", "#79b8b4", "#b4e3d3", "#ffbe2e", "#ff8fb8",
          (art.BLOSSOM, art.CLOUD), "#2f6aa3 #6f9fd4 #dbeaff #ffd75e #f29ac4"),
    Theme("Citadel", "#130810", "#301627", "#8c6f62", "#bd9f80", "#ffd700", "#ff6b7d",
          (art.BATTLEMENT, art.BANNER), "#432437 #5c3a4d #7d5868 #e0b040 #b8283c"),
)
# fmt: on


def theme_of(level: int) -> Theme:
    """After the last theme, the first comes round again."""
    return THEMES[(level - 1) // LEVELS_PER_THEME % len(THEMES)]

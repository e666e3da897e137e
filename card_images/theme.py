"""The colours and type sizes that every picture shares."""

from typing import TypeAlias

Colour: TypeAlias = str

# A phone shows a picture 280 points wide, so three of our pixels make one point.
WIDTH = 840
SMALLEST_TYPE = 33

BACKGROUND = "#11151d"
PANEL = "#1c2330"
RAISED = "#2b3547"
EDGE = "#46536b"
WHITE = "#ffffff"
PAPER = "#fdfbf5"
MUTED = "#a3aec2"
INK = "#171a21"
GOLD = "#ffcd4d"
DARK_GOLD = "#47381a"
GREEN = "#5fe0a0"
RED = "#ff8080"
DARK_RED = "#a3162c"
BLUE = "#72b8ff"
PURPLE = "#c3a2ff"

SUIT_COLOURS = ("#0c8a3e", "#1565d8", "#d81f32", INK)
LINE_COLOURS = (GOLD, BLUE, "#ff8fb8", GREEN, PURPLE)


def signed_colour(sign: int) -> Colour:
    return GREEN if sign > 0 else RED if sign < 0 else WHITE

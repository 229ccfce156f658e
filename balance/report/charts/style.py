"""The colours and shapes of all charts."""

from dataclasses import dataclass

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
# Those that also warn come last, so that few variants have them.
BLUE, GREEN, PURPLE, BLACK, ORANGE, SKY, VERMILION = COLOURS = (
    "#0072B2",
    "#009E73",
    "#CC79A7",
    "#222222",
    "#E69F00",
    "#56B4E9",
    "#D55E00",
)
GREY = "#777777"
VERDICT_COLOURS = {"met": BLUE, "too_close": GREY, "missed": VERMILION}

Dashes = tuple[float, ...]  # on and off, in widths of the line
SOLID, DASHED, DASH_DOT, DOTTED = _DASHES = ((), (4, 1.6), (6, 1.6, 1, 1.6), (1, 1.6))

CIRCLE, SQUARE, UP, DIAMOND, DOWN, RIGHT = SHAPES = "os^Dv>"
TICK = "|"


@dataclass(frozen=True)
class Style:
    colour: str = BLUE
    shape: str = ""  # of its points, if they are marked
    line: Dashes | None = None  # if they are joined
    width: float = 1.5  # of the line, in points
    hollow: bool = False
    opacity: float = 1


GUIDE, BOUND = Style(GREY, line=SOLID, width=1), Style(BLACK, line=DOTTED)
REAL_GAME = {True: Style(BLACK, DOWN), False: Style(BLACK, RIGHT, hollow=True)}  # by whether it was finished


def nth_style(number: int) -> Style:
    """Each differs from its neighbours in shape and dashes too, for a page that is printed in grey."""
    dashes: Dashes = _DASHES[number % len(_DASHES)]
    return Style(COLOURS[number % len(COLOURS)], SHAPES[number % len(SHAPES)], dashes)

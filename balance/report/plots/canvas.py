"""What all figures share: fonts, and text that fits."""

import textwrap
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from rich.cells import cell_len, chop_cells

from balance.report.charts.style import BLACK, TICK, Style
from balance.report.fonts import FAMILY, font_file

WIDTH = 10.0  # inches
_CELLS_AN_INCH = 13  # of 9-point text, with some to spare
_drawing = threading.RLock()  # matplotlib's settings and fonts belong to the whole process


@cache
def _add_chinese_font() -> None:
    font_manager.fontManager.addfont(font_file())


@contextmanager
def style() -> Iterator[None]:
    """Whatever the user's own matplotlib settings are. One thread draws at a time."""
    settings: Any = {
        "font.family": ["DejaVu Sans", FAMILY],
        "font.size": 9,
        "text.parse_math": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 9,
        "axes.titlelocation": "left",
        "axes.titley": 1.0,
        "axes.axisbelow": True,
        "grid.color": "#e4e4e4",
        "svg.hashsalt": "balance",
    }
    with _drawing, matplotlib.rc_context():
        _add_chinese_font()
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(settings)
        # Such as an emoji in a name. The filter stays, since putting the old ones back would undo another thread's.
        warnings.filterwarnings("ignore", "Glyph .* missing", module=r"balance\.")
        yield


def keywords(style: Style) -> dict[str, Any]:
    """Of a line."""
    return {
        "color": style.colour,
        "marker": style.shape,
        "markersize": 12 if style.shape == TICK else 5,
        "markerfacecolor": "white" if style.hollow else style.colour,
        "linestyle": "" if style.line is None else (0, style.line),
        "linewidth": style.width,
    }


def wrapped(text: str, inches: float, most_lines: int = 2) -> str:
    cells = max(4, int(inches * _CELLS_AN_INCH))
    lines = [
        part for given in text.split("\n") for line in textwrap.wrap(given, cells) for part in chop_cells(line, cells)
    ]
    return "\n".join(lines[:most_lines]) + ("…" if len(lines) > most_lines else "")


def text_inches(texts: Sequence[str]) -> float:
    return max((cell_len(line) for text in texts for line in text.split("\n")), default=0) / _CELLS_AN_INCH


def many_labels(
    axes: Axes,
    places: Sequence[tuple[float, float]],
    texts: Sequence[str],
    size: float,
    colours: Sequence[str] = (BLACK,),
    beside: bool = False,
) -> None:
    """Centred on their places, or `beside` the left edge. As one collection they take a fraction of the time of texts."""
    outlines = {}
    for text in set(texts):
        points, codes = text_to_path.get_text_path(font_manager.FontProperties(), text)
        points = np.reshape(points, (-1, 2)) * size / text_to_path.FONT_SCALE
        width = points[:, 0].max(initial=0)
        outlines[text] = Path(np.subtract(points, (width + 4 if beside else width / 2, 0.35 * size)), codes)
    labels = PathCollection(
        [outlines[text] for text in texts],
        sizes=[1],  # so that the outlines are in points
        offsets=np.reshape(places, (-1, 2)),
        offset_transform=axes.get_yaxis_transform() if beside else axes.transData,
        transform=Affine2D(),
        facecolors=colours,
        linewidths=0,
        clip_on=False,
    )
    axes.add_collection(labels, autolim=False)

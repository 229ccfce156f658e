"""What all figures share: fonts, colours, and a fixed layout in which nothing overlaps."""

import io
import math
import textwrap
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import matplotlib
import numpy as np
from matplotlib import font_manager, ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from rich.cells import cell_len, chop_cells

from balance.report.blocks import Picture
from balance.report.fonts import FAMILY, font_file

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, BLACK = COLOURS = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#E69F00",
    "#CC79A7",
    "#56B4E9",
    "#222222",
)
GREY = "#777777"
_DASHES, _MARKERS = ("-", "--", "-.", ":"), "os^DvPX*"
WIDTH = 10.0  # inches
_CELLS_AN_INCH = 13  # of 9-point text, with some to spare
_drawing = threading.RLock()  # matplotlib's settings and fonts belong to the whole process

_FORMATS: dict[str, dict[str, Any]] = {
    "png": {"metadata": {"Software": None}, "pil_kwargs": {"compress_level": 3}},  # half the time, a fifth larger
    "svg": {"metadata": {"Date": None, "Creator": None}},
}

Style = dict[str, Any]  # matplotlib's keywords
Legend = Sequence[tuple[str, Artist | Style]]
Item = TypeVar("Item")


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


def render(picture: Picture) -> dict[str, bytes]:
    with style():
        figure, files = picture.draw(), {}
        for extension, options in _FORMATS.items():
            buffer = io.BytesIO()
            figure.savefig(buffer, format=extension, dpi=130, **options)
            files[extension] = buffer.getvalue()
    return files


def line_style(number: int) -> Style:
    return {"color": COLOURS[number % len(COLOURS)], "linestyle": _DASHES[(number + number // len(COLOURS)) % 4]}


def marker_style(number: int) -> Style:
    return line_style(number) | {"marker": _MARKERS[number % len(_MARKERS)], "markersize": 4.5}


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


def as_percent(axis: Axis) -> None:
    axis.set_major_formatter(ticker.FuncFormatter(lambda share, _position: f"{round(100 * share, 4):g}%"))


def as_log(axes: Axes, low: float, high: float) -> None:
    axes.set_xscale("log")
    steps = (1, 3) if high / low > 40 else (1, 2, 5) if high / low > 6 else (1, 1.5, 2, 3, 5, 7)
    axes.set_xticks(
        ticks := [step * 10**power for power in range(-1, 8) for step in steps if low <= step * 10**power <= high]
    )
    axes.set_xticklabels([f"{tick:,g}" for tick in ticks])
    axes.minorticks_off()


def panels(
    title: str,
    titles: Sequence[str],
    labels: tuple[str, str],
    *,
    columns: int = 0,
    height: float = 2.6,
    left: float = 0.85,
    gap: float = 0.55,
    legend: Legend = (),
    notes: Sequence[str] = (),
) -> tuple[Figure, list[Axes]]:
    """A panel for each title, under a heading and a legend, and above the notes. Sizes are in inches.

    A legend entry has an artist, or the style of a line.
    """
    columns = min(len(titles), columns or (2 if len(titles) in (2, 4) else 3))
    rows = math.ceil(len(titles) / columns)
    width = (WIDTH - left - 0.3 - gap * (columns - 1)) / columns
    titles = [wrapped(text, width + min(gap, 0.3) - 0.1, 3) for text in titles]
    above = 0.1 + 0.16 * max(text.count("\n") + 1 if text else 0 for text in titles)
    legend_texts = [wrapped(text, 4.2, 1) for text, _handle in legend]
    legend_columns = max(1, min(len(legend), int((WIDTH - 0.4) / (text_inches(legend_texts) + 0.8))))
    heading = wrapped(title, (WIDTH - 0.4) * 9 / 13)
    heading_height = 0.2 + 0.25 * (heading.count("\n") + 1)
    top = heading_height + 0.22 * math.ceil(len(legend) / legend_columns) + 0.1 * bool(legend)
    note_text = "\n".join(wrapped(note, WIDTH, 3) for note in notes)
    foot = 0.17 * (note_text.count("\n") + 1) + 0.05 if notes else 0
    row_height = above + height + 0.32
    total = top + rows * row_height + 0.33 + foot

    figure = Figure((WIDTH, total))
    figure.text(0.02, 1 - 0.12 / total, heading, size=13, va="top")
    figure.text(0.02, 0.08 / total, note_text, size=8, color="#555555", va="bottom")
    figure.text((left + WIDTH - 0.3) / 2 / WIDTH, (foot + 0.1) / total, labels[0], ha="center", va="bottom", size=10)
    middle = 1 - (top + (rows * row_height + above - 0.32) / 2) / total
    figure.text(0.015, middle, labels[1], rotation=90, va="center", size=10)
    if legend:
        handles = [Line2D([], [], **handle) if isinstance(handle, dict) else handle for _text, handle in legend]
        drawn = figure.legend(
            handles,
            ["x"] * len(handles),
            loc="upper left",
            bbox_to_anchor=(0.01, 1 - (heading_height - 0.08) / total),
            ncols=legend_columns,
            frameon=False,
            handlelength=3,
        )
        for entry, label in zip(drawn.get_texts(), legend_texts, strict=True):
            entry.set_text(label)  # given directly, a name that starts with _ would be dropped
    all_axes = []
    for number, text in enumerate(titles):
        row, column = divmod(number, columns)
        bottom = total - top - row * row_height - above - height
        axes = figure.add_axes(((left + column * (width + gap)) / WIDTH, bottom / total, width / WIDTH, height / total))
        axes.set_title(text, pad=4)
        axes.locator_params(nbins=4 if height < 2 or width < 3 else 7)
        all_axes.append(axes)
    return figure, all_axes


def share_y(all_axes: Sequence[Axes]) -> None:
    high = max(axes.get_ylim()[1] for axes in all_axes)
    for axes in all_axes:
        axes.set_ylim(0, high)


def pages(name: str, items: Sequence[Item], most: int) -> Iterator[tuple[str, Sequence[Item]]]:
    """Too many panels for one figure go on several: name, name-2 and so on."""
    for start in range(0, len(items), most):
        yield (f"{name}-{start // most + 1}" if start else name), items[start : start + most]

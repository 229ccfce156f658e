"""A histogram as a file: the same rows, bars and scales as in the page."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from balance.report.charts.histogram import Histogram, Row
from balance.report.charts.style import ORANGE, REAL_GAME, SKY, VERMILION
from balance.report.plots.canvas import WIDTH, keywords, text_inches, wrapped

_APART: dict[str, dict[str, Any]] = {
    "longer": {"facecolor": SKY},
    "time_limit": {"facecolor": ORANGE, "hatch": "\\\\"},
    "unfinished": {"facecolor": VERMILION, "hatch": "//"},
}
_GOAL = "#00795a"
_COLUMN = 0.13  # of a bar beside the axis, whose own length is 1
_ABOVE, _BELOW = 0.55, 0.35  # inches, for a row's name and for its numbers


def histogram_figure(histogram: Histogram) -> Figure:
    """One axes holds all the rows, in inches from the top: an axes for each takes several times as long."""
    height = min(2.2, max(0.8, 4.4 / len(histogram.rows)))
    notes = "\n".join(wrapped(note, WIDTH - 0.6, 6) for note in histogram.notes)
    title = wrapped(histogram.title, WIDTH * 9 / 15)
    first, pitch = 0.2 + 0.28 * len(title.splitlines()), _ABOVE + height + _BELOW
    last = first + pitch * len(histogram.rows)
    figure = Figure((WIDTH, total := last + 0.45 + 0.17 * len(notes.splitlines())))
    axes, right = figure.add_axes((0, 0, 1, 1)), 1.04 + _COLUMN * len(histogram.apart)
    axes.set(xlim=(-0.09, right + 0.02), ylim=(total, 0))
    axes.set_axis_off()
    axes.text(-0.07, 0.15, title, size=14, va="top")
    for at, row in enumerate(histogram.rows):
        _draw_row(axes, histogram, row, first + at * pitch + _ABOVE, height, right)
    for at, (place, text) in enumerate(histogram.goals):
        side, shift = ("right", -0.008) if place > 0.5 else ("left", 0.008)
        axes.text(place + shift, first + _ABOVE - 0.04 + 0.2 * at, text, ha=side, color=_GOAL, size=11)
    axes.text(0.5, last, histogram.axis_label, ha="center", va="top", size=12)
    axes.text(-0.07, last + 0.35, notes, va="top", color="#555555")
    return figure


def _draw_row(axes: Axes, histogram: Histogram, row: Row, top: float, height: float, right: float) -> None:
    floor, inches, bars = top + height, height / histogram.top, histogram.axis.bars
    name = axes.text(-0.07, top - 0.27, wrapped(row.name, 3.2, 1), size=14)
    axes.annotate(
        wrapped(row.summary, 0.85 * WIDTH - 1.25 * text_inches([name.get_text()]), 1),
        (1, 0),
        (10, 0),
        xycoords=name,
        textcoords="offset points",
        va="bottom",
        size=11,
        color="#444444",
    )
    levels = np.array([0, 0.5, 1]) * histogram.top
    axes.hlines(floor - levels * inches, 0, right, colors=["#444444", "#e0e0e0", "#e0e0e0"], linewidth=0.8, zorder=0)
    for level in levels:
        axes.text(
            -0.012, floor - level * inches, f"{level:.0%}" if level else "0", ha="right", va="center", color="#555555"
        )
    boxes = [_box((at + 0.5) / bars, 0.9 / bars, floor, share * inches) for at, share in enumerate(row.shares)]
    axes.add_collection(PolyCollection(boxes, facecolor=row.colour, linewidth=0))
    for place, text in histogram.axis.ticks:
        axes.text(place, floor + 0.07, text, ha="center", va="top", size=11)
    for at, (kind, label) in enumerate(histogram.apart.items()):
        middle, tall = 1.04 + _COLUMN * (at + 0.5), row.apart[kind] * inches
        axes.add_collection(
            PolyCollection([_box(middle, 0.06, floor, tall)], edgecolor="white", linewidth=0, **_APART[kind])
        )
        axes.text(middle, floor - tall - 0.05, histogram.label(row.apart[kind]), ha="center", size=11)
        axes.text(middle, floor + 0.07, label, ha="center", va="top", size=10)
    if histogram.goals:
        axes.vlines([place for place, _text in histogram.goals], top, floor, color=_GOAL, linestyle="--")
    for ended, style in REAL_GAME.items():
        if places := [place for place, finished in row.playtests if finished == ended]:
            axes.plot(places, [top + 0.1] * len(places), **keywords(style))


def _box(middle: float, width: float, floor: float, height: float) -> list[tuple[float, float]]:
    left, right = middle - width / 2, middle + width / 2
    return [(left, floor), (left, floor - height), (right, floor - height), (right, floor)]

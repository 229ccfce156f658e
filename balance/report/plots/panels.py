"""Lines, bars and heat maps as files, in a fixed layout in which nothing overlaps. Sizes are in inches."""

import math
from dataclasses import replace

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from balance.report.charts.drawing import Drawing
from balance.report.charts.kinds import MOST_LABELS, Panels
from balance.report.plots.canvas import WIDTH, keywords, many_labels, text_inches, wrapped


def panels_figure(chart: Panels) -> Figure:
    drawings = chart.drawings()
    columns = min(len(drawings), chart.columns or (2 if len(drawings) in (2, 4) else 3))
    shares_rows = bool(drawings[0].rows) and all(each.rows == drawings[0].rows for each in drawings)
    sides = [_side(each, 2.8 if shares_rows else 2.1) for each in drawings]
    margin = 0.3 + text_inches([text for side in sides for _place, text in side])
    figure, all_axes = _laid_out(
        chart,
        [each.title for each in drawings],
        columns,
        margin + 0.3 * bool(chart.y_label),
        0.35 if shares_rows else margin,
    )
    for number, (axes, drawing, side) in enumerate(zip(all_axes, drawings, sides, strict=True)):
        _draw(axes, drawing, [] if shares_rows and number % columns else side)
        if chart.is_square:
            axes.set(aspect="equal", anchor="W")
        if chart.grid:
            (axes.xaxis if chart.grid == "x" else axes.yaxis).grid(True)
    return figure


def _side(drawing: Drawing, inches: float) -> list[tuple[float, str]]:
    rows = [(1 - (at + 0.5) / len(drawing.rows), name) for at, name in enumerate(drawing.rows)]
    lines = 1 if len(rows) > MOST_LABELS else 2
    return [(place, wrapped(text, inches, lines)) for place, text in rows or drawing.y_ticks]


def _draw(axes: Axes, drawing: Drawing, side: list[tuple[float, str]]) -> None:
    inches, ticks = axes.get_position().width * WIDTH, drawing.x_ticks
    room = max(0.6, inches / max(1, len(ticks)))
    axes.set_xticks([place for place, _text in ticks], [wrapped(text, room) for _place, text in ticks])
    if len(side) > MOST_LABELS:
        many_labels(axes, [(0, place) for place, _text in side], [text for _place, text in side], 8, beside=True)
        side = []
    axes.set_yticks([place for place, _text in side], [text for _place, text in side])
    axes.set(xlim=(0, 1), ylim=(0, 1))
    fills = [to_rgba(style.colour, style.opacity) for style, _points in drawing.areas]
    axes.add_collection(PolyCollection([points for _style, points in drawing.areas], facecolors=fills, linewidths=0))
    for style, points in drawing.strokes:
        axes.plot(*zip(*points, strict=True), **keywords(replace(style, shape="")))
    for style in dict.fromkeys(style for style, _point in drawing.dots):
        points = [point for own, point in drawing.dots if own == style]
        axes.plot(*zip(*points, strict=True), **keywords(replace(style, line=None)))
    plain = []
    for text, (x, y), colour in drawing.labels:
        if "\n" in (text := wrapped(text, drawing.label_width * inches * 9 / 8)):
            axes.text(x, y, text, ha="center", va="center", size=8, color=colour)
        else:
            plain.append(((x, y), text, colour))
    if plain:
        places, texts, colours = zip(*plain, strict=True)
        many_labels(axes, places, texts, 8, colours)


def _laid_out(chart: Panels, titles: list[str], columns: int, left: float, gap: float) -> tuple[Figure, list[Axes]]:
    """A panel for each title, under a heading and a legend, and above the notes."""
    legend, notes, height = chart.legend, chart.notes, chart.height
    rows = math.ceil(len(titles) / columns)
    width = (WIDTH - left - 0.3 - gap * (columns - 1)) / columns
    titles = [wrapped(text, width + min(gap, 0.3) - 0.1, 3) for text in titles]
    above = 0.1 + 0.16 * max(text.count("\n") + 1 if text else 0 for text in titles)
    legend_texts = [wrapped(text, 4.2, 1) for text, _handle in legend]
    legend_columns = max(1, min(len(legend), int((WIDTH - 0.4) / (text_inches(legend_texts) + 0.8))))
    heading = wrapped(chart.title, (WIDTH - 0.4) * 9 / 13)
    heading_height = 0.2 + 0.25 * (heading.count("\n") + 1)
    top = heading_height + 0.22 * math.ceil(len(legend) / legend_columns) + 0.1 * bool(legend)
    note_text = "\n".join(wrapped(note, WIDTH, 3) for note in notes)
    foot = 0.17 * (note_text.count("\n") + 1) + 0.05 if notes else 0
    row_height = above + height + 0.32
    total = top + rows * row_height + 0.33 + foot

    figure = Figure((WIDTH, total))
    figure.text(0.02, 1 - 0.12 / total, heading, size=13, va="top")
    figure.text(0.02, 0.08 / total, note_text, size=8, color="#555555", va="bottom")
    figure.text(
        (left + WIDTH - 0.3) / 2 / WIDTH, (foot + 0.1) / total, chart.x_label, ha="center", va="bottom", size=10
    )
    middle = 1 - (top + (rows * row_height + above - 0.32) / 2) / total
    figure.text(0.015, middle, chart.y_label, rotation=90, va="center", size=10)
    if legend:
        handles = [
            Line2D([], [], **keywords(style)) if style.shape or style.line is not None else Patch(color=style.colour)
            for _text, style in legend
        ]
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
        all_axes.append(axes)
    return figure, all_axes

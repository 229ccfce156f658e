"""Lines, bars and heat maps as files, in a fixed layout in which nothing overlaps. Sizes are in inches."""

import math
from dataclasses import replace

from matplotlib.transforms import Bbox

from balance.report.charts.drawing import Drawing, Point
from balance.report.charts.kinds import MOST_LABELS, Panels
from balance.report.charts.style import SOLID, Style
from balance.report.plots.canvas import POINT, WIDTH, Canvas, Words, box, line_inches, text_inches, wrapped

_FRAME, _GRID = Style("black", line=SOLID, width=0.8), Style("#e4e4e4", line=SOLID, width=0.8)
_TICK = 3.5 * POINT  # its length, and the space after it
_KEY, _LEGEND_ROW = 27 * POINT, 0.2  # the width of a sample in the legend, and the height of a row


def panels_figure(chart: Panels) -> Canvas:
    drawings = chart.drawings()
    columns = min(len(drawings), chart.columns or (2 if len(drawings) in (2, 4) else 3))
    shares_rows = bool(drawings[0].rows) and all(each.rows == drawings[0].rows for each in drawings)
    sides = [_side(each, 2.8 if shares_rows else 2.1) for each in drawings]
    margin = 0.3 + text_inches([text for side in sides for _place, text in side])
    canvas, panels = _laid_out(
        chart,
        [each.title for each in drawings],
        columns,
        margin + 0.3 * bool(chart.y_label),
        0.35 if shares_rows else margin,
    )
    for number, (panel, drawing, side) in enumerate(zip(panels, drawings, sides, strict=True)):
        _draw_axes(canvas, panel, drawing, [] if shares_rows and number % columns else side, chart.grid)
        _draw(canvas, panel, drawing, chart.has_axes)
    return canvas


def _side(drawing: Drawing, inches: float) -> list[tuple[float, str]]:
    rows = [(1 - (at + 0.5) / len(drawing.rows), name) for at, name in enumerate(drawing.rows)]
    lines = 1 if len(rows) > MOST_LABELS else 2
    return [(place, wrapped(text, inches, lines)) for place, text in rows or drawing.y_ticks]


def _at(panel: Bbox, x: float, y: float) -> Point:
    """A panel's height is negative, since its own places rise and the canvas's fall."""
    left, bottom, width, height = panel.bounds
    return round(left + x * width, 6), round(bottom + y * height, 6)  # so that tiles which touch snap to one pixel


def _draw_axes(canvas: Canvas, panel: Bbox, drawing: Drawing, side: list[tuple[float, str]], grid: str) -> None:
    left, bottom, right, top = panel.extents
    room = max(0.6, panel.width / max(1, len(drawing.x_ticks)))
    for place, text in drawing.x_ticks:
        x, _y = _at(panel, place, 0)
        if grid == "x":
            canvas.draw(_GRID, (x, bottom), (x, top))
        canvas.draw(_FRAME, (x, bottom), (x, bottom + _TICK))
        canvas.write(wrapped(text, room), x, bottom + 2 * _TICK, across=0.5)
    for place, text in side:
        _x, y = _at(panel, 0, place)
        if len(side) > MOST_LABELS:
            canvas.write(text, left - _TICK, y, 8, across=1, down=0.5)
            continue
        if grid == "y":
            canvas.draw(_GRID, (left, y), (right, y))
        canvas.draw(_FRAME, (left, y), (left - _TICK, y))
        canvas.write(text, left - 2 * _TICK, y, across=1, down=0.5)


def _draw(canvas: Canvas, panel: Bbox, drawing: Drawing, has_axes: bool) -> None:
    for style, points in [
        *((replace(style, shape=""), points) for style, points in [*drawing.areas, *drawing.strokes]),
        *((replace(style, line=None), [point]) for style, point in drawing.dots),
    ]:
        canvas.draw(style, *(_at(panel, *point) for point in points), within=panel)
    if has_axes:
        canvas.draw(_FRAME, _at(panel, 0, 1), _at(panel, 0, 0), _at(panel, 1, 0))
    room = drawing.label_width * panel.width
    size = 8 if has_axes else min(8, 16 * room)
    for text, point, colour in drawing.labels:
        fitted = wrapped(text, room * 9 / size) if has_axes else _cut(text, room, size)
        canvas.write(fitted, *_at(panel, *point), size, colour, across=0.5, down=0.5)


def _cut(text: str, inches: float, size: float) -> str:
    tried = (text[:length] + "…" * (length < len(text)) for length in range(min(len(text), 40), 0, -1))
    return next((each for each in tried if line_inches(each, size) <= inches), "")


def _draw_legend(canvas: Canvas, entries: list[tuple[str, Style]], rows: int, top: float) -> None:
    left = 0.21
    for first in range(0, len(entries), rows):
        column = entries[first : first + rows]
        for at, (text, style) in enumerate(column):
            y = top + (at + 0.5) * _LEGEND_ROW
            if style.line is not None:
                canvas.draw(style, (left, y), (left + _KEY, y))
            if style.shape:
                canvas.draw(replace(style, line=None), (left + _KEY / 2, y))
            elif style.line is None:
                canvas.draw(Style(style.colour), *box(left, left + _KEY, y - 0.05, y + 0.05))
            canvas.write(text, left + _KEY + 0.1, y, down=0.5)
        left += _KEY + 0.35 + max(line_inches(text, 9) for text, _style in column)


def _laid_out(chart: Panels, titles: list[str], columns: int, left: float, gap: float) -> tuple[Canvas, list[Bbox]]:
    """A panel for each title, under a heading and a legend, and above the notes."""
    notes, height = chart.notes, chart.height
    rows = math.ceil(len(titles) / columns)
    width = (WIDTH - left - 0.3 - gap * (columns - 1)) / columns
    titles = [wrapped(text, width + min(gap, 0.3) - 0.1, 3) for text in titles]
    above = 0.1 + 0.16 * max(text.count("\n") + 1 if text else 0 for text in titles)
    legend = [(wrapped(text, 4.2, 1), style) for text, style in chart.legend]
    legend_columns = max(1, int((WIDTH - 0.4) / (text_inches([text for text, _style in legend]) + 0.8)))
    legend_rows = math.ceil(len(legend) / legend_columns)
    heading = wrapped(chart.title, (WIDTH - 0.4) * 9 / 13)
    heading_height = 0.2 + 0.25 * (heading.count("\n") + 1)
    top = heading_height + 0.22 * legend_rows + 0.1 * bool(legend)
    note_text = "\n".join(wrapped(note, WIDTH, 3) for note in notes)
    foot = 0.17 * (note_text.count("\n") + 1) + 0.05 if notes else 0
    row_height = above + height + 0.32

    canvas = Canvas(total := top + rows * row_height + 0.33 + foot)
    canvas.write(heading, 0.2, 0.12, 13)
    canvas.write(note_text, 0.2, total - 0.08, 8, "#555555", down=1)
    canvas.write(chart.x_label, (left + WIDTH - 0.3) / 2, total - foot - 0.1, 10, across=0.5, down=1)
    if chart.y_label:
        middle = top + (rows * row_height + above - 0.32) / 2
        canvas.words.append(Words(chart.y_label, (0.26, middle + line_inches(chart.y_label, 10) / 2), 10, "black", 90))
    if legend:
        _draw_legend(canvas, legend, legend_rows, heading_height - 0.02)
    wide, high = (min(width, height),) * 2 if chart.is_square else (width, height)
    panels = []
    for number, text in enumerate(titles):
        row, column = divmod(number, columns)
        x, y = left + column * (width + gap), top + row * row_height + above + (height - high) / 2
        canvas.write(text, x, y - 2 * POINT, down=1)
        panels.append(Bbox.from_bounds(x, y + high, wide, -high))
    return canvas, panels

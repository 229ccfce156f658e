"""A histogram as a file: the same rows, bars and scales as in the page. Sizes are in inches."""

from collections.abc import Callable

from balance.report.charts.histogram import Histogram, Row
from balance.report.charts.style import DASHED, ORANGE, REAL_GAME, SKY, SOLID, VERMILION, Style
from balance.report.plots.canvas import POINT, WIDTH, Canvas, box, line_inches, text_inches, wrapped

_APART = {"longer": (SKY, None), "time_limit": (ORANGE, "\\\\"), "unfinished": (VERMILION, "//")}  # colour and hatch
_GOAL, _QUIET = "#00795a", "#555555"
_COLUMN = 0.13  # of a bar beside the axis, whose own length is 1
_ABOVE, _BELOW = 0.55, 0.35  # for a row's name and for its numbers


def histogram_figure(histogram: Histogram) -> Canvas:
    height = min(2.2, max(0.8, 4.4 / len(histogram.rows)))
    notes = "\n".join(wrapped(note, WIDTH - 0.6, 6) for note in histogram.notes)
    title = wrapped(histogram.title, WIDTH * 9 / 15)
    first, pitch = 0.2 + 0.28 * len(title.splitlines()), _ABOVE + height + _BELOW
    last = first + pitch * len(histogram.rows)
    canvas = Canvas(last + 0.45 + 0.17 * len(notes.splitlines()))

    def x(place: float) -> float:
        return WIDTH * (place + 0.09) / (1.15 + _COLUMN * len(histogram.apart))

    canvas.write(title, x(-0.07), 0.15, 14)
    for at, row in enumerate(histogram.rows):
        _draw_row(canvas, histogram, row, first + at * pitch + _ABOVE, height, x)
    for at, (place, text) in enumerate(histogram.goals):
        across, shift = (1, -0.008) if place > 0.5 else (0, 0.008)
        canvas.write(text, x(place + shift), first + _ABOVE + 0.2 * at, 11, _GOAL, across, down=1)
    canvas.write(histogram.axis_label, x(0.5), last, 12, across=0.5)
    canvas.write(notes, x(-0.07), last + 0.35, colour=_QUIET)
    return canvas


def _draw_row(
    canvas: Canvas, histogram: Histogram, row: Row, top: float, height: float, x: Callable[[float], float]
) -> None:
    floor, inches, bars = top + height, height / histogram.top, histogram.axis.bars
    name = wrapped(row.name, 3.2, 1)
    canvas.write(name, x(-0.07), top - 0.22, 14, down=1)
    summary = wrapped(row.summary, 0.85 * WIDTH - 1.25 * text_inches([name]), 1)
    canvas.write(summary, x(-0.07) + line_inches(name, 14) + 10 * POINT, top - 0.23, 11, "#444444", down=1)
    for level in (0, histogram.top / 2, histogram.top):
        rule, y = Style("#e0e0e0" if level else "#444444", line=SOLID, width=0.8), floor - level * inches
        canvas.draw(rule, (x(0), y), (x(1.04 + _COLUMN * len(histogram.apart)), y))
        canvas.write(f"{level:.0%}" if level else "0", x(-0.012), y, colour=_QUIET, across=1, down=0.5)
    for at, share in enumerate(row.shares):
        canvas.draw(
            Style(row.colour), *box(x((at + 0.05) / bars), x((at + 0.95) / bars), floor - share * inches, floor)
        )
    for place, text in histogram.axis.ticks:
        canvas.write(text, x(place), floor + 0.07, 11, across=0.5)
    for at, (kind, label) in enumerate(histogram.apart.items()):
        middle, peak, (colour, hatch) = 1.04 + _COLUMN * (at + 0.5), floor - row.apart[kind] * inches, _APART[kind]
        canvas.draw(Style(colour), *box(x(middle - 0.03), x(middle + 0.03), peak, floor), hatch=hatch)
        canvas.write(histogram.label(row.apart[kind]), x(middle), peak - 0.015, 11, across=0.5, down=1)
        canvas.write(label, x(middle), floor + 0.07, 10, across=0.5)
    for place, _text in histogram.goals:
        canvas.draw(Style(_GOAL, line=DASHED), (x(place), top), (x(place), floor))
    for place, finished in row.playtests:
        canvas.draw(REAL_GAME[finished], (x(place), top + 0.1))

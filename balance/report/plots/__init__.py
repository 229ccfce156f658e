"""Charts → PNG and SVG files. Only this package knows matplotlib, and imports it late, since that is slow."""

from typing import TYPE_CHECKING

from balance.report.charts.histogram import Histogram
from balance.report.charts.kinds import Panels

if TYPE_CHECKING:
    from balance.report.plots.canvas import Canvas


def figure_of(chart: Histogram | Panels) -> "Canvas":
    from balance.report.plots.histogram import histogram_figure
    from balance.report.plots.panels import panels_figure

    return histogram_figure(chart) if isinstance(chart, Histogram) else panels_figure(chart)


def render(chart: Histogram | Panels) -> dict[str, bytes]:
    """By the file's extension."""
    from balance.report.plots.canvas import style

    with style():
        canvas = figure_of(chart)
        return {"png": canvas.png(), "svg": canvas.svg()}

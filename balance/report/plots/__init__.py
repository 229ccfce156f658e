"""Charts → PNG and SVG files. Only this package knows matplotlib, which is slow to import."""

import io
from typing import Any

from matplotlib.backends import backend_agg, backend_svg  # noqa: F401 - so that the wait comes with the import
from matplotlib.figure import Figure

from balance.report.charts.histogram import Histogram
from balance.report.charts.kinds import Panels
from balance.report.plots.canvas import style
from balance.report.plots.histogram import histogram_figure
from balance.report.plots.panels import panels_figure

_FORMATS: dict[str, dict[str, Any]] = {
    "png": {"metadata": {"Software": None}, "pil_kwargs": {"compress_level": 3}},  # half the time, a fifth larger
    "svg": {"metadata": {"Date": None, "Creator": None}},
}


def figure_of(chart: Histogram | Panels) -> Figure:
    return histogram_figure(chart) if isinstance(chart, Histogram) else panels_figure(chart)


def render(chart: Histogram | Panels) -> dict[str, bytes]:
    with style():
        figure, files = figure_of(chart), {}
        for extension, options in _FORMATS.items():
            buffer = io.BytesIO()
            figure.savefig(buffer, format=extension, dpi=130, **options)
            files[extension] = buffer.getvalue()
    return files

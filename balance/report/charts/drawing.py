"""What a renderer is given: panels of strokes, areas, dots and labels, each panel a unit square with (0, 0) at the bottom left."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from balance.report.charts.scale import Ticks
from balance.report.charts.style import Style

Point = tuple[float, float]


@dataclass
class Drawing:
    title: str
    x_ticks: Ticks
    y_ticks: Ticks = ()
    rows: Sequence[str] = ()  # in place of those: the names of equal rows, from the top
    areas: list[tuple[Style, list[Point]]] = field(default_factory=list)
    strokes: list[tuple[Style, list[Point]]] = field(default_factory=list)
    dots: list[tuple[Style, Point]] = field(default_factory=list)
    labels: list[tuple[str, Point, str]] = field(default_factory=list)  # each with its colour
    label_width: float = 1

    def box(self, style: Style, left: float, right: float, bottom: float, top: float) -> None:
        """Filled, unless the style has a line."""
        corners = [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]
        (self.areas if style.line is None else self.strokes).append((style, corners))

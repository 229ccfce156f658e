"""The kinds of chart with a panel for each of several things. Each is plain data, and knows how it is laid out."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar

import numpy as np

from balance.report.charts.drawing import Drawing, Point
from balance.report.charts.scale import FITTED, Scale, Ticks
from balance.report.charts.style import BLACK, GREEN, GREY, GUIDE, SOLID, UP, Style

MOST_LABELS = 12  # along one side
NAN = math.nan
Guide = tuple[float, Style]  # a line across a panel, at a value


@dataclass(frozen=True)
class Panels:
    title: str
    _: KW_ONLY
    x_label: str = ""
    y_label: str = ""
    legend: Sequence[tuple[str, Style]] = ()
    notes: Sequence[str] = ()
    is_square: bool = False
    columns: int = 0  # the most panels side by side, if not the usual number

    grid: ClassVar[str] = ""  # the axis whose ticks are ruled
    has_axes: ClassVar[bool] = True  # or else it is a map, whose labels keep to one line

    @property
    def height(self) -> float:
        """Of a panel, in inches."""
        raise NotImplementedError

    def drawings(self) -> list[Drawing]:
        raise NotImplementedError


@dataclass(frozen=True)
class Series:
    """A `low` without a `y` is a bound."""

    style: Style
    x: Sequence[float]
    y: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()
    has_band: bool = True  # or else each interval is a line
    has_steps: bool = False  # each value holds until the next


@dataclass(frozen=True)
class LinePanel:
    title: str
    series: Sequence[Series]
    x: Scale = FITTED
    x_guides: Sequence[Guide] = ()
    y_guides: Sequence[Guide] = ()


@dataclass(frozen=True)
class Lines(Panels):
    """Values along an axis. The panels share their upright scale."""

    panels: Sequence[LinePanel]
    y: Scale = FITTED
    grid = "y"

    @property
    def height(self) -> float:
        return 2.4 if self.panels[1:] else 3.4

    def drawings(self) -> list[Drawing]:
        values = [value for panel in self.panels for each in panel.series for value in (*each.y, *each.low, *each.high)]
        y = self.y.fitted([*values, *(value for panel in self.panels for value, _style in panel.y_guides)])
        return [_lines(panel, y) for panel in self.panels]


def _unbroken(points: Sequence[tuple[float, ...]]) -> list[list[tuple[float, ...]]]:
    """The stretches between missing values."""
    stretches: list[list[tuple[float, ...]]] = [[]]
    for point in points:
        if math.isfinite(sum(point)):
            stretches[-1].append(point)
        else:
            stretches.append([])
    return [stretch for stretch in stretches if stretch]


def _lines(panel: LinePanel, y: Scale) -> Drawing:
    x = panel.x.fitted(value for series in panel.series for value in series.x)
    drawing = Drawing(panel.title, x.placed_ticks, y.placed_ticks)
    drawing.strokes += [(style, [(x.place(at), 0), (x.place(at), 1)]) for at, style in panel.x_guides]
    drawing.strokes += [(style, [(0, y.place(at)), (1, y.place(at))]) for at, style in panel.y_guides]
    for series in panel.series:
        style, along = series.style, [*map(x.place, series.x)]
        values, lows, highs = ([*map(y.place, each)] for each in (series.y, series.low, series.high))
        for stretch in _unbroken([*zip(along, lows, highs, strict=False)]):
            if series.has_band:
                outline = [(at, low) for at, low, _high in stretch] + [(at, high) for at, _low, high in stretch[::-1]]
                drawing.areas.append((Style(style.colour, opacity=0.18), outline))
            else:
                upright = Style(style.colour, line=SOLID)
                drawing.strokes += [(upright, [(at, low), (at, high)]) for at, low, high in stretch]
        for stretch in _unbroken([*zip(along, values, strict=True)]):
            points: list[Point] = [(at, value) for at, value in stretch]
            drawing.dots += [(style, point) for point in points if style.shape]
            if series.has_steps:
                points = [(points[(at + 1) // 2][0], points[at // 2][1]) for at in range(2 * len(points) - 1)]
            if style.line is not None:
                drawing.strokes.append((style, points))
        drawing.dots += [
            (Style(style.colour, UP, hollow=True), (at, low))
            for at, value, low in zip(along, values, lows, strict=False)
            if math.isnan(value) and math.isfinite(low)
        ]
    return drawing


@dataclass(frozen=True)
class Entry:
    """In a row: a mark at `value` if its style has a shape, a bar to there from `start`, and a line for its interval."""

    row: int
    style: Style
    value: float = NAN
    low: float = NAN
    high: float = NAN
    _: KW_ONLY
    start: float = NAN
    lane: tuple[int, int] = (0, 1)  # which of how many, where several would hide each other
    text: str = ""  # in place of a number


@dataclass(frozen=True)
class BarPanel:
    title: str
    rows: Sequence[str]
    entries: Sequence[Entry]
    x: Scale = FITTED
    guides: Sequence[Guide] = ()
    goal: tuple[float, float] | None = None  # shaded; either end may be NaN

    @property
    def values(self) -> list[float]:
        own = [value for each in self.entries for value in (each.value, each.low, each.high, each.start)]
        return [*own, *(value for value, _style in self.guides), *(self.goal or ())]


@dataclass(frozen=True)
class Bars(Panels):
    """Named rows, with bars or marks in each."""

    panels: Sequence[BarPanel]
    shares_scale: bool = True
    grid = "x"

    @property
    def height(self) -> float:
        lanes = max((entry.lane[1] for panel in self.panels for entry in panel.entries), default=1)
        rows = max(len(panel.rows) for panel in self.panels)
        return 0.3 + rows * max(0.18 if rows > MOST_LABELS else 0.36, 0.14 * lanes)

    def drawings(self) -> list[Drawing]:
        every = [value for panel in self.panels for value in panel.values]
        return [_bars(panel, panel.x.fitted(every if self.shares_scale else panel.values)) for panel in self.panels]


def _bars(panel: BarPanel, x: Scale) -> Drawing:
    drawing = Drawing(panel.title, x.placed_ticks, rows=panel.rows)
    guides = list(panel.guides)
    if panel.goal:
        least, most = np.where(np.isnan(panel.goal), (x.low, x.high), panel.goal)
        drawing.box(Style(GREEN, opacity=0.12), x.place(least), x.place(most), 0, 1)
        guides += [(bound, replace(GUIDE, colour=GREEN)) for bound in panel.goal if not math.isnan(bound)]
    drawing.strokes += [(style, [(x.place(at), 0), (x.place(at), 1)]) for at, style in guides]
    for entry in panel.entries:
        style, (lane, lanes) = entry.style, entry.lane
        y = 1 - (entry.row + 0.1 + 0.8 * (lane + 0.5) / lanes) / len(panel.rows)
        value, low, high, start = map(x.place, (entry.value, entry.low, entry.high, entry.start))
        if math.isfinite(value - start):
            half = 0.33 / lanes / len(panel.rows)
            drawing.box(Style(style.colour, opacity=0.25 if style.shape else 1), start, value, y - half, y + half)
        if math.isfinite(high - low):
            drawing.strokes.append((Style(style.colour if style.shape else BLACK, line=SOLID), [(low, y), (high, y)]))
        if style.shape and math.isfinite(value):
            drawing.dots.append((style, (value, y)))
        if entry.text:
            drawing.labels.append((entry.text, (0.5, y), GREY))
    return drawing


@dataclass(frozen=True)
class Tile:
    column: int
    row: int  # from the top
    value: float
    text: str = ""
    is_framed: bool = False


@dataclass(frozen=True)
class Heat(Panels):
    """Tiles that are darker where a value is higher, on one scale."""

    across: Sequence[str]
    down: Sequence[str]
    panels: Sequence[tuple[str, Sequence[Tile]]]

    @property
    def height(self) -> float:
        return max(1.8, 0.38 * min(len(self.down), MOST_LABELS))

    def drawings(self) -> list[Drawing]:
        values = [tile.value for _title, tiles in self.panels for tile in tiles if math.isfinite(tile.value)]
        least, most = min(values, default=0), max(values, default=0)
        wide, tall = 1 / len(self.across), 1 / len(self.down)
        x_ticks = thinned([((at + 0.5) * wide, name) for at, name in enumerate(self.across)])
        y_ticks = thinned([(1 - (at + 0.5) * tall, name) for at, name in enumerate(self.down)])
        drawings = [Drawing(title, x_ticks, y_ticks, label_width=wide) for title, _tiles in self.panels]
        for drawing, (_title, tiles) in zip(drawings, self.panels, strict=True):
            for tile in tiles:
                x, y = (tile.column + 0.5) * wide, 1 - (tile.row + 0.5) * tall
                depth = (tile.value - least) / (most - least or 1)
                if math.isfinite(depth):
                    drawing.box(Style(blue(depth)), x - wide / 2, x + wide / 2, y - tall / 2, y + tall / 2)
                if tile.is_framed:
                    frame = Style(GREEN, line=SOLID, width=2.5)
                    drawing.box(frame, x - 0.46 * wide, x + 0.46 * wide, y - 0.43 * tall, y + 0.43 * tall)
                if tile.text:
                    drawing.labels.append((tile.text, (x, y), "#ffffff" if depth > 0.6 else BLACK))
        return drawings


def thinned(ticks: Ticks) -> Ticks:
    return ticks[:: math.ceil(len(ticks) / MOST_LABELS)]


def blue(depth: float) -> str:
    channels = ((247, 107, 8), (251, 174, 48), (255, 214, 107))
    return "#" + "".join(f"{round(np.interp(depth, (0, 0.5, 1), each)):02x}" for each in channels)


@dataclass(frozen=True)
class KeyBar:
    name: str
    value: float
    text: str
    colour: str
    mark: float  # to compare with


@dataclass(frozen=True)
class KeyBars:
    """A few bars with their figures beside them, in place of a scale. Only pages have them."""

    title: str
    bars: Sequence[KeyBar]

    def place(self, number: float) -> float:
        """In hundredths of the width."""
        numbers = [0, *(each for bar in self.bars for each in (bar.value, bar.mark))]
        return round(1 + 98 * (number - min(numbers)) / (max(numbers) - min(numbers) or 1), 2)

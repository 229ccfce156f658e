"""A histogram with a row for each variant: its bins and scales, which the page and the PNG both draw as they are."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np
from numpy.typing import NDArray

from balance.report.numbers import percent

MOST_TICKS = 6
TOPS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0)  # of the scale of shares; each has a round half
_CLOCK_STEPS = ((1, 0.25), (2, 0.5), (5, 1), (10, 2), (20, 5), (30, 5), (60, 10), (120, 20), (240, 60))
_OUTLIERS, _FARTHEST = 0.002, 4  # an axis may leave out this share of the games, and all past so many medians

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Counts:
    """`games[i]` of all the `total` games came to `values[i]`. The values rise."""

    values: Numbers
    games: Numbers
    total: int

    @property
    def reach(self) -> float:
        """How far an axis must go to show their shape."""
        if not len(self.values):
            return 0
        so_far = np.cumsum(self.games)
        middle, last = self.values[np.searchsorted(so_far, [so_far[-1] / 2, so_far[-1] - _OUTLIERS * self.total])]
        return float(min(last, _FARTHEST * middle) if middle else last)


@dataclass(frozen=True)
class Axis:
    """A bar holds what is above its left edge, up to and with its right one."""

    start: float
    end: float
    tick: float
    width: float  # of a bar
    whole: bool = False  # each bar is one whole number, and stands over it

    @property
    def bars(self) -> int:
        return round((self.end - self.start) / self.width)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        """Each with its place."""
        values = np.arange(math.ceil(self.start / self.tick), self.end // self.tick + 1) * self.tick
        return [(self.place(value), f"{value:,.0f}") for value in values if value > self.start or not self.whole]

    def place(self, value: float) -> float:
        """From 0 at the left to 1 at the right."""
        return round(float(value - self.whole / 2 - self.start) / (self.end - self.start), 5)

    def shares(self, counts: Counts) -> tuple[list[float], float]:
        """Of each bar, and of what lies past the last."""
        bars = np.clip(np.ceil((counts.values - self.start) / self.width) - 1, 0, self.bars).astype(int)
        *within, beyond = (np.bincount(bars, counts.games, self.bars + 1) / max(1, counts.total)).tolist()
        return within, beyond


def _decimal_steps() -> Iterator[tuple[float, float]]:
    for power in count():
        for tick, width in ((1, 0.2), (2, 0.5), (5, 1)):
            yield tick * 10**power, max(1, round(width * 10**power))


def minutes_axis(reach: float, least: float = 0) -> Axis:
    """It starts at 0 unless all are far from it."""
    least = least if least > reach / 2 else 0
    tick, width = next((step for step in _CLOCK_STEPS if reach - least <= MOST_TICKS * step[0]), _CLOCK_STEPS[-1])
    first = max(0, math.ceil(least / tick) - 1)
    return Axis(tick * first, tick * min(first + MOST_TICKS + 1, max(1, math.ceil(reach / tick))), tick, width)


def counting_axis(least: float, reach: float) -> Axis:
    """For whole numbers. It starts at 0 unless all are far from it."""
    least = least if least > reach / 2 else 0
    tick, width = next(step for step in _decimal_steps() if reach - least <= MOST_TICKS * step[0])
    start, end = max(0, least - 1) // tick * tick, tick * max(1, math.ceil(reach / tick))
    return Axis(start - (width == 1), end, tick, width, whole=width == 1)


@dataclass(frozen=True)
class Row:
    name: str
    colour: str
    summary: str
    shares: Sequence[float]
    apart: dict[str, float]  # the bars beside the axis, by kind
    playtests: Sequence[tuple[float, bool]] = ()  # each one's place, and whether it was finished

    @property
    def outline(self) -> str:
        """An SVG path in which a bar is 1 wide, and all the games are 100 high."""
        return "".join(f"M{at}.05 0v-{100 * share:.2f}h.9V0" for at, share in enumerate(self.shares) if share)


@dataclass(frozen=True)
class Histogram:
    title: str
    axis: Axis
    axis_label: str
    rows: Sequence[Row]
    apart: dict[str, str] = field(default_factory=dict)  # the label of each kind of bar beside the axis
    goals: Sequence[tuple[float, str]] = ()  # each with its place
    notes: Sequence[str] = ()

    @property
    def top(self) -> float:
        tallest = max(share for row in self.rows for share in (*row.shares, *row.apart.values()))
        return next((top for top in TOPS if tallest <= top), 1.0)

    def described(self, row: Row) -> str:
        """Every bar, for one who cannot see them."""
        ends = self.axis.start + self.axis.width * np.arange(1, self.axis.bars + 1)
        names = [f"{end:g}" if self.axis.whole else f"{end - self.axis.width:g}–{end:g}" for end in ends]
        bars = [*zip(names, row.shares, strict=True), *((self.apart[kind], row.apart[kind]) for kind in self.apart)]
        return f"{self.axis_label}. " + "; ".join(f"{name}: {percent(share)}" for name, share in bars if share)

    @staticmethod
    def label(share: float) -> str:
        """Short enough to stand over a bar."""
        return "<0.1%" if 0 < share < 0.0005 else ">99.9%" if 0.9995 <= share < 1 else percent(share)

"""The two charts of a game's course: lines over its rounds, and bars that each have a mark to compare with."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from balance.report.charts.histogram import Axis, counting_axis
from balance.report.numbers import plain_number

_COLOURS = ("#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#1c1c1c")
_DASHES = ("none", "8 3", "2 3")


@dataclass(frozen=True)
class Line:
    name: str
    rounds: Sequence[int]
    values: Sequence[float]

    @property
    def ends(self) -> str:
        return f"{plain_number(self.values[0])} → {plain_number(self.values[-1])}"


def _rounded_out(number: float) -> float:
    """To one whose half is round too."""
    if number <= 0:
        return 0
    power = 10.0 ** math.floor(math.log10(number))
    return next(step * power for step in (1, 2, 3, 4, 5, 6, 8, 10) if step * power >= number)


@dataclass(frozen=True)
class Lines:
    title: str
    axis_label: str
    lines: Sequence[Line]

    @cached_property
    def axis(self) -> Axis:
        counting = counting_axis(0, max(line.rounds[-1] for line in self.lines))
        return Axis(0, counting.end, counting.tick, counting.width)

    @cached_property
    def _span(self) -> tuple[float, float]:
        values = [value for line in self.lines for value in line.values]
        low = -_rounded_out(-min(values))
        return low, _rounded_out(max(values)) or float(not low)

    @property
    def scale(self) -> list[str]:
        low, high = self._span
        return [plain_number(value) for value in (high, (low + high) / 2, low)]

    def points(self, line: Line) -> str:
        """In a square of 100."""
        low, high = self._span
        return " ".join(
            f"{100 * self.axis.place(at):.1f},{100 * (high - value) / (high - low):.1f}"
            for at, value in zip(line.rounds, line.values, strict=True)
        )

    @staticmethod
    def stroke(number: int) -> str:
        return f"stroke:{_COLOURS[number % 6]};stroke-dasharray:{_DASHES[(number + number // 6) % 3]}"


@dataclass(frozen=True)
class Pair:
    name: str
    bar: float
    mark: float
    text: str


@dataclass(frozen=True)
class Pairs:
    title: str
    pairs: Sequence[Pair]

    def place(self, number: float) -> float:
        """In hundredths of the width."""
        return round(99 * number / (max(max(pair.bar, pair.mark) for pair in self.pairs) or 1), 2)

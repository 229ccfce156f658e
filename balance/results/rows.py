"""The rows of the tables that several parts of the report read. A default stands for a column that older runs lack."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, TypeVar

import pandas as pd

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Row = TypeVar("Row", bound="DataclassInstance")
Columns = dict[str, object]  # a row on its way into a table


def rows_of(table: pd.DataFrame, kind: type[Row]) -> list[Row]:
    names = [each.name for each in fields(kind) if each.name in table]
    rows = zip(*(table[name].tolist() for name in names), strict=True)
    return [kind(**dict(zip(names, row, strict=True))) for row in rows]


@dataclass(frozen=True)
class Estimated:
    """What is not known is NaN."""

    value: float
    low: float = math.nan
    high: float = math.nan
    # Of a goal on it, if there is one.
    min: float = field(default=math.nan, kw_only=True, compare=False)
    max: float = field(default=math.nan, kw_only=True, compare=False)

    @property
    def known(self) -> float:
        """The value, or else the bound that stands for it."""
        return next((number for number in (self.value, self.low) if not math.isnan(number)), self.high)


@dataclass(frozen=True, kw_only=True)
class MetricRow(Estimated):
    variant: str
    players: int
    policy: str
    metric: str
    games: int


@dataclass(frozen=True, kw_only=True)
class GoalRow(Estimated):
    players: int
    policy: str
    metric: str
    verdict: str
    variant: str = ""  # the rows of a search have none
    games: int = 0
    refuted: bool = False
    cut_off: bool = False

    def _beyond(self) -> tuple[float, float]:
        ends = ((self.min - self.known, self.min), (self.known - self.max, self.max))
        return max((end for end in ends if not math.isnan(end[0])), default=(0, 0))

    @property
    def outside(self) -> float:
        """How far it lies past the nearest bound. Within the bounds, that is negative."""
        return self._beyond()[0]

    @property
    def shortfall(self) -> float:
        """The same, as a part of that bound."""
        outside, bound = self._beyond()
        return outside / (abs(bound) or 1)


def by_metric(goals: Iterable[GoalRow]) -> dict[str, list[GoalRow]]:
    """Each goal's rows, in the order of the goals."""
    grouped: dict[str, list[GoalRow]] = {}
    for row in goals:
        grouped.setdefault(row.metric, []).append(row)
    return grouped


@dataclass(frozen=True, kw_only=True)
class BreakdownRow(Estimated):
    series: str
    item: str


@dataclass(frozen=True)
class ExampleRow:
    game: int
    minutes: float
    ending: str


@dataclass(frozen=True)
class PaceFit:
    policy: str
    pace_scale: float
    low: float
    high: float
    games: int
    surprising: int
    agrees: bool
    applied: bool = False
    one_pace_fits: bool = True

    @property
    def pace(self) -> Estimated:
        return Estimated(self.pace_scale, self.low, self.high)

"""What `attribution` leaves for its report."""

import math
from dataclasses import dataclass

from pydantic import Field

from balance.results.info import Record, TableInfo
from balance.results.rows import Estimated


class End(Record):
    """JSON has no NaN."""

    value: float | None
    low: float | None
    high: float | None
    games: int

    @property
    def estimated(self) -> Estimated:
        return Estimated(*(math.nan if number is None else number for number in (self.value, self.low, self.high)))


class Combinations(Record):
    played: str  # the distinct ones, packed
    places: list[int]  # of each combination among those, numbered by its bits


class AtTable(TableInfo):
    ignored: list[str]
    at_ceiling: float  # the share of the combinations
    start: End
    end: End
    combinations: Combinations | None = None


class AttributionInfo(Record):
    start: str = Field(validation_alias="from", serialization_alias="from")
    to: str
    metric: str
    games: int
    tables: list[AtTable]
    parts: dict[str, list[str]]


@dataclass(frozen=True, kw_only=True)
class EffectRow(Estimated):
    option: str
    alone: float
    without: float
    metric: str = ""  # these two are only in attribution_second
    given: str = ""

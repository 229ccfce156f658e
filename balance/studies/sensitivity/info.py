"""What `sensitivity` leaves for its report."""

from dataclasses import dataclass

from balance.results.info import Record, Skipped


class Range(Record):
    """Two ends, some values, or neither, for a table that is drawn anew."""

    low: str = ""
    high: str = ""
    values: list[str] = []


class SensitivityInfo(Record):
    worlds: int
    games: int
    ranges: dict[str, Range]
    skipped: list[Skipped]


@dataclass(frozen=True, kw_only=True)
class ClaimRow:
    variant: str
    players: int
    policy: str
    metric: str
    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class StandingRow(ClaimRow):
    kind: str
    conclusion: str
    stands: float
    reversed: float
    worlds: int
    overturned_by: str

    @property
    def untold(self) -> float:
        """The share of worlds whose games were too few to tell."""
        return round(1 - self.stands - self.reversed, 9)


@dataclass(frozen=True, kw_only=True)
class BreakEvenRow(ClaimRow):
    pace_scale: float
    holds: str

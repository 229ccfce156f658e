"""What `sweeps` leaves for its report."""

from dataclasses import dataclass

from balance.results.info import Record, Skipped
from balance.results.rows import Estimated


class SweepInfo(Record):
    variant: str
    options: list[str]
    metric: str
    games: int = 0  # of a point that is played in full
    fewest_games: int = 0


class SweepsInfo(Record):
    sweeps: list[SweepInfo]
    skipped: list[Skipped]


@dataclass(frozen=True, kw_only=True)
class PointRow(Estimated):
    option: str
    setting: str
    option_2: str
    setting_2: str
    verdict: str

"""What `skill` leaves for its report."""

from dataclasses import dataclass

from balance.results.info import Record
from balance.results.rows import Estimated


class SkillInfo(Record):
    ladder: list[str]


@dataclass(frozen=True, kw_only=True)
class SkillRow(Estimated):
    variant: str
    players: int
    games: int


@dataclass(frozen=True, kw_only=True)
class StepRow(SkillRow):
    policy: str
    against: str
    fair_share: float
    played: int
    compares: str = "seats"
    step: str = ""


@dataclass(frozen=True, kw_only=True)
class RankRow(SkillRow):
    rank: int


@dataclass(frozen=True, kw_only=True)
class DealRow(SkillRow):
    policy: str
    metric: str

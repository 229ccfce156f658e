"""What `chances` leaves for its report."""

from dataclasses import dataclass

from balance.results.rows import MetricRow

LEADER_LOSES, DECIDED_BY, DECIDED_AT = "leader_loses", "decided_by", "decided_at"
BEATEN, BEATEN_MINUTES, BEATEN_BUT_WON = "beaten_share", "beaten_minutes", "beaten_but_won"


@dataclass(frozen=True, kw_only=True)
class ChanceRow(MetricRow):
    tenth: int  # 0 for the whole game
    played: int

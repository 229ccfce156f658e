"""What `luck` leaves for its report."""

from dataclasses import dataclass

from balance.results.rows import MetricRow

DECIDES, CHANGES = "decides", "changes_winner"
MEASURED, UNUSED, NOT_MEASURED = "measured", "unused", "not_measured"


@dataclass(frozen=True, kw_only=True)
class LuckRow(MetricRow):
    source: str
    verdict: str

"""What `cards` leaves for its report."""

from dataclasses import dataclass

from balance.results.info import Record, StoredText
from balance.results.rows import MetricRow

DRAWN, PLAYED, WORTH = "drawn_per_game", "played_per_game", "worth"
HELPS, HURTS, UNCLEAR, NOT_MEASURED = "helps", "hurts", "unclear", "not_measured"


class CardsInfo(Record):
    names: dict[str, StoredText]  # by the name in cards.csv
    games: int  # for each card


@dataclass(frozen=True, kw_only=True)
class CardRow(MetricRow):
    card: str
    copies: int
    verdict: str

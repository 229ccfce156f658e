"""What `restricted` leaves for its report."""

from dataclasses import dataclass

from balance.results.info import Record, StoredText
from balance.results.rows import MetricRow

OPEN, CHOSEN, FORCED, NEVER, RANDOM = "open_per_game", "chosen_per_game", "forced_per_game", "never", "at_random"
COSTS, GAINS, UNCLEAR, NOT_MEASURED = "costs", "gains", "unclear", "not_measured"
DEAD, COMPULSORY, IMPOSSIBLE = "dead", "compulsory", "never_possible"
NO_SECOND_CHOICE = "no_second_choice"  # so the cost that was measured is only the most that it could be


class RestrictedInfo(Record):
    names: dict[str, StoredText]  # by the sort and the name in restricted.csv
    games: int
    cards_left_out: bool


@dataclass(frozen=True, kw_only=True)
class ChoiceRow(MetricRow):
    sort: str
    choice: str
    verdict: str

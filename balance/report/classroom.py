"""When a whole class is over, from the lengths of the games at each of its tables."""

from collections.abc import Callable

from balance.report.charts.histogram import Counts
from balance.report.view import Seating, View
from balance.stats.classroom import all_over


def tables_of_class(view: View, policy: str) -> list[Seating]:
    return [Seating(size, policy) for size in sorted({size for mix in view.mixes for size in mix})]


def chance_by(view: View, variant: str, lengths: dict[Seating, Counts], bell: float = 0) -> Callable[[float], float]:
    """That every table is over after so many minutes of play.

    With a `bell`, the minutes stand for another pace: a time limit before the bell is then in time, and a later one never.
    """

    def one(table: Seating, minutes: float) -> float:
        counts = lengths[table]
        if view.time_limit(variant, table.players) <= (bell or minutes):
            return 1
        return float(counts.games[counts.values <= minutes].sum() / counts.total)

    return lambda minutes: all_over({table.players: one(table, minutes) for table in lengths}, view.mixes)

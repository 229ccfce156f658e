"""The games played of one scenario, and every metric's estimate from them."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from balance.engine.tally import Tally
from balance.games.declare.metrics import GAMES, PLAYERS, SHARE, Metric, family_of
from balance.games.scenario import Scenario
from balance.games.tallies import BLOCKS
from balance.games.toolkit.state import WHOLE_WIN
from balance.stats.estimate import Estimate, not_known, ratio, share, widest_gap, within_0_and_1
from balance.stats.quantiles import quantile


@dataclass
class Sample:
    scenario: Scenario
    tally: Tally

    @cached_property
    def games(self) -> int:
        return int(self.tally["sum.games"].sum())

    def blocks(self, name: str) -> Any:
        """Without the blocks that a short run leaves empty."""
        return self.tally[name][: min(self.games, BLOCKS)]

    def total(self, measure: str) -> int:
        return int(self.tally[f"sum.{measure}"].sum())

    @property
    def censored(self) -> int:
        return self.total("unfinished") + self.total("time_limit")

    @property
    def censored_at(self) -> float:
        """Minutes: all that is known of a game that did not end by play is that it would take longer."""
        return min(self.scenario.horizon, self.scenario.time_limit or math.inf)

    def estimate(self, name: str) -> Estimate:
        family, number = family_of(name)
        match family:
            case "turns_median":
                earliest_cut = np.flatnonzero(self.tally["cut_turns"])[0] if self.censored else math.inf
                return quantile(self.tally["finished_turns"], self.censored, earliest_cut, 0.5)
            case "minutes_median":
                return self.minutes_quantile(0.5)
            case "minutes_p90":
                return self.minutes_quantile(0.9)
            case "finished_within_M":
                return self.finished_within(number or 0)
            case "win_share_seat_N":
                return self.win_share((number or 0) - 1)
            case "seat_gap":
                wins = self.tally["wins"].sum(axis=0)
                return widest_gap((wins / max(1, wins.sum())).tolist(), self.total("with_winner"))
        return self._declared(self.scenario.game.all_metrics[family])

    def minutes_quantile(self, q: float) -> Estimate:
        return quantile(self.tally["finished_seconds"], self.censored, 60 * self.censored_at, q, unit=60)

    def finished_within(self, minutes: int) -> Estimate:
        finished, games = self.blocks("finished_by_minute")[:, : minutes + 1].sum(axis=1), self.blocks("sum.games")
        known = share(finished, games)
        if minutes <= self.scenario.horizon or self.total("unfinished") == 0:
            return known
        return Estimate(math.nan, known.low, share(finished + self.blocks("sum.unfinished"), games).high, self.games)

    def win_share(self, seat: int) -> Estimate:
        if seat >= len(self.scenario.seats):
            return not_known()
        return share(self.blocks("wins")[:, seat] / WHOLE_WIN, self.blocks("sum.with_winner"))

    def _declared(self, metric: Metric) -> Estimate:
        totals = self.blocks(f"sum.{metric.total}")
        if metric.per == PLAYERS:
            counts = self.blocks(f"sum.{GAMES}") * len(self.scenario.seats)
        else:
            counts = self.blocks(f"sum.{metric.per}")
        if metric.yes_or_no:
            return share(totals, counts)
        estimate = ratio(totals * metric.scale, counts, self.games)
        return within_0_and_1(estimate) if metric.unit == SHARE else estimate


def columns_of(estimate: Estimate, value: str = "value") -> dict[str, Any]:
    """As a table has it: a bound that is not known is empty."""
    low, high = (end if math.isfinite(end) else math.nan for end in (estimate.low, estimate.high))
    return {value: estimate.value, "low": low, "high": high, "games": estimate.games}

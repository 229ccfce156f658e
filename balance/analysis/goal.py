"""A goal: bounds on one metric."""

import math
import re
from typing import NamedTuple

from balance.config.experiment import Seating
from balance.results import CLOSE, MET, MISSED, UNDECIDABLE
from balance.results.rows import Columns
from balance.stats.estimate import Estimate

QUANTILES = {"minutes_median": 0.5, "minutes_p90": 0.9}


class Goal(NamedTuple):
    metric: str
    least: float  # -inf if there is no such bound
    most: float
    is_default: bool = False  # and so left out wherever it cannot be judged

    def applies_to(self, table: Seating) -> bool:
        seat = re.fullmatch(r"(?:win_share|payoff)_seat_(\d+)", self.metric)
        return not seat or int(seat[1]) <= table.players

    def verdict(self, estimate: Estimate) -> str:
        """By the whole interval."""
        is_bound = math.isnan(estimate.value)
        if self.least <= estimate.low and estimate.high <= self.most:
            return MET
        if estimate.high < self.least or estimate.low > self.most or (is_bound and estimate.low == self.most):
            return MISSED
        return UNDECIDABLE if is_bound else CLOSE

    def shortfall(self, estimate: Estimate) -> float:
        """How far the interval's worse end is outside, relative to the bound. It is negative inside."""
        low, high = (
            end if math.isfinite(end) else other
            for end, other in ((estimate.low, estimate.high), (estimate.high, estimate.low))
        )
        if not math.isfinite(low):
            return math.inf
        bounds = [
            (bound, miss)
            for bound, miss in ((self.least, self.least - low), (self.most, high - self.most))
            if math.isfinite(bound)
        ]
        return max(miss / (abs(bound) or 1) for bound, miss in bounds)

    def least_shortfall(self, estimate: Estimate) -> float:
        """The same for its better end, or 0 if that is not outside."""
        misses = ((self.least, self.least - estimate.high), (self.most, estimate.low - self.most))
        return max([0.0, *(miss / (abs(bound) or 1) for bound, miss in misses if miss > 0)])

    @property
    def columns(self) -> Columns:
        least, most = (bound if math.isfinite(bound) else math.nan for bound in (self.least, self.most))
        return {"metric": self.metric, "min": least, "max": most}

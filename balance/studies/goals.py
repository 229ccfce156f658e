"""Goals: bounds on metrics, and whether each variant keeps within them."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import pandas as pd

from balance.config.experiment import EVERY_SEAT, Experiment, Table
from balance.config.studies import GoalSpec
from balance.games.declare.metrics import SHARE, family_of
from balance.i18n import _
from balance.results import CLOSE, MET, MISSED, UNDECIDABLE
from balance.stats.estimate import Estimate
from balance.studies.comparison import main_scenarios
from balance.studies.lab import Finding, Lab
from balance.studies.sample import columns_of
from balance.studies.study import Study


class Goal(NamedTuple):
    metric: str
    least: float  # -inf if there is no such bound
    most: float

    def applies_to(self, table: Table) -> bool:
        family, seat = family_of(self.metric)
        return family != EVERY_SEAT or (seat or 0) <= table.players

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

    @property
    def columns(self) -> dict[str, Any]:
        least, most = (bound if math.isfinite(bound) else math.nan for bound in (self.least, self.most))
        return {"metric": self.metric, "min": least, "max": most}


def goals_of(experiment: Experiment) -> list[Goal]:
    goals: dict[str, Goal] = {}
    for name, spec in experiment.config.goals.items():
        keys = ("goals", name)
        metrics = experiment.metrics(name, keys)
        least, most = -math.inf if spec.min is None else spec.min, math.inf if spec.max is None else spec.max
        given = [bound for bound in (least, most) if math.isfinite(bound)]
        if not given or least > most:
            raise experiment.document.error(keys, _("A goal needs a min, a max, or both with the min no greater."))
        if experiment.game.all_metrics[family_of(metrics[0])[0]].unit == SHARE and not all(
            0 <= bound <= 1 for bound in given
        ):
            raise experiment.document.error(keys, _("This metric is a share, from 0 to 1. For 90%, write 0.9."))
        for metric in metrics:
            earlier = goals.get(metric, Goal(metric, least, most))
            goals[metric] = Goal(metric, max(least, earlier.least), min(most, earlier.most))
    return list(goals.values())


def judged(goals: list[Goal], table: Table, estimates: Mapping[str, Estimate]) -> list[dict[str, Any]]:
    """A row for each goal at this table."""
    return [
        table.columns
        | goal.columns
        | columns_of(estimates[goal.metric])
        | {"verdict": goal.verdict(estimates[goal.metric])}
        for goal in goals
        if goal.applies_to(table)
    ]


class Goals(Study):
    name = "goals"
    tables = ("goals",)

    def __init__(self, experiment: Experiment, spec: dict[str, GoalSpec]) -> None:
        super().__init__(experiment)
        self.goals = goals_of(experiment)

    def run(self, lab: Lab) -> Finding:
        estimates = lab.estimates(main_scenarios(self.experiment), [goal.metric for goal in self.goals])
        rows = [
            {"variant": variant.name} | row
            for (variant, table), found in zip(self.experiment.cases(), estimates, strict=True)
            for row in judged(self.goals, table, found)
        ]
        return Finding({"goals": pd.DataFrame(rows)})

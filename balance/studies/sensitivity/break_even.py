"""The pace at which a goal on time is only just met. Minutes scale with the pace, unless a rule reads the clock."""

import math
from collections.abc import Iterator

import pandas as pd

from balance.analysis.comparison import main_scenarios
from balance.analysis.goal import QUANTILES, Goal
from balance.analysis.sample import Sample, columns_of
from balance.analysis.sampler import Sampler
from balance.kit.metrics import OVER_WITHIN, WITHIN, family_of
from balance.play.scenario import Scenario
from balance.stats.estimate import Estimate

COLUMNS = ["variant", "players", "policy", "metric", "bound", "holds", "pace_scale", "low", "high", "games"]


def break_even_paces(sampler: Sampler, goals: list[Goal]) -> pd.DataFrame:
    rows = []
    for (variant, table), sample in zip(
        sampler.experiment.cases(), sampler.samples(main_scenarios(sampler.experiment)), strict=True
    ):
        for goal in (goal for goal in goals if _breaks_by_scaling(goal, sample.scenario)):
            for bound, holds, minutes, q in _as_quantiles(goal):
                where = {
                    "variant": variant.name,
                    **table.columns,
                    "metric": goal.metric,
                    "bound": bound,
                    "holds": holds,
                }
                rows.append(where | columns_of(_pace_for(sample, minutes, q), "pace_scale"))
    return pd.DataFrame(rows, columns=COLUMNS)


def _breaks_by_scaling(goal: Goal, scenario: Scenario) -> bool:
    family, minutes = family_of(goal.metric)
    is_over_at_any_pace = family == OVER_WITHIN and (scenario.time_limit or math.inf) <= (minutes or 0)
    return not (scenario.reads_the_clock or is_over_at_any_pace)


def _as_quantiles(goal: Goal) -> Iterator[tuple[float, str, float, float]]:
    """Each bound, whether it holds below or above the pace, and the minutes that which quantile must then take."""
    family, minutes = family_of(goal.metric)
    for bound, is_least in ((goal.least, True), (goal.most, False)):
        if family in WITHIN and 0 < bound < 1:
            yield bound, "below" if is_least else "above", minutes or 0, bound
        elif family in QUANTILES and 0 < bound < math.inf:
            yield bound, "above" if is_least else "below", bound, QUANTILES[family]


def _pace_for(sample: Sample, minutes: float, q: float) -> Estimate:
    length = sample.minutes_quantile(q)
    minutes = min(minutes, sample.scenario.time_limit or math.inf)  # no game ends by play after that
    value, low, high = (
        minutes * sample.scenario.pace_scale / at if at else math.inf for at in (length.value, length.high, length.low)
    )
    return Estimate(value, low or -math.inf, high, length.games)

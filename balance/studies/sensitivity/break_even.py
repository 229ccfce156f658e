"""The pace at which a goal on time is only just met. Minutes scale with the pace, so no more games are needed."""

import math
from collections.abc import Iterator

import pandas as pd

from balance.kit.metrics import family_of
from balance.sampling.comparison import main_scenarios
from balance.sampling.goal import QUANTILES, Goal
from balance.sampling.sample import Sample, columns_of
from balance.sampling.sampler import Sampler
from balance.stats.estimate import Estimate

COLUMNS = ["variant", "players", "policy", "metric", "bound", "holds", "pace_scale", "low", "high", "games"]


def break_even_paces(sampler: Sampler, goals: list[Goal]) -> pd.DataFrame:
    rows = []
    for (variant, table), sample in zip(
        sampler.experiment.cases(), sampler.samples(main_scenarios(sampler.experiment)), strict=True
    ):
        for goal in goals:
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


def _as_quantiles(goal: Goal) -> Iterator[tuple[float, str, float, float]]:
    """Each bound, whether it holds below or above the pace, and the minutes that which quantile must then take."""
    family, minutes = family_of(goal.metric)
    for bound, is_least in ((goal.least, True), (goal.most, False)):
        if family == "finished_within_M" and 0 < bound < 1:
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

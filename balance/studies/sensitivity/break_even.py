"""The pace at which a goal on time is only just met. Minutes scale with the pace, unless a rule reads the clock."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from balance.analysis.comparison import main_scenarios
from balance.analysis.goal import QUANTILES, Goal
from balance.analysis.sample import Sample, columns_of
from balance.analysis.sampler import Sampler
from balance.kit.metrics import CLASS_FINISHES, OVER_WITHIN, WITHIN, family_of
from balance.play.scenario import Scenario
from balance.stats.classroom import Mix, class_estimate, first_to_reach
from balance.stats.estimate import Estimate, share_bounds

COLUMNS = ["variant", "players", "policy", "metric", "bound", "holds", "pace_scale", "low", "high", "games"]


def break_even_paces(sampler: Sampler, goals: list[Goal]) -> pd.DataFrame:
    rows, experiment = [], sampler.experiment
    for (variant, table), sample in zip(experiment.cases(), sampler.samples(main_scenarios(experiment)), strict=True):
        for goal in goals:
            by_when: Callable[[float], Estimate]
            if goal.metric == CLASS_FINISHES and experiment.lesson:
                bell, classmates = experiment.lesson.minutes_left, experiment.classmates(sample.scenario)
                samples = dict(zip(classmates, sampler.samples(list(classmates.values())), strict=True))
                of_one, by_when = (
                    goal._replace(metric=f"over_within_{bell}"),
                    partial(_class_is_over, samples, experiment.mixes, bell),
                )
                breaks = any(_breaks_by_scaling(of_one, each) for each in classmates.values())
                limit = math.inf
            else:
                of_one, by_when, breaks = goal, sample.minutes_quantile, _breaks_by_scaling(goal, sample.scenario)
                limit = sample.scenario.time_limit or math.inf  # no game ends by play after that
            for bound, holds, minutes, q in _as_quantiles(of_one) if breaks else ():
                where = {
                    "variant": variant.name,
                    **table.columns,
                    "metric": goal.metric,
                    "bound": bound,
                    "holds": holds,
                }
                pace = _pace_for(by_when(q), min(minutes, limit) * sample.scenario.pace_scale)
                rows.append(where | columns_of(pace, "pace_scale"))
    return pd.DataFrame(rows, columns=COLUMNS)


def _class_is_over(samples: Mapping[int, Sample], mixes: Sequence[Mix], bell: int, q: float) -> Estimate:
    """The minutes by which it is, in this share of lessons. A table whose limit comes before the bell never holds it up."""
    ended = {size: np.cumsum([0, *each.tally["finished_seconds"]]) for size, each in samples.items()}

    def one(size: int, minutes: float) -> Estimate:
        games, is_limited = samples[size].games, (samples[size].scenario.time_limit or math.inf) <= bell
        over = games if is_limited else int(ended[size][min(round(60 * minutes) + 1, len(ended[size]) - 1)])
        return Estimate(over / games, *share_bounds(over, games), games, np.full(2, over / games), is_share=True)

    def chance(end: str, minutes: float) -> float:
        return float(getattr(class_estimate({size: one(size, minutes) for size in samples}, mixes), end))

    last = max(map(len, ended.values())) / 60
    value, low, high = (first_to_reach(q, partial(chance, end), last, 1 / 60) for end in ("value", "high", "low"))
    cut = min(each.censored_at for each in samples.values())
    games = min(each.games for each in samples.values())
    return Estimate(value if value < math.inf else math.nan, low if low < math.inf else cut, high, games)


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


def _pace_for(length: Estimate, minutes: float) -> Estimate:
    value, low, high = (minutes / at if at else math.inf for at in (length.value, length.high, length.low))
    return Estimate(value, low or -math.inf, high, length.games)

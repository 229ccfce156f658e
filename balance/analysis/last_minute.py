"""Games are stopped once they are past the last minute that a study looks at."""

import math
from collections.abc import Iterable
from dataclasses import replace

from balance.analysis.goal import QUANTILES, Goal
from balance.games import BUILT_IN
from balance.kit.metrics import CLASS_FINISHES, WITHIN, family_of
from balance.loading.registry import reference_to
from balance.play.scenario import Scenario

# Of the built-in games. Any other player may try moves out, and would see the horizon come nearer.
_BLIND_TO_THE_HORIZON = ("random", "greedy")


def stopped_early(scenario: Scenario, metrics: Iterable[str], goals: Iterable[Goal] = ()) -> Scenario:
    """One that gives the same `metrics`, and settles the same `goals`, though a quantile may then be only a bound."""
    if reference_to(scenario.game) not in BUILT_IN or any(
        seat.policy not in _BLIND_TO_THE_HORIZON for seat in scenario.seats
    ):
        return scenario
    needed = [*(_last_minute(scenario, each) for each in metrics), *(_last_to_settle(scenario, each) for each in goals)]
    last = max(needed, default=math.inf)
    horizon = last + 1  # a turn that takes no time may still end the game on the minute
    return (
        replace(scenario, horizon=horizon)
        if horizon < min(scenario.horizon, scenario.time_limit or math.inf)
        else scenario
    )


def _last_minute(scenario: Scenario, metric: str) -> float:
    if metric == CLASS_FINISHES and scenario.in_class:
        return scenario.in_class.minutes
    family, minutes = family_of(metric)
    return minutes if family in WITHIN and minutes else math.inf


def _last_to_settle(scenario: Scenario, goal: Goal) -> float:
    if goal.metric in QUANTILES:
        return max(0, *(math.ceil(bound) for bound in (goal.least, goal.most) if math.isfinite(bound)))
    return _last_minute(scenario, goal.metric)

"""Goals: bounds on metrics, and whether each variant keeps within them."""

import math
from collections.abc import Iterator

from balance.analysis.comparison import main_scenarios
from balance.analysis.doubts import doubts
from balance.analysis.goal import Goal
from balance.analysis.racing import Figures
from balance.analysis.sample import columns_of
from balance.analysis.sampler import Sampler
from balance.config.experiment import Experiment, Seating
from balance.i18n import _
from balance.kit.metrics import CLASS_FINISHES, FAIR_SEAT_GAP, SHARE, family_of
from balance.play.scenario import Scenario
from balance.results.rows import Columns

IN_TIME = Goal(CLASS_FINISHES, 0.9, math.inf)
GAMES_END = Goal("unfinished_share", -math.inf, 0.01, is_default=True)
SEATS_ARE_FAIR = Goal("seat_gap", -math.inf, FAIR_SEAT_GAP, is_default=True)


def goals_of(experiment: Experiment) -> list[Goal]:
    """Those that the config writes, and its class's."""
    goals: dict[str, Goal] = {}
    for name, spec in experiment.config.goals.items():
        keys = ("goals", name)
        if name == CLASS_FINISHES and not experiment.lesson:
            raise experiment.error(keys, _("This goal needs a class. Describe it under classroom."))
        metrics = [name] if name == CLASS_FINISHES else experiment.metrics(name, keys)
        least, most = -math.inf if spec.min is None else spec.min, math.inf if spec.max is None else spec.max
        given = [bound for bound in (least, most) if math.isfinite(bound)]
        if not given or least > most:
            raise experiment.error(keys, _("A goal needs a min, a max, or both with the min no greater."))
        is_share = name == CLASS_FINISHES or experiment.game.all_metrics[family_of(metrics[0])[0]].unit == SHARE
        if is_share and not all(0 <= bound <= 1 for bound in given):
            raise experiment.error(keys, _("This metric is a share, from 0 to 1. For 90%, write 0.9."))
        for metric in metrics:
            earlier = goals.get(metric, Goal(metric, least, most))
            goals[metric] = Goal(metric, max(least, earlier.least), min(most, earlier.most))
    if experiment.lesson:
        goals.setdefault(CLASS_FINISHES, IN_TIME)
    return list(goals.values())


def goals_or_defaults(experiment: Experiment) -> list[Goal]:
    """A config that tunes for the most or least of a metric has said what good means."""
    if (goals := goals_of(experiment)) or getattr(experiment.config, "tune", None):
        return goals
    play_alike = all(len(set(scenario.seats)) == 1 for scenario in main_scenarios(experiment))
    return [GAMES_END, SEATS_ARE_FAIR] if play_alike else [GAMES_END]


def judged(
    sampler: Sampler, goals: list[Goal], variant: str, table: Seating, scenario: Scenario, figures: Figures
) -> Iterator[Columns]:
    """A row for each goal at this table, with any reason to doubt its verdict."""
    games, estimates = figures
    for goal in goals:
        found = estimates[goal.metric]
        if goal.applies_to(table) and not (goal == SEATS_ARE_FAIR and math.isnan(found.value)):
            doubted = doubts(sampler, goal, verdict := goal.verdict(found), variant, scenario, games)
            yield table.columns | goal.columns | columns_of(found) | {"verdict": verdict, **doubted}

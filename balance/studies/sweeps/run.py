"""How many? A metric over the values of one option, or of two."""

import math
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

import pandas as pd

from balance.analysis import racing
from balance.analysis.doubts import doubts
from balance.analysis.goals import goals_of
from balance.analysis.house_rules import varied_while_off
from balance.analysis.last_minute import stopped_early
from balance.analysis.paces import estimates_over_paces
from balance.analysis.racing import Estimates, Race
from balance.analysis.sample import metric_rows
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.config.sections import Name, OneOrMore
from balance.config.studies import ConfigSection, StudySpec, Vary
from balance.config.variants import Variant
from balance.i18n import _, written
from balance.kit.options import Options
from balance.play.scenario import Scenario
from balance.results import MISSED
from balance.results.rows import Columns
from balance.stats.estimate import not_known
from balance.studies.sweeps.info import SweepInfo, SweepsInfo


class SweepSpec(StudySpec):
    variant: Name = ""
    vary: Vary
    metric: Name = ""


class Sweep(NamedTuple):
    variant: Variant
    tries: dict[str, list[object]]
    metric: str
    games: int

    @property
    def points(self) -> list[dict[str, object]]:
        return [dict(zip(self.tries, values, strict=True)) for values in product(*self.tries.values())]


class Sweeps(Study):
    name = "sweeps"
    tables = ("sweeps",)
    section = ConfigSection(
        OneOrMore[SweepSpec],
        "How does a metric move with one option, or two?",
        default=[],
        for_game=lambda game: game.varied | {"items": game.varied},
    )
    place = 20
    varies_the_rules = True

    def __init__(self, experiment: Experiment, specs: list[SweepSpec]) -> None:
        super().__init__(experiment)
        self.goals = {goal.metric: goal for goal in goals_of(experiment)}
        self.sweeps = []
        for at, spec in enumerate(specs):
            keys = (self.name, at)
            tries = experiment.reader.values_to_try(spec.vary, (*keys, "vary"))
            if len(tries) > 2:
                raise self.error(_("A sweep varies one option or two. For more, use tune."), at, "vary")
            variant = experiment.variant(spec.variant, (*keys, "variant"))
            metric = experiment.metric(spec.metric, (*keys, "metric"))
            experiment.warnings.extend(varied_while_off(experiment, variant.options, tries))
            self.sweeps.append(Sweep(variant, tries, metric, spec.games))
        points = sum(math.prod(map(len, sweep.tries.values())) for sweep in self.sweeps)
        self.plan(
            points * len(experiment.tables),
            max(sweep.games for sweep in self.sweeps),
            _("List fewer values, or use fewer tables."),
        )

    def changes(self) -> Iterable[tuple[Options, Mapping[str, object]]]:
        return [(sweep.variant.options, changes) for sweep in self.sweeps for changes in sweep.points]

    def run(self, sampler: Sampler) -> Finding:
        rows, described = list[Columns](), list[SweepInfo]()
        for number, sweep in enumerate(self.sweeps, start=1):
            own, fewest = self._rows(sweep, sampler)
            rows += [{"sweep": number} | row for row in own]
            described.append(
                SweepInfo(
                    variant=sweep.variant.name,
                    options=list(sweep.tries),
                    metric=sweep.metric,
                    games=sweep.games or sampler.games,
                    fewest_games=fewest,
                )
            )
        return Finding({"sweeps": pd.DataFrame(rows)}, SweepsInfo(sweeps=described, skipped=self.skipped))

    def _estimates(
        self, sampler: Sampler, scenarios: list[Scenario], metrics: list[str], games: int
    ) -> tuple[list[Estimates], int]:
        """With the fewest games that any had. A point is dropped only if all its figures are goals' and clearly miss."""
        race = Race(sampler, list(self.goals.values()), games, racing.FIRST_SHOWN)
        dropped = race.settled(scenarios, metrics, {MISSED})
        rest = [scenario for scenario, standing in zip(scenarios, dropped, strict=True) if not standing]
        in_full = iter(estimates_over_paces(sampler, rest, metrics, games))
        found = [standing.estimates if standing else next(in_full) for standing in dropped]
        fewest = min((standing.games for standing in dropped if standing), default=games)
        return [{metric: estimates[metric] for metric in metrics} for estimates in found], fewest

    def _rows(self, sweep: Sweep, sampler: Sampler) -> tuple[list[Columns], int]:
        points = [
            (table, changes, self.scenario_or_skip(sweep.variant.options, changes, table))
            for table in self.experiment.tables
            for changes in sweep.points
        ]
        metrics = list(dict.fromkeys([sweep.metric, *self.goals]))
        scenarios = [stopped_early(scenario, metrics) for _table, _changes, scenario in points if scenario]
        found, fewest = self._estimates(sampler, scenarios, metrics, sweep.games or sampler.games)
        played, rows = iter(found), []
        for table, changes, scenario in points:
            estimates = next(played) if scenario else dict.fromkeys(metrics, not_known())
            (option, value), (option_2, value_2), *_more = [*changes.items(), ("", "")]
            where = {"variant": sweep.variant.name, **table.columns, "option": option, "setting": written(value)}
            where |= {"option_2": option_2, "setting_2": written(value_2)}
            for metric, estimate in estimates.items():
                goal = self.goals.get(metric)
                verdict = (
                    "skipped" if not scenario else goal.verdict(estimate) if goal and goal.applies_to(table) else ""
                )
                doubted = (
                    doubts(sampler, goal, verdict, sweep.variant.name, scenario, sweep.games or sampler.games)
                    if goal and scenario
                    else {"refuted": False, "cut_off": False}
                )
                rows += metric_rows(where, {metric: estimate}, verdict=verdict, **doubted)
        return rows, fewest

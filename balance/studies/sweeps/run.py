"""How many? A metric over the values of one option, or of two."""

import math
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

import pandas as pd

from balance.analysis import racing
from balance.analysis.doubts import NO_DOUBTS, doubts
from balance.analysis.goals import goals_of
from balance.analysis.house_rules import varied_while_off
from balance.analysis.last_minute import stopped_early
from balance.analysis.racing import Race
from balance.analysis.sample import metric_rows
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.config.sections import Name, OneOrMore
from balance.config.studies import ConfigSection, StudySpec, Vary
from balance.config.variants import Variant
from balance.i18n import _, written
from balance.kit.options import Options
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
            own, info = self._play(sweep, sampler)
            rows += [{"sweep": number} | row for row in own]
            described.append(info)
        return Finding({"sweeps": pd.DataFrame(rows)}, SweepsInfo(sweeps=described, skipped=self.skipped))

    def _play(self, sweep: Sweep, sampler: Sampler) -> tuple[list[Columns], SweepInfo]:
        """A point is dropped early only if all its figures are goals' and clearly miss."""
        variant, games = sweep.variant.name, sweep.games or sampler.games
        points = [
            (table, changes, self.scenario_or_skip(sweep.variant.options, changes, table))
            for table in self.experiment.tables
            for changes in sweep.points
        ]
        metrics = list(dict.fromkeys([sweep.metric, *self.goals]))
        scenarios = [stopped_early(scenario, metrics) for _table, _changes, scenario in points if scenario]
        found = Race(sampler, list(self.goals.values()), games, racing.FIRST_SHOWN).figures(
            scenarios, metrics, {MISSED}
        )
        played, rows = (estimates for _games, estimates in found), []
        for table, changes, scenario in points:
            estimates = next(played) if scenario else dict.fromkeys(metrics, not_known())
            (option, value), (option_2, value_2), *_more = [*changes.items(), ("", "")]
            where = {"variant": variant, **table.columns, "option": option, "setting": written(value)}
            where |= {"option_2": option_2, "setting_2": written(value_2)}
            for metric in metrics:
                verdict, doubted = "" if scenario else "skipped", NO_DOUBTS
                if scenario and (goal := self.goals.get(metric)) and goal.applies_to(table):
                    verdict = goal.verdict(estimates[metric])
                    doubted = doubts(sampler, goal, verdict, variant, scenario, games)
                rows += metric_rows(where, {metric: estimates[metric]}, verdict=verdict, **doubted)
        fewest = min((own for own, _estimates in found), default=games)
        return rows, SweepInfo(
            variant=variant, options=list(sweep.tries), metric=sweep.metric, games=games, fewest_games=fewest
        )

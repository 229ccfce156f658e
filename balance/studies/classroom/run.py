"""Before the bell: whether all of a class's tables finish in the slot, and how long the first player out waits."""

import math

import numpy as np
import pandas as pd

from balance.analysis.comparison import main_scenarios
from balance.analysis.distributions import ended_by_step
from balance.analysis.sample import Sample, columns_of
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.i18n import _
from balance.results.rows import Columns
from balance.stats.estimate import Estimate
from balance.stats.quantiles import quantile
from balance.studies.classroom.info import ClassroomInfo
from balance.studies.classroom.spec import SECTION, ClassroomSpec


class Classroom(Study):
    name = "classroom"
    tables = ("classroom",)
    section = SECTION
    place = 60
    over_paces = True

    def __init__(self, experiment: Experiment, spec: ClassroomSpec) -> None:
        super().__init__(experiment)
        if spec.set_up >= spec.minutes:
            raise experiment.document.error([self.name, "set_up"], _("The set-up leaves no time to play."))
        self.spec, self.minutes = spec, spec.minutes - spec.set_up
        experiment.marks.add(self.minutes)
        self.plan(len(experiment.cases()), spec.games, _("Use fewer policies, variants or tables."))

    def run(self, sampler: Sampler) -> Finding:
        samples = sampler.samples(main_scenarios(self.experiment), self.games)
        rows: list[Columns] = []
        ended: dict[str, list[list[int]]] = {name: [] for name in self.experiment.found}
        for (variant, table), sample in zip(self.experiment.cases(), samples, strict=True):
            rows += [
                {"variant": variant.name, **table.columns, "metric": metric, **columns_of(estimate)}
                for metric, estimate in self._estimates(sample).items()
            ]
            if variant.name in ended:
                ended[variant.name].append(ended_by_step(sample).tolist())
        return Finding({"classroom": pd.DataFrame(rows)}, ClassroomInfo(**self.spec.model_dump(), ended=ended))

    def _estimates(self, sample: Sample) -> dict[str, Estimate]:
        one, tables = sample.over_within(self.minutes), self.spec.tables
        limit = sample.scenario.time_limit if sample.total("unfinished") == 0 else None
        last = sample.minutes_quantile(0.5 ** (1 / tables))
        if limit and math.isnan(last.value):
            last = Estimate(limit, last.low, limit, last.games)
        return {
            "one_table_finishes": one,
            "all_tables_finish": Estimate(one.value**tables, one.low**tables, one.high**tables, one.games),
            "last_table_median": last,
            "wait_median": _wait(sample, 0.5),
            "wait_p90": _wait(sample, 0.9),
        }


def _wait(sample: Sample, q: float) -> Estimate:
    """Among games in which someone goes out. It is a number if the games cut off cannot change it."""
    ended, cut = sample.tally["wait_seconds"], sample.tally["cut_wait_seconds"]
    at_least = np.zeros(max(len(ended), len(cut)), np.int64)
    at_least[: len(ended)] += ended
    at_least[: len(cut)] += cut
    least = quantile(at_least, 0, math.inf, q, unit=60)
    if not cut.any():
        return least
    most = quantile(ended, int(cut.sum()), math.inf, q, unit=60)
    return Estimate(least.value if least.value == most.value else math.nan, least.low, most.high, least.games)

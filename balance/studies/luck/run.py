"""Each source of chance is held in turn, and changed in turn (Goodman and others 2025)."""

import math
from dataclasses import replace

import pandas as pd

from balance.analysis.rematches import same_result, same_winner
from balance.analysis.sample import Sample, columns_of, is_cooperative
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.config.studies import AtOneTable
from balance.play.rematches import SOURCES
from balance.play.scenario import REMATCH_BY_SOURCE, Scenario
from balance.stats.estimate import Estimate, kappa, not_known, share
from balance.studies.luck.info import CHANGES, DECIDES, MEASURED, NOT_MEASURED, UNUSED
from balance.studies.luck.spec import SECTION

PLAYINGS = 1 + 2 * len(SOURCES)


class Luck(Study):
    name = "luck"
    tables = ("luck",)
    section = SECTION
    place = 52

    def __init__(self, experiment: Experiment, spec: AtOneTable) -> None:
        super().__init__(experiment)
        self.table = self.one_table(spec)
        self.scenarios = {
            name: experiment.scenario(variant.options, self.table) for name, variant in experiment.variants.items()
        }
        self.size, self.games = PLAYINGS * len(self.scenarios), spec.games or experiment.config.games

    def workload(self) -> list[tuple[Scenario, int]]:
        return [(scenario, PLAYINGS * self.games) for scenario in self.scenarios.values()]

    def run(self, sampler: Sampler) -> Finding:
        scenarios, rows = list(self.scenarios.values()), []
        rematches = sampler.samples([replace(each, mode=REMATCH_BY_SOURCE) for each in scenarios], self.games)
        for variant, sample, usual in zip(self.scenarios, rematches, sampler.samples(scenarios), strict=True):
            as_one = bool(usual.scenario.game.table_wins) or len(usual.scenario.sides) == 1
            for source in SOURCES:
                verdict, found = _of_source(sample, source, as_one or is_cooperative([usual]))
                where = {"variant": variant, **self.table.columns, "source": source}
                rows += [
                    where | {"metric": metric} | columns_of(estimate) | {"verdict": verdict}
                    for metric, estimate in zip((DECIDES, CHANGES), found, strict=True)
                ]
        return Finding({self.name: pd.DataFrame(rows)})


def _of_source(sample: Sample, source: str, as_one: bool) -> tuple[str, list[Estimate]]:
    own = {name.removeprefix(f"{source}."): sums for name, sums in sample.tally.items() if name.startswith(source)}
    held = Sample(sample.scenario, own)
    decides = kappa(*(same_result if as_one else same_winner)(held))
    changes = share(held.blocks("other_winners"), held.blocks("sum.games"))
    if not sample.names_winners or math.isnan(decides.value):
        return NOT_MEASURED, [not_known(), not_known()]
    if not own["other_game"].any():
        return UNUSED, [not_known(sample.games), changes]
    return MEASURED, [decides, changes]

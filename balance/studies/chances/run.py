"""How often the leader loses, when the game is decided, and how long a beaten player plays on."""

from dataclasses import replace

import numpy as np
import pandas as pd

from balance.analysis.sample import Sample, columns_of
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.config.studies import AtOneTable
from balance.kit.game import Game
from balance.play.batches import TRACED_GAMES
from balance.play.scenario import STANDINGS, Scenario
from balance.stats.estimate import not_known
from balance.studies.chances.measures import KEYS, Found, measured
from balance.studies.chances.spec import SECTION


class Chances(Study):
    name = "chances"
    tables = ("chances",)
    section = SECTION
    place = 54

    def __init__(self, experiment: Experiment, spec: AtOneTable) -> None:
        super().__init__(experiment)
        self.table = self.one_table(spec)
        self.scenarios = {
            name: experiment.scenario(variant.options, self.table) for name, variant in experiment.variants.items()
        }
        self.size, self.games = len(self.scenarios), min(TRACED_GAMES, spec.games or experiment.config.games)

    def workload(self) -> list[tuple[Scenario, int]]:
        return [(scenario, self.games) for scenario in self.scenarios.values()]

    def run(self, sampler: Sampler) -> Finding:
        samples = sampler.samples([replace(each, mode=STANDINGS) for each in self.scenarios.values()], self.games)
        rows = []
        for variant, sample in zip(self.scenarios, samples, strict=True):
            found = _found(sample)
            rows += [
                {"variant": variant, **self.table.columns, "metric": metric, "tenth": tenth}
                | columns_of(found.get((metric, tenth), not_known()))
                | {"played": sample.games}
                for metric, tenth in KEYS
            ]
        return Finding({self.name: pd.DataFrame(rows)})


def _found(sample: Sample) -> Found:
    scenario, sides = sample.scenario, sample.scenario.sides
    counted = sample.tally["each.winners"] != 0
    winners, clock, standings = (sample.tally[f"each.{name}"][counted] for name in ("winners", "clock", "standings"))
    won = np.stack([winners & sum(1 << seat for seat in side) != 0 for side in sides], axis=1)
    if scenario.game.standing is Game.standing or len(won) < 2 or won.all():
        return {}
    of_sides = np.stack([standings[:, 1:-1, side].max(axis=2) for side in sides], axis=2)
    return measured(of_sides, won, (clock[:, -1:] - clock[:, 1:-1]) * scenario.pace_scale / 60_000)

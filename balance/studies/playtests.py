"""Real playtests: whether the model agrees with them, and the pace that fits them best."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from balance.config.experiment import Experiment, Table
from balance.config.playtests import Playtest, read_playtests
from balance.errors import InputError
from balance.games.scenario import Scenario
from balance.games.tallies import MAX_MINUTES
from balance.i18n import _
from balance.stats.pace import Observed, fit_pace, tail_chances
from balance.studies.lab import Finding, Lab
from balance.studies.sample import Sample, columns_of
from balance.studies.study import Study

MODEL_GAMES = 20_000
REACH = 5  # the model plays on to this many times the longest playtest, since a real table may be that much quicker
QUANTILES = {"model_p05": 0.05, "model_median": 0.5, "model_p95": 0.95}


class Playtests(Study):
    name = "playtests"
    tables = ("playtest_games", "pace_fit")

    def __init__(self, experiment: Experiment, file: str) -> None:
        super().__init__(experiment)
        self.groups: dict[tuple[str, int], list[Playtest]] = {}
        playtests = read_playtests(experiment, file)
        for playtest in playtests:
            self.groups.setdefault((playtest.variant, playtest.players), []).append(playtest)
        self.rounding = 0.5 if all(playtest.minutes % 1 == 0 for playtest in playtests) else 0.05
        longest = max(playtest.minutes for playtest in playtests)
        self.horizon = min(MAX_MINUTES, max(experiment.config.horizon, REACH * longest))
        self.scenarios = {
            policy: [self._scenario(group[0], table) for group in self.groups.values()]
            for policy, table in {table.policy: table for table in experiment.tables}.items()
        }
        self.plan(
            len(self.groups) * len(self.scenarios),
            min(MODEL_GAMES, experiment.config.games),
            _("Use fewer policies, variants or tables."),
        )

    def _scenario(self, playtest: Playtest, table: Table) -> Scenario:
        """Without any time limit: a playtest that one stopped is censored, like any other that was stopped."""
        if len(set(table.seats)) > 1 and playtest.players != table.players:
            raise playtest.row.error(
                "players", _("The config's seats are for {players} players.", players=table.players)
            )
        seats = table.seats if playtest.players == table.players else table.seats[:1] * playtest.players
        try:
            scenario = self.experiment.scenario(self.experiment.variants[playtest.variant].options, Table(seats))
        except InputError as error:
            raise playtest.row.error("players", error.placed) from None
        settings = {name: None if name == "time_limit" else value for name, value in scenario.settings.items()}
        return replace(scenario, settings=settings, horizon=self.horizon)

    def run(self, lab: Lab) -> Finding:
        rows, fits = [], []
        for policy, scenarios in self.scenarios.items():
            samples = list(zip(self.groups.values(), lab.samples(scenarios, self.games), strict=True))
            observed = [self._observed(group, sample) for group, sample in samples]
            pace = fit_pace(observed)
            own = [
                row
                for (group, sample), each in zip(samples, observed, strict=True)
                for row in _rows(group, sample, each, policy, pace.games)
            ]
            surprises = sum(row["surprising"] for row in own)
            agrees = pace.low <= 1 <= pace.high and not surprises
            fits.append({"policy": policy, **columns_of(pace, "pace_scale"), "surprising": surprises, "agrees": agrees})
            rows += own
        return Finding(
            {"playtest_games": pd.DataFrame(rows), "pace_fit": pd.DataFrame(fits)}, {"horizon": self.horizon}
        )

    def _observed(self, group: list[Playtest], sample: Sample) -> Observed:
        minutes, finished = np.array([each.minutes for each in group]), np.array([each.finished for each in group])
        return Observed(sample.tally["finished_seconds"], sample.games, minutes, finished, self.rounding)


def _rows(
    group: list[Playtest], sample: Sample, observed: Observed, policy: str, playtests: int
) -> list[dict[str, Any]]:
    """A playtest is surprising if the model would give one so extreme in under 5% of whole tables like this."""
    model = {name: sample.minutes_quantile(q).value for name, q in QUANTILES.items()}
    return [
        {"variant": each.variant, "players": each.players, "policy": policy, "minutes": float(each.minutes)}
        | {"finished": each.finished, **model, "tail_chance": chance, "surprising": chance < 0.025 / playtests}
        for each, chance in zip(group, tail_chances(observed).tolist(), strict=True)
    ]

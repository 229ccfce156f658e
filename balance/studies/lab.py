"""Where studies have their scenarios played. One that several of them need is played once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from balance.config.experiment import Experiment
from balance.engine.runner import Request, Runner
from balance.games.batches import WATCHED_GAMES
from balance.games.binding import COMPILING, needs_compiling
from balance.games.declare.metrics import family_of
from balance.games.scenario import WATCH, Scenario
from balance.i18n import _
from balance.stats.estimate import Estimate
from balance.studies.sample import Sample


@dataclass
class Finding:
    """A study's tables, and whatever else its part of the report needs, as plain data."""

    tables: dict[str, pd.DataFrame]
    about: dict[str, Any] = field(default_factory=dict)


def request_for(scenario: Scenario, games: int) -> Request:
    watched = scenario.mode == WATCH
    games = min(games, WATCHED_GAMES) if watched else games
    return Request(scenario.key, scenario.payload, games, (frozenset(scenario.seats), scenario.mode), not watched)


class Lab:
    def __init__(self, experiment: Experiment, runner: Runner) -> None:
        self.experiment, self.runner = experiment, runner
        self._told_of_compiling = not runner.workers.threads  # elsewhere, this machine's cache says nothing

    @property
    def games(self) -> int:
        return self.experiment.config.games

    def samples(self, scenarios: Sequence[Scenario], games: int | None = None) -> Iterator[Sample]:
        """Played together, and then unpacked one at a time."""
        requests = [request_for(scenario, games or self.games) for scenario in scenarios]
        self._tell_of_compiling(zip(scenarios, requests, strict=True))
        self.runner.run(requests)
        return (
            Sample(scenario, self.runner.tally(request)) for scenario, request in zip(scenarios, requests, strict=True)
        )

    def estimates(
        self, scenarios: Sequence[Scenario], metrics: Iterable[str], games: int | None = None
    ) -> list[dict[str, Estimate]]:
        """Scenarios that are the same get the same objects."""
        distinct = list({scenario.key: scenario for scenario in scenarios}.values())
        found: dict[str, dict[str, Estimate]] = {scenario.key: {} for scenario in distinct}
        declared, metrics = self.experiment.game.all_metrics, list(metrics)
        for watched in (False, True):
            if names := [name for name in metrics if declared[family_of(name)[0]].watched == watched]:
                for estimates, sample in zip(
                    found.values(), self.samples(watching(distinct) if watched else distinct, games), strict=True
                ):
                    estimates |= {name: sample.estimate(name) for name in names}
        return [found[scenario.key] for scenario in scenarios]

    def _tell_of_compiling(self, asked: Iterable[tuple[Scenario, Request]]) -> None:
        kinds = {request.kind: (scenario, request) for scenario, request in asked}
        if not self._told_of_compiling and any(
            needs_compiling(scenario) and self.runner.missing(request) for scenario, request in kinds.values()
        ):
            self._told_of_compiling = True
            self.runner.listener.note(_(COMPILING))


def watching(scenarios: Iterable[Scenario]) -> list[Scenario]:
    return [replace(scenario, mode=WATCH) for scenario in scenarios]

"""The games of every combination at one table, and what is kept of them for the report's switches."""

from collections.abc import Iterable, Sequence

import numpy as np

from balance.analysis.distributions import played_of
from balance.analysis.goal import QUANTILES, Goal
from balance.analysis.goals import goals_of
from balance.analysis.last_minute import stopped_early
from balance.analysis.racing import Estimates
from balance.analysis.sample import Sample
from balance.analysis.sampler import Sampler
from balance.config.experiment import Seating
from balance.kit.metrics import CLASS_FINISHES, WITHIN, family_of
from balance.play.scenario import Scenario
from balance.results import UNDECIDABLE
from balance.results.played import Played, Stopped, packed
from balance.stats.estimate import Estimate
from balance.studies.attribution.info import Combinations

PILOT_PART, FEWEST_IN_PILOT = 20, 500
WORTH_STOPPING = 0.75  # of the minutes of play: to save less is not worth a rougher histogram


class Coalitions:
    """A combination whose games run far past the last minute that matters has only a pilot played to the horizon."""

    def __init__(self, sampler: Sampler, table: Seating, metric: str, games: int) -> None:
        self._sampler, self._metric, self._games = sampler, metric, games
        self._pilot = max(FEWEST_IN_PILOT, games // PILOT_PART)
        self._goals = [goal for goal in goals_of(sampler.experiment) if goal.applies_to(table)]
        if lesson := sampler.experiment.lesson:  # combinations are kept table by table, and so is their part in it
            self._goals = [
                goal._replace(metric=f"over_within_{lesson.minutes_left}") if goal.metric == CLASS_FINISHES else goal
                for goal in self._goals
            ]
        named = [goal.metric for goal in self._goals] or ["minutes_p90", *sampler.experiment.game.headline]
        # No game is traced for the switches' sake.
        is_traced = sampler.needs_tracing(metric)
        self._shown = [
            name for name in dict.fromkeys(["minutes_median", *named]) if is_traced or not sampler.needs_tracing(name)
        ]
        self._goals = [goal for goal in self._goals if goal.metric in self._shown]

    def first_look(self, scenarios: Sequence[Scenario]) -> list[Estimate]:
        """The metric of a few, by the least play."""
        cheapest = [self._short(each) or each for each in scenarios]
        return [found[self._metric] for found in self._sampler.estimates(cheapest, [self._metric], self._games)]

    def play(self, scenarios: Sequence[Scenario], in_full: Iterable[Scenario]) -> tuple[list[Estimate], Combinations]:
        """The metric of each, from all its games. Those that are the same get the same object."""
        distinct, whole = {each.key: each for each in scenarios}, {each.key for each in in_full}
        found = self._stopped([each for key, each in distinct.items() if key not in whole and self._short(each)])
        rest = [each for key, each in distinct.items() if key not in found]
        for scenario, (sample, estimates) in zip(rest, self._measured(rest, self._games), strict=True):
            found[scenario.key] = estimates[self._metric], self._kept(sample, estimates)
        places = {key: at for at, key in enumerate(distinct)}
        kept = Combinations(
            played=packed(found[key][1] for key in distinct), places=[places[each.key] for each in scenarios]
        )
        return [found[each.key][0] for each in scenarios], kept

    def _short(self, scenario: Scenario) -> Scenario | None:
        short = stopped_early(scenario, [self._metric], self._goals)
        return short if short.horizon < scenario.horizon and self._pilot < WORTH_STOPPING * self._games else None

    def _stopped(self, scenarios: list[Scenario]) -> dict[str, tuple[Estimate, Played]]:
        """By key, those for which it pays to stop early, and changes no verdict that the switches show."""
        pilots = [
            (scenario.key, short, self._kept(sample, estimates), estimates)
            for scenario, (sample, estimates) in zip(scenarios, self._measured(scenarios, self._pilot), strict=True)
            if (short := self._short(scenario)) and self._pays(sample, short.horizon)
        ]
        found = {}
        played = self._measured([short for _key, short, *_pilot in pilots], self._games)
        for (key, short, pilot, rough), (sample, estimates) in zip(pilots, played, strict=True):
            settled = {name: each for name, each in estimates.items() if _is_settled(name, each, short.horizon)}
            if all(
                goal.metric in settled or _agree(goal, rough[goal.metric], estimates[goal.metric])
                for goal in self._goals
            ):
                stopped = Stopped(short.horizon, self._kept(sample, settled))
                found[key] = estimates[self._metric], pilot._replace(stopped=stopped)
        return found

    def _pays(self, pilot: Sample, last_minute: float) -> bool:
        counts = pilot.tally["finished_seconds"]
        minutes = np.arange(len(counts)) / 60
        short, whole = (
            counts @ np.minimum(minutes, cut) + pilot.censored * cut for cut in (last_minute, pilot.censored_at)
        )
        return bool(self._games * short + self._pilot * whole < WORTH_STOPPING * self._games * whole)

    def _measured(self, scenarios: Sequence[Scenario], games: int) -> Iterable[tuple[Sample, Estimates]]:
        return self._sampler.measured(scenarios, dict.fromkeys([self._metric, *self._shown]), games)

    def _kept(self, sample: Sample, estimates: Estimates) -> Played:
        return played_of(sample, {name: each for name, each in estimates.items() if name in self._shown})


def _agree(goal: Goal, of_pilot: Estimate, of_all: Estimate) -> bool:
    return goal.verdict(of_pilot) == goal.verdict(of_all) != UNDECIDABLE


def _is_settled(metric: str, estimate: Estimate, last_minute: float) -> bool:
    """Whether games that were stopped then give just what whole games would."""
    family, minutes = family_of(metric)
    if family in WITHIN:
        return (minutes or 0) < last_minute
    return metric in QUANTILES and estimate.high < last_minute

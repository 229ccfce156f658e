"""Playing no more of a rule set once it clearly misses the goals."""

from collections.abc import Iterator, Mapping, Sequence

from balance.config.experiment import Seating
from balance.kit.metrics import family_of
from balance.sampling.goal import Goal
from balance.sampling.last_minute import stopped_early
from balance.sampling.paces import estimates_over_paces
from balance.sampling.sampler import Sampler
from balance.simulation.scenario import Scenario
from balance.stats.estimate import Estimate
from balance.stats.sequential import looks

RISK = 0.01  # that a rule set which meets the goals is dropped, over all its looks, tables and goals

Entrant = Mapping[Seating, Scenario]
Estimates = dict[str, Estimate]


class Race:
    """What it decides follows from the first so many games of a seed alone, whatever else has been played."""

    def __init__(self, sampler: Sampler, goals: Sequence[Goal], games: int, fewest: int, tables: int = 1) -> None:
        declared = sampler.experiment.game.all_metrics
        # Traced games are played from the first again at each look.
        self.goals = [goal for goal in goals if not declared[family_of(goal.metric)[0]].watched]
        self.looks = looks(games, fewest) if self.goals else []
        self._sampler = sampler.with_tail(RISK / max(1, 2 * len(self.goals) * len(self.looks) * tables))
        self._metrics = [goal.metric for goal in self.goals]
        self._seen: dict[tuple[str, int], Estimates] = {}

    def _look(self, scenarios: Sequence[Scenario], games: int) -> list[Estimates]:
        new = [scenario for scenario in scenarios if (scenario.key, games) not in self._seen]
        for scenario, found in zip(new, estimates_over_paces(self._sampler, new, self._metrics, games), strict=True):
            self._seen[scenario.key, games] = found
        return [self._seen[scenario.key, games] for scenario in scenarios]

    def _steps(self, tables: Sequence[Seating]) -> Iterator[tuple[int, Seating]]:
        """A game lists its policies from the simplest, which is the cheapest to play."""
        policies = list(self._sampler.experiment.game.all_policies)
        in_order = sorted(tables, key=lambda table: max(policies.index(seat.policy) for seat in table.seats))
        return ((games, table) for games in self.looks for table in in_order)

    def shortfalls(self, entrants: Sequence[Entrant], slack: float = 0) -> list[float]:
        """The least by which each misses the goals, each at its worst table. Past `slack`, it plays no further."""
        misses = [[0.0] * len(self.goals) for _entrant in entrants]
        for games, table in self._steps(list(entrants[0]) if entrants else []):
            running = {
                at: scenario
                for at, entrant in enumerate(entrants)
                if sum(misses[at]) <= slack and (scenario := self._for_a_look(entrant[table], games))
            }
            for at, found in zip(running, self._look(list(running.values()), games), strict=True):
                misses[at] = [
                    max(miss, goal.least_shortfall(found[goal.metric])) if goal.applies_to(table) else miss
                    for miss, goal in zip(misses[at], self.goals, strict=True)
                ]
        return [sum(each) for each in misses]

    def _for_a_look(self, scenario: Scenario, games: int) -> Scenario | None:
        """Games that are too short to give the goals' figures are lost on a survivor, so only the early looks use them."""
        short = stopped_early(scenario, (), self.goals)
        is_lost = short.horizon != stopped_early(scenario, self._metrics).horizon
        return None if is_lost and 4 * games > self.looks[-1] else short

    def missing_all(self, scenarios: Sequence[Scenario]) -> dict[str, Estimates]:
        """By key, those that clearly miss every goal before the last look, with the figures that show it."""
        dropped: dict[str, Estimates] = {}
        for games in self.looks[:-1]:
            running = [scenario for scenario in scenarios if scenario.key not in dropped]
            for scenario, found in zip(running, self._look(running, games), strict=True):
                if all(goal.least_shortfall(found[goal.metric]) > 0 for goal in self.goals):
                    dropped[scenario.key] = found
        return dropped

"""Playing no more of a rule set once the games so far have settled how it stands against the goals."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product, zip_longest
from math import isfinite

from balance.analysis.goal import Goal
from balance.analysis.last_minute import stopped_early
from balance.analysis.paces import estimates_over_paces
from balance.analysis.sampler import Sampler
from balance.config.experiment import Seating
from balance.play.scenario import Scenario
from balance.stats.estimate import Estimate
from balance.stats.sequential import looks

RISK = 0.01  # that a rule set which meets the goals is dropped, over all its looks, tables and goals
FIRST_SHOWN = 2000  # the fewest games at which a figure that is reported may stop
DEARER = 4  # about how many times as long a policy takes as the one before it

Entrant = Mapping[Seating, Scenario]
Estimates = dict[str, Estimate]
Figures = tuple[int, Estimates]  # with the games that they are from


@dataclass
class Standing:
    """What the looks at one entrant have shown."""

    misses: dict[Goal, float] = field(default_factory=dict)  # the least by which it misses each, at its worst table
    games: int = 0  # these three are of the latest look
    estimates: Estimates = field(default_factory=dict)
    verdicts: set[str] = field(default_factory=set)

    @property
    def least_shortfall(self) -> float:
        return sum(self.misses.values())

    def note(self, goals: Sequence[Goal], games: int, estimates: Estimates) -> None:
        self.games, self.estimates = games, estimates
        self.verdicts = {goal.verdict(estimates[goal.metric]) for goal in goals}
        for goal in goals:
            self.misses[goal] = max(self.misses.get(goal, 0), goal.least_shortfall(estimates[goal.metric]))


def costs(sampler: Sampler, tables: Iterable[Seating]) -> dict[Seating, int]:
    """Of a game at each, the cheapest first. It is a guess from the order of the policies: a timing would vary."""
    policies = list(sampler.experiment.game.all_policies)
    ranks = {table: max(policies.index(seat.policy) for seat in table.seats) for table in tables}
    distinct = sorted(set(ranks.values()))
    return {table: DEARER ** distinct.index(ranks[table]) for table in sorted(ranks, key=ranks.__getitem__)}


class Race:
    """What it decides follows from the first so many games of a seed alone, whatever else has been played."""

    def __init__(self, sampler: Sampler, goals: Sequence[Goal], games: int, fewest: int, tables: int = 1) -> None:
        # Traced games are played from the first again at each look.
        self.goals = [goal for goal in goals if not sampler.needs_tracing(goal.metric)]
        self.looks = looks(games, fewest) if self.goals else []
        bounds = sum(isfinite(bound) for goal in self.goals for bound in (goal.least, goal.most))
        self._for_all_games, self._games = sampler, games
        self._sampler = replace(sampler, tail=RISK / max(1, bounds * len(self.looks) * tables))
        self._metrics = [goal.metric for goal in self.goals]
        self._seen: dict[tuple[object, ...], Estimates] = {}

    def shortfalls(self, entrants: Sequence[Entrant], slack: float = 0) -> list[float]:
        """The least by which each misses the goals, each at its worst table. Past `slack`, it plays no further."""
        standings = self._run(entrants, self.looks, lambda each: each.least_shortfall > slack, self._for_a_look)
        return [each.least_shortfall for each in standings]

    def figures(self, scenarios: Sequence[Scenario], metrics: Collection[str], verdicts: set[str]) -> list[Figures]:
        """Each is played in full, unless all `metrics` race and an early look gives one of `verdicts` on every goal."""

        def is_settled(standing: Standing) -> bool:
            return bool(standing.verdicts) and standing.verdicts <= verdicts

        entrants = [{Seating(scenario.seats): stopped_early(scenario, metrics)} for scenario in scenarios]
        early = self.looks[:-1] if set(metrics) <= set(self._metrics) else []
        standings = self._run(entrants, early, is_settled, lambda scenario, _games: scenario)
        rest = [scenario for scenario, standing in zip(scenarios, standings, strict=True) if not is_settled(standing)]
        in_full = iter(estimates_over_paces(self._for_all_games, rest, metrics, self._games))
        return [
            (each.games, each.estimates) if is_settled(each) else (self._games, next(in_full)) for each in standings
        ]

    def _run(
        self,
        entrants: Sequence[Entrant],
        at_games: Sequence[int],
        is_over: Callable[[Standing], bool],
        played_as: Callable[[Scenario, int], Scenario | None],
    ) -> list[Standing]:
        standings = [Standing() for _entrant in entrants]
        for steps in zip_longest(*(self._steps(entrant, at_games) for entrant in entrants)):
            together: dict[int, list[tuple[Standing, Seating, Scenario]]] = {}
            for entrant, standing, step in zip(entrants, standings, steps, strict=True):
                if step and not is_over(standing):
                    games, table = step
                    if scenario := played_as(entrant[table], games):
                        together.setdefault(games, []).append((standing, table, scenario))
            for games, running in together.items():
                found = self._look([scenario for *_who, scenario in running], games)
                for (standing, table, _scenario), estimates in zip(running, found, strict=True):
                    standing.note([goal for goal in self.goals if goal.applies_to(table)], games, estimates)
        return standings

    def _steps(self, entrant: Entrant, at_games: Sequence[int]) -> list[tuple[int, Seating]]:
        """The cheapest look first, since a miss there spares all the others."""
        cost = costs(self._sampler, entrant)
        return sorted(product(at_games, cost), key=lambda step: step[0] * cost[step[1]])

    def _look(self, scenarios: Sequence[Scenario], games: int) -> list[Estimates]:
        # Rules that are alike at this table may differ at another of the class.
        classmates = self._sampler.experiment.classmates
        keys = [(games, each.key, *(other.key for other in classmates(each).values())) for each in scenarios]
        new = {key: scenario for key, scenario in zip(keys, scenarios, strict=True) if key not in self._seen}
        found = estimates_over_paces(self._sampler, list(new.values()), self._metrics, games)
        self._seen.update(zip(new, found, strict=True))
        return [self._seen[key] for key in keys]

    def _for_a_look(self, scenario: Scenario, games: int) -> Scenario | None:
        """Games that are too short to give the goals' figures are lost on a survivor, so only the early looks use them."""
        short = stopped_early(scenario, (), self.goals)
        is_lost = short.horizon != stopped_early(scenario, self._metrics).horizon
        return None if is_lost and 4 * games > self.looks[-1] else short

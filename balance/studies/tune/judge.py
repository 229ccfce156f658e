"""Plays candidates, as far as each question about them needs, and gives them their figures."""

import math
from collections.abc import Mapping, Sequence

from balance.analysis import racing
from balance.analysis.goal import Goal
from balance.analysis.last_minute import stopped_early
from balance.analysis.paces import estimates_over_paces
from balance.analysis.racing import Estimates, Figures, Race, costs
from balance.analysis.sampler import Sampler
from balance.config.experiment import Seating
from balance.results import MET, MISSED
from balance.studies.tune.candidate import Candidate
from balance.studies.tune.objective import Objective

FIRST_LOOK = 250  # the fewest games on which a candidate is dropped
GLANCE = 16  # one game in so many ranks the dropped, and no figure is shown with fewer


class Judge:
    """All that it plays has the same number of `games`, when played in full."""

    def __init__(self, sampler: Sampler, goals: list[Goal], objective: Objective | None, games: int) -> None:
        self.sampler, self.goals, self.objective, self.games = sampler, goals, objective, games
        self._metrics = list(dict.fromkeys(each.metric for each in (*goals, objective) if each))
        self._races: dict[tuple[int, int], Race] = {}

    @property
    def games_for_dropped(self) -> int:
        """One that clearly misses the goals can only be the nearest, or a runner-up."""
        return min(self.games, max(racing.FIRST_SHOWN, self.games // 4))

    def with_games(self, games: int) -> "Judge":
        return Judge(self.sampler, self.goals, self.objective, games)

    def in_full(self, candidates: Sequence[Candidate]) -> None:
        for candidate, found in zip(candidates, self._estimates(candidates), strict=True):
            self._score(candidate, [(self.games, estimates) for estimates in found.values()])

    def until_settled(self, candidate: Candidate) -> None:
        """For one that is only shown: a table stops once each goal is clearly met there, or clearly missed."""
        race = self._race(max(racing.FIRST_SHOWN, self.games // GLANCE), len(candidate.scenarios))
        self._score(candidate, race.figures(list(candidate.scenarios.values()), self._metrics, {MET, MISSED}))

    def shortfalls(self, candidates: Sequence[Candidate], slack: float = 0) -> list[float]:
        """The least by which each misses the goals, as far as is needed to tell whether that is over `slack`."""
        if not candidates:
            return []
        race = self._race(FIRST_LOOK, len(candidates[0].scenarios))
        return race.shortfalls([each.scenarios for each in candidates], slack)

    def sift(self, candidates: Sequence[Candidate], slack: float = 0) -> None:
        """Play in full those that may miss the goals by no more than `slack`, and drop the others."""
        for candidate, least in zip(candidates, self.shortfalls(candidates, slack), strict=True):
            candidate.least_shortfall = least
        self.in_full([each for each in candidates if each.least_shortfall <= slack])

    def most_promising(self, candidates: Sequence[Candidate], wanted: int) -> list[Candidate]:
        """Those that fall least short in their first games.

        More tables cannot better a worst table, so one that is behind at the cheap tables is spared the dear ones.
        """
        if wanted <= 0 or not candidates:
            return []
        glance = self.with_games(min(self.games, max(FIRST_LOOK, self.games // GLANCE)))
        tables = list(costs(self.sampler, candidates[0].scenarios))
        found: dict[Candidate, dict[Seating, Estimates]] = {each: {} for each in candidates}
        so_far = dict.fromkeys(candidates, -math.inf)
        order, at_once = list(candidates), wanted
        while any(len(found[each]) < len(tables) for each in order[:wanted]):
            going = [each for each in order[:at_once] if len(found[each]) < len(tables)]
            next_tables = glance._estimates([each.at([tables[len(found[each])]]) for each in going])
            for each, there in zip(going, next_tables, strict=True):
                found[each] |= there
                so_far[each] = self._shortfall(found[each])
            order, at_once = sorted(candidates, key=so_far.__getitem__), at_once + 1
        return order[:wanted]

    def _race(self, fewest: int, tables: int) -> Race:
        if (fewest, tables) not in self._races:
            self._races[fewest, tables] = Race(self.sampler, self.goals, self.games, fewest, tables)
        return self._races[fewest, tables]

    def _estimates(self, candidates: Sequence[Candidate]) -> list[dict[Seating, Estimates]]:
        scenarios = [
            own if each.seeds == "fresh" else stopped_early(own, self._metrics)  # a winner's lengths are shown
            for each in candidates
            for own in each.scenarios.values()
        ]
        played = iter(estimates_over_paces(self.sampler, scenarios, self._metrics, self.games))
        return [{table: next(played) for table in each.scenarios} for each in candidates]

    def _score(self, candidate: Candidate, figures: Sequence[Figures]) -> None:
        """From the figures at each of its tables."""
        candidate.figures = dict(zip(candidate.scenarios, figures, strict=True))
        found = {table: estimates for table, (_games, estimates) in candidate.figures.items()}
        candidate.verdicts = [
            (table.policy, goal.verdict(estimates[goal.metric]))
            for table, estimates in found.items()
            for goal in self.goals
            if goal.applies_to(table)
        ]
        candidate.games, candidate.shortfall = self.games, self._shortfall(found)
        if self.objective:  # a script that stands in for learned counts only until learned has played
            tables = [table for table in found if table in self.sampler.experiment.tables] or list(found)
            candidate.scores = {table: found[table][self.objective.metric] for table in tables}

    def _shortfall(self, found: Mapping[Seating, Estimates]) -> float:
        """The sum of the goals' misses, each at its worst table. With none, the least room to spare, as a negative."""

        def worst_miss(goal: Goal) -> float:
            tables = filter(goal.applies_to, found)
            return max((goal.shortfall(found[table][goal.metric]) for table in tables), default=-math.inf)

        misses = list(map(worst_miss, self.goals))
        return sum(miss for miss in misses if miss > 0) or max(misses, default=0)

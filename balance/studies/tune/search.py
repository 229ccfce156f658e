"""The search among rule sets that meet the goals: for the least change, or for the best of one metric."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby, islice

from balance.config.experiment import Seating
from balance.play.scenario import Scenario, reseeded
from balance.results import CLOSE, MET
from balance.studies.tune.candidate import Candidate
from balance.studies.tune.judge import Judge
from balance.studies.tune.objective import Objective

MOST_CONFIRMED = 5  # trying fresh seeds until one passes would only be another search
FAILED, FAILED_LEARNED = "failed", "failed_for_learned"
RUNNERS_UP = 5
MOST_TIED = 10  # that are shown


class Search:
    def __init__(self, judge: Judge) -> None:
        self.tried: list[Candidate] = []
        self.shown: list[tuple[str, Candidate]] = []  # each with its role
        self._judge, self._objective = judge, judge.objective
        self._confirmer = judge.with_games(max(judge.games, judge.sampler.games))
        self._for_dropped = judge.with_games(judge.games_for_dropped)
        self._has_more_games = self._confirmer.games > judge.games

    def run(self, levels: Iterable[list[Candidate]]) -> None:
        """`levels` are the candidates with no change, with one, and so on."""
        # One that fails only with learned serves every script already.
        if not self._finds_winner(levels) and all(role != FAILED_LEARNED for role, _candidate in self.shown):
            self._next_best()
        self.shown += [("runner_up", each) for each in self._runners_up()]

    def _finds_winner(self, levels: Iterable[list[Candidate]]) -> bool:
        for level in levels:
            self._judge.sift(level)
            self.tried += level
            if not self._objective and self._confirm(level):
                return True
            if len(self.shown) == MOST_CONFIRMED:
                break
        return self._objective is not None and self._confirm_best(self._objective)

    def _confirm(self, level: list[Candidate]) -> bool:
        """The smallest first. One that was too close to call gets its chance too, if more games are to be had."""
        hopeful = [each for each in level if each.meets()]
        if self._has_more_games:
            close = (each for each in level if each.verdict == CLOSE)
            hopeful += sorted(close, key=lambda each: each.shortfall)[:MOST_CONFIRMED]
        for candidate in sorted(hopeful, key=lambda each: each.size):
            if len(self.shown) == MOST_CONFIRMED:
                break
            fresh = _afresh(candidate)
            if not candidate.meets() and any(self._confirmer.shortfalls([fresh])):
                continue
            self._confirmer.in_full([fresh])
            if fresh.meets():
                self.shown.append(self._final(fresh))
                if self.shown[-1][0] == "winner":
                    return True
            elif candidate.meets():
                self.shown.append((FAILED, fresh))
        return False

    def _final(self, fresh: Candidate) -> tuple[str, Candidate]:
        """One that has passed with the scripts on fresh games is trained for, if `learned` plays."""
        if fresh.finals:
            fresh = replace(fresh, scenarios=fresh.scenarios | _reseeded(fresh.finals))
            self._confirmer.in_full([fresh])
        return "winner" if fresh.meets() else FAILED_LEARNED, fresh

    def _confirm_best(self, objective: Objective) -> bool:
        """The choice is made on the search's seeds alone, so that the fresh ones owe nothing to it."""
        if self._has_more_games:
            self._confirmer.in_full(self._contenders(objective))
        passing = self._finalists(objective, [each for each in self.tried if each.meets()])
        for pick, *tied in islice(objective.ranked(passing), MOST_CONFIRMED):
            self._confirmer.in_full([fresh := _afresh(pick)])
            if fresh.meets():
                self.shown += [("winner", fresh), *(("tied", each) for each in tied[:MOST_TIED])]
                if pick.finals:
                    self.shown += [("runner_up", each) for each in passing if not self._is_shown(each)]
                if not self._is_shown(start := self.tried[0]) and not start.changes:
                    self._judge.in_full([start] if start.is_dropped else [])
                    self.shown.append(("start", start))
                return True
            self.shown.append((FAILED, fresh))
        return False

    def _contenders(self, objective: Objective) -> list[Candidate]:
        """Those that more games might show to be the winner: the best of them, and the smallest."""
        leader = max((each for each in self.tried if each.meets()), key=objective.merit, default=None)
        hopeful = [
            each
            for each in self.tried
            if each.verdict in (MET, CLOSE) and not (leader and objective.is_behind(each, leader, len(self.tried) - 1))
        ]
        best = sorted(hopeful, key=lambda each: -objective.merit(each))[: 2 * MOST_CONFIRMED]
        return list(dict.fromkeys([*best, *sorted(hopeful, key=lambda each: each.size)[:MOST_CONFIRMED]]))

    def _finalists(self, objective: Objective, passing: list[Candidate]) -> list[Candidate]:
        """Those that pass with `learned` too. More tables cannot better a worst table, so some need no training."""
        if not any(each.finals for each in passing):
            return passing
        finalists: list[Candidate] = []
        for pick, *_tied in islice(objective.ranked(passing), MOST_CONFIRMED):
            scripts_count = next(iter(pick.scenarios)) in self._judge.sampler.experiment.tables
            if not (scripts_count and any(objective.is_behind(pick, each) for each in finalists)):
                whole = replace(pick, scenarios=pick.scenarios | pick.finals)
                self._confirmer.in_full([whole])
                if whole.meets():
                    finalists.append(whole)
                else:
                    self.shown.append((FAILED_LEARNED, whole))
        return finalists

    def _next_best(self) -> None:
        """With no winner: what serves each policy, and the nearest. On fresh games one of them may win after all."""
        policies = dict.fromkeys(table.policy for each in self.tried for table in each.scenarios)
        for policy in policies if len(policies) > 1 else ():
            if (best := self._best_for(policy)) and not self._is_shown(best):
                fresh = self._settled_afresh(best)
                self.shown.append(("for_some_policies" if fresh.meets(policy) else FAILED, fresh))
        if not self._is_shown(nearest := self._nearest()):
            self.shown.append(("nearest", self._settled_afresh(nearest)))
        if lucky := next((candidate for _role, candidate in self.shown if candidate.meets()), None):
            self.shown = [*(each for each in self.shown if each[0] == FAILED), self._final(lucky)]

    def _settled_afresh(self, candidate: Candidate) -> Candidate:
        self._confirmer.until_settled(fresh := _afresh(candidate))
        if fresh.meets():  # a winner is played in full
            self._confirmer.in_full([fresh])
        return fresh

    def _best_for(self, policy: str) -> Candidate | None:
        """A search of its own, at these players' tables alone: one that was dropped for others may still serve them."""

        def rank(candidate: Candidate) -> tuple[float, ...]:
            return () if self._objective else candidate.change

        for _rank, equals in groupby(sorted(self.tried, key=rank), key=rank):
            whole = {each.at([table for table in each.scenarios if table.policy == policy]): each for each in equals}
            self._judge.sift(list(whole))
            if passing := [each for each in whole if each.meets()]:
                return whole[min(passing, key=self._preference)]
        return None

    def _nearest(self) -> Candidate:
        """Those that were dropped race again, now against the nearest so far. A good one first spares the most."""
        if all(each.is_dropped for each in self.tried):
            self._for_dropped.in_full(self._judge.most_promising(self.tried, 1))
        dropped = sorted((each for each in self.tried if each.is_dropped), key=lambda each: each.least_shortfall)
        batch = 1
        while dropped:
            self._for_dropped.sift(dropped[:batch], max(0, min(each.shortfall for each in self.tried)))
            dropped, batch = dropped[batch:], 2 * batch
        return min(self.tried, key=lambda each: (each.is_dropped, each.shortfall))

    def _runners_up(self) -> list[Candidate]:
        """If too few have figures, the most promising of the dropped make up the number."""
        others = [each for each in self.tried if not self._is_shown(each)]
        dropped = [each for each in others if each.is_dropped]
        self._for_dropped.in_full(self._judge.most_promising(dropped, RUNNERS_UP - len(others) + len(dropped)))
        played = [each for each in others if not each.is_dropped]
        played.sort(key=lambda each: (0, *self._preference(each)) if each.meets() else (1, each.shortfall))
        return played[:RUNNERS_UP]

    def _preference(self, candidate: Candidate) -> tuple[float, ...]:
        return (-self._objective.merit(candidate), *candidate.size) if self._objective else candidate.size

    def _is_shown(self, candidate: Candidate) -> bool:
        return any(other.changes == candidate.changes for _role, other in self.shown)


def _afresh(candidate: Candidate) -> Candidate:
    """The search picks out lucky candidates, so what is reported of its pick comes from new games."""
    return Candidate(
        candidate.changes, candidate.distance, _reseeded(candidate.scenarios), candidate.finals, seeds="fresh"
    )


def _reseeded(scenarios: Mapping[Seating, Scenario]) -> dict[Seating, Scenario]:
    return {table: reseeded(scenario, "tune") for table, scenario in scenarios.items()}

"""A metric to maximise or minimise, and the order that it gives to candidates."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from balance.config.experiment import Seating
from balance.stats.estimate import Estimate, difference, sign_among
from balance.studies.tune.candidate import Candidate


class Objective(NamedTuple):
    metric: str
    sign: int  # 1 if more is better

    def _merit(self, score: Estimate) -> float:
        """A bound counts as its worse end."""
        return self.sign * (score.value if not math.isnan(score.value) else score.low if self.sign > 0 else score.high)

    def worst_table(self, candidate: Candidate) -> Seating:
        return min(candidate.scores, key=lambda table: self._merit(candidate.scores[table]))

    def score(self, candidate: Candidate) -> Estimate:
        return candidate.scores[self.worst_table(candidate)]

    def merit(self, candidate: Candidate) -> float:
        return self._merit(self.score(candidate))

    def is_behind(self, candidate: Candidate, leader: Candidate, compared: int = 1) -> bool:
        """By more than chance. The leader is the luckiest of those `compared`, so the interval allows for them all."""
        if self.merit(candidate) == -math.inf:
            return self.merit(leader) > -math.inf
        gap = difference(self.score(candidate), self.score(leader))
        is_clear = gap.high < 0 if self.sign > 0 else gap.low > 0
        return is_clear and (gap.replicates is None or sign_among(gap, compared) != 0)

    def tied(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The best, and all that cannot be told from it: the least change first."""
        leader = max(candidates, key=self.merit)
        level = [each for each in candidates if not self.is_behind(each, leader, len(candidates) - 1)]
        return sorted(level, key=lambda each: (*each.change, -self.merit(each)))

    def ranked(self, candidates: Sequence[Candidate]) -> Iterator[list[Candidate]]:
        """The pick with its ties, then the same without that pick, and so on."""
        left = list(candidates)
        while left:
            yield (tied := self.tied(left))
            left.remove(tied[0])

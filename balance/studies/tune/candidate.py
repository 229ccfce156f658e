"""A rule set that `tune` tries, and how far it is from the one that it starts from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from balance.analysis.racing import Figures
from balance.config.experiment import Seating
from balance.kit.options import Option, Options
from balance.play.scenario import Scenario
from balance.results import MET, MISSED, worst
from balance.results.info import OptionValues
from balance.stats.estimate import Estimate


@dataclass(eq=False)
class Candidate:
    changes: OptionValues
    distance: float
    scenarios: dict[Seating, Scenario]  # those that it is judged by
    finals: dict[Seating, Scenario] = field(default_factory=dict)  # with `learned`, played only if it is a finalist
    figures: dict[Seating, Figures] = field(default_factory=dict)  # of fewer `games`, where those settled its verdicts
    verdicts: list[tuple[str, str]] = field(default_factory=list)  # of each goal at each table, after its policy
    shortfall: float = math.inf
    seeds: str = "search"
    games: int = 0
    scores: dict[Seating, Estimate] = field(default_factory=dict)  # the metric to maximise or minimise
    least_shortfall: float = 0  # from the race

    def at(self, tables: Sequence[Seating]) -> "Candidate":
        """The same changes, not yet judged, at some of its tables."""
        return Candidate(self.changes, self.distance, {table: self.scenarios[table] for table in tables})

    @property
    def is_dropped(self) -> bool:
        """It clearly misses the goals, and has no figures unless it is judged after all."""
        return self.least_shortfall > 0 and not self.games

    @property
    def verdict(self) -> str:
        return MISSED if self.is_dropped else worst(verdict for _policy, verdict in self.verdicts)

    def meets(self, policy: str | None = None) -> bool:
        verdicts = (verdict for own, verdict in self.verdicts if policy in (None, own))
        return not self.is_dropped and worst(verdicts) == MET

    @property
    def change(self) -> tuple[int, float]:
        return len(self.changes), round(self.distance, 9)

    @property
    def size(self) -> tuple[int, float, float]:
        return *self.change, self.shortfall


def distance(option: Option, start: Options, value: object, tries: Sequence[object]) -> float:
    """At one table, from 0 to 1, as a part of the option's listed range. What is not a number counts as 1."""
    present = start[option.name]
    if value == present:
        return 0.0
    values = [option.in_effect(start) if present is None and option.in_effect else present, value, *tries]
    if not all(type(each) in (int, float, list) for each in values):
        return 1.0
    try:
        points = np.array(np.broadcast_arrays(*map(np.asarray, values)), float)
    except ValueError:  # lists of unlike lengths, or of words
        return 1.0
    return float(np.abs(points[1] - points[0]).sum() / (np.ptp(points, axis=0).sum() or 1))

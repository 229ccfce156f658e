"""The smallest fix: the fewest options changed, and then the least change, that meets the goals."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations, product

import numpy as np
import pandas as pd

from balance.config.experiment import Experiment, Seating
from balance.i18n import Text, _, written
from balance.kit.game import LEARNED
from balance.kit.options import Options
from balance.results import CLOSE, MET, worst
from balance.results.info import OptionValues
from balance.results.rows import Columns
from balance.sampling.goals import goals_of, judged, with_doubts
from balance.sampling.house_rules import varied_while_off
from balance.sampling.paces import estimates_over_paces
from balance.sampling.sampler import Finding, Sampler
from balance.sampling.study import Study, plain_changes
from balance.simulation.scenario import Scenario, Seat, reseeded
from balance.stats.estimate import difference
from balance.studies.tune.info import CandidateInfo, TuneInfo
from balance.studies.tune.spec import SECTION, TuneSpec

MOST_CONFIRMED = 5  # trying fresh seeds until one passes would only be another search
FAILED, FAILED_LEARNED = "failed", "failed_for_learned"
RUNNERS_UP = 5


@dataclass
class Candidate:
    changes: OptionValues
    distance: float
    scenarios: dict[Seating, Scenario]  # those that it is judged by
    rows: list[Columns] = field(default_factory=list)
    shortfall: float = math.inf
    seeds: str = "search"
    games: int = 0

    @property
    def verdict(self) -> str:
        return worst(str(row["verdict"]) for row in self.rows)

    def meets(self, policy: str | None = None) -> bool:
        return worst(str(row["verdict"]) for row in self.rows if policy in (None, row["policy"])) == MET

    @property
    def size(self) -> tuple[int, float, float]:
        return len(self.changes), round(self.distance, 9), self.shortfall


class Tune(Study):
    name = "tune"
    tables = ("tune",)
    section = SECTION
    place = 30

    def __init__(self, experiment: Experiment, spec: TuneSpec) -> None:
        super().__init__(experiment)
        self.goals = goals_of(experiment)
        if not self.goals:
            raise experiment.document.error(
                [self.name], _("tune needs goals, such as goals: {{finished_within_30: {{min: {share}}}}}.", share=0.9)
            )
        self.start = experiment.variant(spec.start, (self.name, "from"))
        self.finals = self.learning_tables  # only finalists play at these
        self.searched = [table for table in experiment.tables if table not in self.finals] or [
            *map(self._with_a_script, self.finals)
        ]
        listed = experiment.reader.values_to_try(spec.vary, (self.name, "vary"))
        self.tries = {
            name: changes
            for name, values in listed.items()
            if (changes := [value for value in values if value != self.start.options[name]])
        }
        self._seen: set[tuple[str, ...]] = set()
        self.most_changes = min(spec.most_changes, len(self.tries))
        ways = [1]  # of making so many changes
        for values in self.tries.values():
            ways = [same + fewer * len(values) for same, fewer in zip([*ways, 0], [0, *ways], strict=True)]
        size = sum(ways[: self.most_changes + 1]) * len(self.searched)
        experiment.warnings.extend(varied_while_off(experiment, self.start.options, self.tries))
        self.plan(size, spec.games, _("List fewer options or values, set most_changes, or use fewer tables."))

    def _with_a_script(self, table: Seating) -> Seating:
        strongest = Seat(list(self.experiment.game.scripted)[-1])
        return Seating(tuple(strongest if seat.policy == LEARNED else seat for seat in table.seats))

    @property
    def seatings(self) -> list[Seating]:
        return self.searched

    @property
    def trainings(self) -> int:
        return min(MOST_CONFIRMED, self.size // len(self.searched)) * len(self.finals)

    def workload(self) -> list[tuple[Scenario, int]]:
        each = self.size * self.games // len(self.searched)
        finals = self.trainings // (len(self.finals) or 1) * max(self.games, self.experiment.config.games)
        return [
            (self.experiment.scenario(self.start.options, table), finals if table in self.finals else each)
            for table in (*self.searched, *self.finals)
        ]

    def _distance(self, name: str, value: object) -> float:
        """From 0 to 1, as a part of the option's listed range. What is not a number counts as 1."""
        in_effect, present = self.experiment.game.all_options[name].in_effect, self.start.options[name]
        values = [in_effect(self.start.options) if present is None and in_effect else present, value, *self.tries[name]]
        if (
            not all(type(each) in (int, float, list) for each in values)
            or len({len(each) for each in values if isinstance(each, list)}) > 1
        ):
            return 1.0
        points = np.array(np.broadcast_arrays(*map(np.asarray, values)), float)
        return float(np.abs(points[1] - points[0]).sum() / (np.ptp(points, axis=0).sum() or 1))

    def _candidates(self, changed: int) -> Iterator[Candidate]:
        tables = [*self.searched, *self.finals]
        for names in combinations(self.tries, changed):
            for values in product(*(self.tries[name] for name in names)):
                changes = dict(zip(names, values, strict=True))
                scenarios = {
                    table: scenario
                    for table in tables
                    if (scenario := self.scenario_or_skip(self.start.options, changes, table))
                }
                games = tuple(scenario.key for scenario in scenarios.values())
                if len(games) == len(tables) and games not in self._seen:  # or a change is idle
                    self._seen.add(games)
                    distance = sum(self._distance(*change) for change in changes.items())
                    yield Candidate(changes, distance, {table: scenarios[table] for table in self.searched})

    def _judge(self, sampler: Sampler, candidates: list[Candidate], games: int) -> list[Candidate]:
        scenarios = [scenario for candidate in candidates for scenario in candidate.scenarios.values()]
        played = iter(estimates_over_paces(sampler, scenarios, [goal.metric for goal in self.goals], games))
        for candidate in candidates:
            found = {table: next(played) for table in candidate.scenarios}
            candidate.rows = [row for table, estimates in found.items() for row in judged(self.goals, table, estimates)]
            candidate.games = games
            misses = [
                max(goal.shortfall(found[table][goal.metric]) for table in found if goal.applies_to(table))
                for goal in self.goals
            ]
            candidate.shortfall = sum(miss for miss in misses if miss > 0) or max(misses)
        return candidates

    def _afresh(self, sampler: Sampler, candidate: Candidate) -> Candidate:
        """The search picks out lucky candidates, so what is reported of its pick comes from new games."""
        scenarios = {table: reseeded(scenario, "tune") for table, scenario in candidate.scenarios.items()}
        return self._judge(
            sampler,
            [Candidate(candidate.changes, candidate.distance, scenarios, seeds="fresh")],
            max(self.games, sampler.games),
        )[0]

    def _final(self, sampler: Sampler, fresh: Candidate) -> tuple[str, Candidate]:
        """One that has passed with the scripts on fresh games is trained for, if `learned` plays."""
        if self.finals:
            options = {**self.start.options, **fresh.changes}
            finals = {table: reseeded(self.experiment.scenario(options, table), "tune") for table in self.finals}
            (fresh,) = self._judge(sampler, [replace(fresh, scenarios=fresh.scenarios | finals)], fresh.games)
        return "winner" if fresh.meets() else FAILED_LEARNED, fresh

    def _weakness(self, sampler: Sampler, scenario: Scenario) -> Text | None:
        trained = sampler.training(scenario) if scenario.learns else None
        if not trained or difference(trained.among_scripts, trained.usual).low > 0:
            return None
        return _(
            "With this change, learned did not turn out clearly stronger than {script}, so its games do not show what a clever player could do.",
            script=list(self.experiment.game.scripted)[-1],
        )

    def changes(self) -> Iterable[tuple[Options, Mapping[str, object]]]:
        return [(self.start.options, {name: value}) for name, values in self.tries.items() for value in values]

    def run(self, sampler: Sampler) -> Finding:
        tried: list[Candidate] = []
        shown: list[tuple[str, Candidate]] = []
        for changed in range(self.most_changes + 1):
            level = self._judge(sampler, list(self._candidates(changed)), self.games)
            tried += level
            if self._confirm(sampler, level, shown):
                return self._finding(sampler, shown, tried)
            if len(shown) == MOST_CONFIRMED:
                break
        if any(role == FAILED_LEARNED for role, _candidate in shown):  # so every script is served already
            return self._finding(sampler, shown, tried)
        policies = dict.fromkeys(table.policy for table in self.searched)
        for policy in policies if len(policies) > 1 else ():
            passing = [candidate for candidate in tried if candidate.meets(policy)]
            if passing and not _is_among(best := min(passing, key=lambda each: each.size), shown):
                fresh = self._afresh(sampler, best)
                shown.append(("for_some_policies" if fresh.meets(policy) else FAILED, fresh))
        if not _is_among(nearest := min(tried, key=lambda each: each.shortfall), shown):
            shown.append(("nearest", self._afresh(sampler, nearest)))
        if lucky := next((candidate for _role, candidate in shown if candidate.meets()), None):
            shown = [*(each for each in shown if each[0] == FAILED), self._final(sampler, lucky)]
        return self._finding(sampler, shown, tried)

    def _confirm(self, sampler: Sampler, level: list[Candidate], shown: list[tuple[str, Candidate]]) -> bool:
        """The smallest first. One that was too close to call gets its chance too, if more games are to be had."""
        hopeful = [each for each in level if each.meets()]
        if sampler.games > self.games:
            hopeful += sorted((each for each in level if each.verdict == CLOSE), key=lambda each: each.shortfall)[
                :MOST_CONFIRMED
            ]
        for candidate in sorted(hopeful, key=lambda each: each.size):
            if len(shown) == MOST_CONFIRMED:
                break
            if (fresh := self._afresh(sampler, candidate)).meets():
                shown.append(self._final(sampler, fresh))
                if shown[-1][0] == "winner":
                    return True
            elif candidate.meets():
                shown.append((FAILED, fresh))
        return False

    def _finding(self, sampler: Sampler, shown: list[tuple[str, Candidate]], tried: list[Candidate]) -> Finding:
        others = [candidate for candidate in tried if not _is_among(candidate, shown)]
        others.sort(key=lambda each: (0, *each.size) if each.meets() else (1, each.shortfall))
        shown = [*shown, *(("runner_up", candidate) for candidate in others[:RUNNERS_UP])]
        rows, described = [], []
        for number, (role, candidate) in enumerate(shown, start=1):
            changes = ", ".join(f"{name}: {written(value)}" for name, value in candidate.changes.items())
            where = {
                "candidate": number,
                "role": role,
                "changes": changes,
                "distance": candidate.distance,
                "seeds": candidate.seeds,
            }
            for table, scenario in candidate.scenarios.items():
                own = [
                    row for row in candidate.rows if (row["players"], row["policy"]) == (table.players, table.policy)
                ]
                doubted = with_doubts(sampler, self.goals, own, self.start.name, scenario, candidate.games)
                rows += [where | row for row in doubted]
            game = self.experiment.game
            notes = [
                note
                for table, scenario in candidate.scenarios.items()
                for note in (
                    *game.beyond_box(scenario.settings, table.players),
                    game.caveat(scenario.settings),
                    self._weakness(sampler, scenario),
                )
            ]
            holds_for = [
                policy
                for policy in dict.fromkeys(table.policy for table in candidate.scenarios)
                if candidate.meets(policy)
            ]
            described.append(
                CandidateInfo.model_validate(
                    where | {"holds_for": holds_for, "notes": [note.stored() for note in dict.fromkeys(notes) if note]}
                )
            )
        winner = next((candidate for role, candidate in shown if role == "winner"), None)
        info = TuneInfo(
            start=self.start.name,
            tried=len(tried),
            candidates=described,
            skipped=self.skipped,
            variant=self._as_yaml(winner) if winner else "",
            finalists_only=list(dict.fromkeys(table.policy for table in self.finals)),
        )
        return Finding({"tune": pd.DataFrame(rows)}, info)

    def _as_yaml(self, winner: Candidate) -> str:
        options = (
            {"preset": self.start.preset}
            | {name: self.start.options[name] for name in self.start.given}
            | winner.changes
        )
        entries = ", ".join(
            f"{_as_key(name)}: {json.dumps(value, ensure_ascii=False)}"
            for name, value in plain_changes(options).items()
        )
        return f"variants:\n  smallest fix: {{{entries}}}"


def _as_key(name: str) -> str:
    return name if re.fullmatch(r"\w[\w.]*", name) else json.dumps(name, ensure_ascii=False)


def _is_among(candidate: Candidate, shown: list[tuple[str, Candidate]]) -> bool:
    return any(other.changes == candidate.changes for _role, other in shown)

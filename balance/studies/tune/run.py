"""The search among rule sets that meet the goals: for the least change, or for the best of one metric."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations, groupby, islice, product
from statistics import fmean

import pandas as pd

from balance.config.experiment import Experiment, Seating
from balance.config.playtests import BEST_RULES, SMALLEST_FIX
from balance.i18n import Text, _, written
from balance.kit.game import LEARNED
from balance.kit.options import Options
from balance.results import CLOSE, MET
from balance.results.rows import Columns
from balance.sampling.about import usual_sheet
from balance.sampling.goal import Goal
from balance.sampling.goals import goals_of, judged, with_doubts
from balance.sampling.house_rules import varied_while_off
from balance.sampling.last_minute import stopped_early
from balance.sampling.paces import estimates_over_paces
from balance.sampling.racing import Race
from balance.sampling.rulebooks import rulebooks
from balance.sampling.sample import columns_of
from balance.sampling.sampler import Finding, Sampler
from balance.sampling.study import Study
from balance.simulation.scenario import Scenario, Seat, reseeded
from balance.stats.estimate import difference
from balance.studies.tune.as_yaml import as_yaml, unused_name
from balance.studies.tune.candidate import Candidate, distance
from balance.studies.tune.info import CandidateInfo, ObjectiveInfo, TuneInfo
from balance.studies.tune.objective import Objective, objective_of
from balance.studies.tune.spec import SECTION, TuneSpec

MOST_CONFIRMED = 5  # trying fresh seeds until one passes would only be another search
FAILED, FAILED_LEARNED = "failed", "failed_for_learned"
RUNNERS_UP = 5
FIRST_LOOK = 250  # the fewest games on which a candidate is dropped
MOST_TIED = 10  # that are shown


class Tune(Study):
    name = "tune"
    tables = ("tune",)
    section = SECTION
    place = 30

    def __init__(self, experiment: Experiment, spec: TuneSpec) -> None:
        super().__init__(experiment)
        self.goals = goals_of(experiment)
        self.objective = objective_of(experiment, spec)
        if not (self.goals or self.objective):
            problem = _(
                "tune needs goals, such as goals: {{finished_within_30: {{min: {share}}}}}, or a metric to maximise or minimise.",
                share=0.9,
            )
            raise experiment.document.error([self.name], problem)
        self.winner_name = unused_name(_(BEST_RULES if self.objective else SMALLEST_FIX), experiment)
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
        finalists = min(MOST_CONFIRMED, self.size // len(self.searched))
        return finalists * (2 if self.objective else 1) * len(self.finals)  # to compare them, and to confirm

    def workload(self) -> list[tuple[Scenario, int]]:
        each = self.size * self.games // len(self.searched)
        finals = self.trainings // (len(self.finals) or 1) * max(self.games, self.experiment.config.games)
        return [
            (self.experiment.scenario(self.start.options, table), finals if table in self.finals else each)
            for table in (*self.searched, *self.finals)
        ]

    def _distance(self, name: str, value: object) -> float:
        """The mean over the sizes of table."""
        each_size = self.experiment.at_each_size
        starts, *tried = map(each_size, (self.start.options, *({name: each} for each in (value, *self.tries[name]))))
        option = self.experiment.game.all_options[name]
        return fmean(
            distance(option, start, own[name], [other[name] for other in others])
            for start, own, *others in zip(starts, *tried, strict=True)
        )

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
                    far = sum(self._distance(*change) for change in changes.items())
                    yield Candidate(changes, far, {table: scenarios[table] for table in self.searched})

    def _judge(self, sampler: Sampler, candidates: list[Candidate], games: int) -> list[Candidate]:
        metrics = dict.fromkeys(each.metric for each in (*self.goals, self.objective) if each)
        scenarios = [stopped_early(scenario, metrics) for each in candidates for scenario in each.scenarios.values()]
        played = iter(estimates_over_paces(sampler, scenarios, metrics, games))
        for candidate in candidates:
            found = {table: next(played) for table in candidate.scenarios}
            candidate.rows = [row for table, estimates in found.items() for row in judged(self.goals, table, estimates)]
            candidate.games = games
            misses = [
                max(goal.shortfall(found[table][goal.metric]) for table in found if goal.applies_to(table))
                for goal in self.goals
            ]
            candidate.shortfall = sum(miss for miss in misses if miss > 0) or max(misses, default=0)
            if self.objective:  # a script that stands in for learned counts only until learned has played
                tables = [table for table in found if table in self.experiment.tables] or list(found)
                candidate.scores = {table: found[table][self.objective.metric] for table in tables}
        return candidates

    def _race(self, sampler: Sampler, games: int) -> Race:
        return Race(sampler, self.goals, games, FIRST_LOOK, len(self.searched))

    def _sift(self, sampler: Sampler, race: Race, candidates: list[Candidate], slack: float = 0) -> list[Candidate]:
        """Play in full those that may miss the goals by no more than `slack`."""
        for candidate, least in zip(
            candidates, race.shortfalls([each.scenarios for each in candidates], slack), strict=True
        ):
            candidate.least_shortfall = least
        self._judge(sampler, [each for each in candidates if each.least_shortfall <= slack], self.games)
        return candidates

    def _nearest(self, sampler: Sampler, race: Race, tried: list[Candidate]) -> Candidate:
        """Those that were dropped race again, now against the nearest so far."""
        dropped, batch = sorted((each for each in tried if each.is_dropped), key=lambda each: each.least_shortfall), 1
        while dropped:
            self._sift(sampler, race, dropped[:batch], max(0, min(each.shortfall for each in tried)))
            dropped, batch = dropped[batch:], 2 * batch
        return min(tried, key=lambda each: (each.is_dropped, each.shortfall))

    def _runners_up(self, sampler: Sampler, others: list[Candidate]) -> list[Candidate]:
        """If too few were played in full, so are those of the dropped that do best in their first games."""
        if (wanted := RUNNERS_UP - sum(not each.is_dropped for each in others)) > 0:
            early = {replace(each): each for each in others if each.is_dropped}
            self._judge(sampler, list(early), max(FIRST_LOOK, self.games // 16))
            best = sorted(early, key=lambda each: each.shortfall)[:wanted]
            self._judge(sampler, [early[each] for each in best], self.games)
        played = [each for each in others if not each.is_dropped]
        played.sort(key=lambda each: (0, *self._preference(each)) if each.meets() else (1, each.shortfall))
        return played[:RUNNERS_UP]

    def _best_for(self, sampler: Sampler, race: Race, tried: list[Candidate], policy: str) -> Candidate | None:
        """One that was dropped for other players may still serve these."""
        tables = [table for table in self.searched if table.policy == policy]
        metrics = [goal.metric for goal in self.goals]

        def serves(candidate: Candidate) -> bool:
            scenarios = [stopped_early(candidate.scenarios[table], metrics) for table in tables]
            found = zip(tables, estimates_over_paces(sampler, scenarios, metrics, self.games), strict=True)
            return all(row["verdict"] == MET for there in found for row in judged(self.goals, *there))

        def rank(candidate: Candidate) -> tuple[float, ...]:
            return () if self.objective else candidate.change

        for _rank, equals in groupby(sorted(tried, key=rank), key=rank):
            level = list(equals)
            dropped = [each for each in level if each.is_dropped]
            misses = race.shortfalls([{table: each.scenarios[table] for table in tables} for each in dropped])
            serving = [each for each, miss in zip(dropped, misses, strict=True) if not miss and serves(each)]
            self._judge(sampler, serving, self.games)
            if passing := [each for each in level if each.meets(policy)]:
                return min(passing, key=self._preference)
        return None

    def _afresh(self, sampler: Sampler, candidate: Candidate) -> Candidate:
        """The search picks out lucky candidates, so what is reported of its pick comes from new games."""
        return self._judge(
            sampler,
            [Candidate(candidate.changes, candidate.distance, _reseeded(candidate.scenarios), seeds="fresh")],
            max(self.games, sampler.games),
        )[0]

    def _with_learned(self, candidate: Candidate) -> dict[Seating, Scenario]:
        options = {**self.start.options, **candidate.changes}
        return {table: self.experiment.scenario(options, table) for table in self.finals}

    def _final(self, sampler: Sampler, fresh: Candidate) -> tuple[str, Candidate]:
        """One that has passed with the scripts on fresh games is trained for, if `learned` plays."""
        if self.finals:
            finals = _reseeded(self._with_learned(fresh))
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
        race = self._race(sampler, self.games)
        for changed in range(self.most_changes + 1):
            level = self._sift(sampler, race, list(self._candidates(changed)))
            tried += level
            if not self.objective and self._confirm(sampler, level, shown):
                return self._finding(sampler, shown, tried)
            if len(shown) == MOST_CONFIRMED:
                break
        if self.objective and self._confirm_best(sampler, self.objective, tried, shown):
            return self._finding(sampler, shown, tried)
        if any(role == FAILED_LEARNED for role, _candidate in shown):  # so every script is served already
            return self._finding(sampler, shown, tried)
        policies = dict.fromkeys(table.policy for table in self.searched)
        for policy in policies if len(policies) > 1 else ():
            if (best := self._best_for(sampler, race, tried, policy)) and not _is_among(best, shown):
                fresh = self._afresh(sampler, best)
                shown.append(("for_some_policies" if fresh.meets(policy) else FAILED, fresh))
        if not _is_among(nearest := self._nearest(sampler, race, tried), shown):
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
            if not candidate.meets() and any(
                self._race(sampler, sampler.games).shortfalls([_reseeded(candidate.scenarios)])
            ):
                continue
            if (fresh := self._afresh(sampler, candidate)).meets():
                shown.append(self._final(sampler, fresh))
                if shown[-1][0] == "winner":
                    return True
            elif candidate.meets():
                shown.append((FAILED, fresh))
        return False

    def _confirm_best(
        self, sampler: Sampler, objective: Objective, tried: list[Candidate], shown: list[tuple[str, Candidate]]
    ) -> bool:
        """The choice is made on the search's seeds alone, so that the fresh ones owe nothing to it."""
        if sampler.games > self.games:
            self._judge(sampler, self._contenders(objective, tried), sampler.games)
        passing = [each for each in tried if each.meets()]
        if self.finals:
            passing = self._finalists(sampler, objective, passing, shown)
        for pick, *tied in islice(objective.ranked(passing), MOST_CONFIRMED):
            if (fresh := self._afresh(sampler, pick)).meets():
                shown += [("winner", fresh), *(("tied", each) for each in tied[:MOST_TIED])]
                shown += [("runner_up", each) for each in passing if self.finals and not _is_among(each, shown)]
                if not _is_among(tried[0], shown) and not tried[0].changes:
                    self._judge(sampler, [tried[0]] if tried[0].is_dropped else [], self.games)
                    shown.append(("start", tried[0]))
                return True
            shown.append((FAILED, fresh))
        return False

    def _contenders(self, objective: Objective, tried: list[Candidate]) -> list[Candidate]:
        """Those that more games might show to be the winner: the best of them, and the smallest."""
        leader = max((each for each in tried if each.meets()), key=objective.merit, default=None)
        hopeful = [
            each
            for each in tried
            if each.verdict in (MET, CLOSE) and not (leader and objective.is_behind(each, leader, len(tried) - 1))
        ]
        best = sorted(hopeful, key=lambda each: -objective.merit(each))[: 2 * MOST_CONFIRMED]
        return list(dict.fromkeys([*best, *sorted(hopeful, key=lambda each: each.size)[:MOST_CONFIRMED]]))

    def _finalists(
        self, sampler: Sampler, objective: Objective, passing: list[Candidate], shown: list[tuple[str, Candidate]]
    ) -> list[Candidate]:
        """Those that pass with `learned` too. More tables cannot better a worst table, so some need no training."""
        finalists: list[Candidate] = []
        scripts_count = self.searched[0] in self.experiment.tables
        for pick, *_tied in islice(objective.ranked(passing), MOST_CONFIRMED):
            if not (scripts_count and any(objective.is_behind(pick, each) for each in finalists)):
                whole = replace(pick, scenarios=pick.scenarios | self._with_learned(pick))
                if self._judge(sampler, [whole], max(self.games, sampler.games))[0].meets():
                    finalists.append(whole)
                else:
                    shown.append((FAILED_LEARNED, whole))
        return finalists

    def _preference(self, candidate: Candidate) -> tuple[float, ...]:
        return (-self.objective.merit(candidate), *candidate.size) if self.objective else candidate.size

    def _score_row(self, candidate: Candidate, table: Seating) -> list[Columns]:
        """Unless a goal's row has the same figure."""
        if not self.objective or table not in candidate.scores:
            return []
        if any(goal.metric == self.objective.metric for goal in self.goals):
            return []
        unjudged: Columns = {"verdict": "", "refuted": False, "cut_off": False}
        no_bounds = Goal(self.objective.metric, -math.inf, math.inf).columns
        return [table.columns | no_bounds | columns_of(candidate.scores[table]) | unjudged]

    def _cut_off(self, sampler: Sampler, candidate: Candidate) -> Text | None:
        """A search for the most of something finds the games that never end."""
        if not self.objective:
            return None
        scenario = candidate.scenarios[self.objective.worst_table(candidate)]
        unfinished = next(sampler.samples([scenario], candidate.games)).estimate("unfinished_share").value
        if unfinished < 0.01:
            return None
        return _("At its worst table, {share} of its games are cut off unfinished.", share=f"{unfinished:.0%}")

    def _finding(self, sampler: Sampler, shown: list[tuple[str, Candidate]], tried: list[Candidate]) -> Finding:
        others = [candidate for candidate in tried if not _is_among(candidate, shown)]
        shown = [*shown, *(("runner_up", candidate) for candidate in self._runners_up(sampler, others))]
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
                rows += [where | row for row in (*doubted, *self._score_row(candidate, table))]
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
            notes.append(self._cut_off(sampler, candidate) if role == "winner" else None)
            worst_table = {"worst_table": self.objective.worst_table(candidate).columns} if self.objective else {}
            holds_for = [
                policy
                for policy in dict.fromkeys(table.policy for table in candidate.scenarios)
                if candidate.meets(policy)
            ]
            described.append(
                CandidateInfo.model_validate(
                    where
                    | worst_table
                    | {"holds_for": holds_for, "notes": [note.stored() for note in dict.fromkeys(notes) if note]}
                )
            )
        winner = next((candidate for role, candidate in shown if role == "winner"), None)
        tuned = {**self.start.options, **winner.changes} if winner and winner.changes else {}
        info = TuneInfo(
            start=self.start.name,
            tried=len(tried),
            objective=self.objective and ObjectiveInfo(metric=self.objective.metric, highest=self.objective.sign > 0),
            candidates=described,
            skipped=self.skipped,
            variant=as_yaml(self.winner_name, self.start, winner.changes, self.experiment) if winner else "",
            rulebooks=rulebooks(self.experiment, {self.winner_name: tuned}, [*winner.scenarios])
            if winner and tuned
            else None,
            sheet=usual_sheet(self.experiment, replace(self.start, options=tuned)) if tuned else None,
            finalists_only=list(dict.fromkeys(table.policy for table in self.finals)),
        )
        return Finding({"tune": pd.DataFrame(rows)}, info)


def _reseeded(scenarios: Mapping[Seating, Scenario]) -> dict[Seating, Scenario]:
    return {table: reseeded(scenario, "tune") for table, scenario in scenarios.items()}


def _is_among(candidate: Candidate, shown: list[tuple[str, Candidate]]) -> bool:
    return any(other.changes == candidate.changes for _role, other in shown)

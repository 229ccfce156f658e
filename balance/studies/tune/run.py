"""What is the smallest fix, or the best rules within the goals? The rule sets to try, and the winner to keep."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from statistics import fmean
from typing import Annotated

import pandas as pd
from pydantic import Field

from balance.about.rulebooks import rulebooks
from balance.analysis.goals import goals_of
from balance.analysis.house_rules import varied_while_off
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study, optional
from balance.config.experiment import Experiment, Seating
from balance.config.sections import Name, ReadAs
from balance.config.studies import StudySpec, Vary
from balance.config.variants import Variant
from balance.i18n import _
from balance.kit.game import LEARNED
from balance.kit.options import Options
from balance.kit.values import Whole
from balance.play.scenario import Scenario, Seat
from balance.studies.tune.as_yaml import as_yaml, unused_name
from balance.studies.tune.candidate import Candidate, distance
from balance.studies.tune.finding import at_each_table, described
from balance.studies.tune.info import ObjectiveInfo, TuneInfo
from balance.studies.tune.judge import Judge
from balance.studies.tune.objective import Objective
from balance.studies.tune.search import MOST_CONFIRMED, Search
from balance.tables.playtests import BEST_RULES, SMALLEST_FIX

_SIGNS = {"maximise": 1, "maximize": 1, "minimise": -1, "minimize": -1}


class TuneSpec(StudySpec):
    start: Name = Field("", alias="from")
    vary: Vary
    most_changes: Annotated[int, ReadAs(Whole(1, 100))] = Field(100, description="The most options to change at once.")
    maximise: Name = Field("", description="A metric to make as high as the goals allow, at its worst table.")
    minimise: Name = Field("", description="A metric to make as low as the goals allow, at its worst table.")
    maximize: Name = Field("", description="The same as maximise.")
    minimize: Name = Field("", description="The same as minimise.")


class Tune(Study):
    name = "tune"
    tables = ("tune",)
    section = optional(
        TuneSpec, "What is the smallest change that meets the goals, or the best within them?", lambda game: game.varied
    )
    place = 30

    def __init__(self, experiment: Experiment, spec: TuneSpec) -> None:
        super().__init__(experiment)
        self.goals = goals_of(experiment)
        self.objective = _objective_of(experiment, spec)
        if not (self.goals or self.objective):
            problem = _(
                "tune needs goals, such as goals: {{over_within_30: {{min: {share}}}}}, or a metric to maximise or minimise.",
                share=0.9,
            )
            raise self.error(problem)
        self.winner_name = unused_name(_(BEST_RULES if self.objective else SMALLEST_FIX), experiment)
        self.start = experiment.variant(spec.start, (self.name, "from"))
        self.finals = self.learning_tables  # only finalists play at these
        self.seatings = [table for table in experiment.tables if table not in self.finals] or [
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
        size = sum(ways[: self.most_changes + 1]) * len(self.seatings)
        experiment.warnings.extend(varied_while_off(experiment, self.start.options, self.tries))
        self.plan(size, spec.games, _("List fewer options or values, set most_changes, or use fewer tables."))

    def _with_a_script(self, table: Seating) -> Seating:
        strongest = Seat(list(self.experiment.game.scripted)[-1])
        return Seating(tuple(strongest if seat.policy == LEARNED else seat for seat in table.seats))

    @property
    def trainings(self) -> int:
        finalists = min(MOST_CONFIRMED, self.size // len(self.seatings))
        return finalists * (2 if self.objective else 1) * len(self.finals)  # to compare them, and to confirm

    def workload(self) -> list[tuple[Scenario, int]]:
        each = self.size * self.games // len(self.seatings)
        finals = self.trainings // (len(self.finals) or 1) * max(self.games, self.experiment.config.games)
        return [
            (self.experiment.scenario(self.start.options, table), finals if table in self.finals else each)
            for table in (*self.seatings, *self.finals)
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
        tables = [*self.seatings, *self.finals]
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
                    finals = {table: scenarios.pop(table) for table in self.finals}
                    yield Candidate(changes, far, scenarios, finals)

    def changes(self) -> Iterable[tuple[Options, Mapping[str, object]]]:
        return [(self.start.options, {name: value}) for name, values in self.tries.items() for value in values]

    def _as_variant(self, winner: Candidate) -> Variant:
        """What it changes is a decision, as if the config had set it, and no longer a guess."""
        given = {**self.start.given, **{name: (self.name, "vary", name) for name in winner.changes}}
        return Variant(self.winner_name, self.start.preset, {**self.start.options, **winner.changes}, given)

    def run(self, sampler: Sampler) -> Finding:
        judge = Judge(sampler, self.goals, self.objective, self.games)
        search = Search(judge)
        search.run(list(self._candidates(changed)) for changed in range(self.most_changes + 1))
        rows, candidates = described(judge, self.start.name, search.shown)
        winner = next((candidate for role, candidate in search.shown if role == "winner"), None)
        tuned = self._as_variant(winner) if winner and winner.changes else None
        info = TuneInfo(
            start=self.start.name,
            tried=len(search.tried),
            objective=self.objective and ObjectiveInfo(metric=self.objective.metric, highest=self.objective.sign > 0),
            candidates=candidates,
            skipped=self.skipped,
            variant=as_yaml(self.winner_name, self.start, winner.changes, self.experiment) if winner else "",
            rulebooks=rulebooks(self.experiment, {tuned.name: tuned.options}, [*winner.scenarios])
            if winner and tuned
            else None,
            winner_at=at_each_table(sampler, winner) if winner and tuned else [],
            finalists_only=list(dict.fromkeys(table.policy for table in self.finals)),
        )
        return Finding({"tune": pd.DataFrame(rows)}, info, tuned)


def _objective_of(experiment: Experiment, spec: TuneSpec) -> Objective | None:
    given = [key for key in _SIGNS if getattr(spec, key)]
    if given[1:]:
        problem = _("tune can maximise or minimise one metric. Put the others under goals.")
        raise experiment.error(("tune", given[1]), problem)
    if not given:
        return None
    return Objective(experiment.metric(getattr(spec, given[0]), ("tune", given[0])), _SIGNS[given[0]])

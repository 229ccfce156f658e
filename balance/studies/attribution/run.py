"""Which rule did it? The difference between two variants, split among their options by Shapley value."""

import math
from collections import defaultdict
from collections.abc import Sequence

import pandas as pd
from pydantic import Field

from balance.analysis.sample import columns_of
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study, optional
from balance.config.experiment import Experiment, Seating
from balance.config.sections import Name, OneOrMore
from balance.config.studies import StudySpec
from balance.errors import InputError, quoted, unknown
from balance.i18n import _, listed
from balance.kit.metrics import family_of
from balance.play.scenario import Scenario
from balance.results.rows import Columns
from balance.stats.estimate import Estimate, weighted_sum
from balance.stats.shapley import shapley_weights
from balance.studies.attribution.combinations import Coalitions
from balance.studies.attribution.info import AtTable, AttributionInfo, End

MAX_PARTS = 10
CEILING = 0.99  # a share this near to 1, or to 0, has no room to move
COLUMNS = ["players", "policy", "option", "effect", "low", "high", "alone", "without"]

Worth = list[Estimate]  # of each coalition of parts, numbered by its bits


class AttributionSpec(StudySpec):
    start: Name = Field(alias="from")
    to: Name
    metric: Name = ""
    groups: dict[Name, OneOrMore[Name]] = Field({}, description="Options that change together, under one name.")


class Attribution(Study):
    name = "attribution"
    tables = ("attribution", "attribution_second")
    section = optional(AttributionSpec, "Which rule made the difference?")
    place = 10
    varies_the_rules = True
    over_paces = True

    def __init__(self, experiment: Experiment, spec: AttributionSpec) -> None:
        super().__init__(experiment)
        self.start = experiment.variant(spec.start, (self.name, "from"))
        self.end = experiment.variant(spec.to, (self.name, "to"))
        self.metric = experiment.metric(spec.metric, (self.name, "metric"))
        self._is_traced = experiment.game.all_metrics[family_of(self.metric)[0]].watched
        self.parts = self._parts(spec)
        size = sum(2 ** (len(self.parts) - len(self._ignored(table))) for table in experiment.tables)
        self.plan(size, spec.games, _("Put some options together under groups, or use fewer tables."))
        self.scenarios = {table: self._coalitions(table) for table in experiment.tables}

    def _parts(self, spec: AttributionSpec) -> dict[str, list[str]]:
        starts, ends = (self.experiment.at_each_size(each.options) for each in (self.start, self.end))
        pairs = list(zip(starts, ends, strict=True))
        differing = [name for name in self.end.options if any(start[name] != end[name] for start, end in pairs)]
        if not differing:
            raise self.error(_("The two variants have the same options, so there is no difference to split."))
        parts: dict[str, list[str]] = {}
        left = list(differing)
        for group, members in spec.groups.items():
            for member in members:
                names = [name for name in differing if member in (name, name.split(".")[0])]
                if not names or not set(names) <= set(left):
                    problem = _("This is listed twice.") if names else unknown(member, differing)
                    raise self.error(problem, "groups", group)
                parts.setdefault(group, []).extend(names)
                left = [name for name in left if name not in names]
        if clashes := set(parts) & set(left):
            raise self.error(_("A group cannot have the name of an option that is not in it."), "groups", min(clashes))
        parts |= {name: [name] for name in left}
        if len(parts) > MAX_PARTS:
            problem = _(
                "The variants differ in {count} options or groups, and the limit is {most}. Put some together, as in groups: {{name: [option, option]}}. They are: {names}.",
                count=len(parts),
                most=MAX_PARTS,
                names=listed(parts),
            )
            raise self.error(problem)
        return parts

    def _ignored(self, table: Seating) -> list[str]:
        """The parts that no policy at this table ever acts on. They still count as choices in a watched metric."""
        if self._is_traced:
            return []
        options = self.experiment.game.all_options
        return [
            part
            for part, names in self.parts.items()
            if all(seat.policy in options[name].ignored_by for name in names for seat in table.seats)
        ]

    def _coalitions(self, table: Seating) -> list[Scenario]:
        ignored = sum(1 << at for at, part in enumerate(self.parts) if part in self._ignored(table))
        everything = (1 << len(self.parts)) - 1
        # An ignored part is left as it makes no new scenario: off, but for the end variant itself.
        played_as = [
            everything if coalition | ignored == everything else coalition & ~ignored
            for coalition in range(everything + 1)
        ]
        scenarios = {coalition: self._scenario(coalition, table) for coalition in set(played_as)}
        return [scenarios[coalition] for coalition in played_as]

    def _scenario(self, coalition: int, table: Seating) -> Scenario:
        changed = [name for at, names in enumerate(self.parts.values()) if coalition >> at & 1 for name in names]
        try:
            return self.experiment.scenario(
                {**self.start.options, **{name: self.end.options[name] for name in changed}}, table
            )
        except InputError as error:
            problem = _(
                "Changing only {options} is not a valid rule set. {reason} Put the options that must change together under groups.",
                options=quoted(", ".join(changed)),
                reason=error.placed,
            )
            raise self.error(problem) from None

    def run(self, sampler: Sampler) -> Finding:
        rows, second_rows, tables = [], [], []
        for table, scenarios in self.scenarios.items():
            coalitions = Coalitions(sampler, table, self.metric, self.games)
            telling = [0, *(1 << at for at in range(len(self.parts))), len(scenarios) - 1]
            nothing, *alone, everything = map(_is_at_ceiling, coalitions.first_look([scenarios[at] for at in telling]))
            given, for_second = self._for_second(scenarios, [] if nothing else alone)
            worth, kept = coalitions.play(scenarios, in_full=for_second if everything else ())
            rows += [table.columns | row for row in split(list(self.parts), worth)]
            at_ceiling = 0.0
            if everything or any(math.isnan(estimate.value) for estimate in worth):
                at_ceiling = sum(map(_is_at_ceiling, worth)) / len(worth)
                second_rows += [table.columns | row for row in self._second(sampler, given, for_second)]
            start, end = _stored(worth[0]), _stored(worth[-1])
            tables.append(
                AtTable(
                    **table.columns,
                    ignored=self._ignored(table),
                    at_ceiling=at_ceiling,
                    start=start,
                    end=end,
                    combinations=kept,
                )
            )
        return Finding(
            {
                "attribution": pd.DataFrame(rows, columns=COLUMNS),
                "attribution_second": pd.DataFrame(second_rows, columns=[*COLUMNS, "metric", "given"]),
            },
            AttributionInfo(
                start=self.start.name,
                to=self.end.name,
                metric=self.metric,
                games=self.games,
                tables=tables,
                parts=self.parts,
            ),
        )

    def _for_second(self, scenarios: list[Scenario], is_enough: list[bool]) -> tuple[str, list[Scenario]]:
        """If just one part is enough to reach the ceiling, a second metric is split among the rest with that one in."""
        if is_enough.count(True) != 1 or len(self.parts) == 1:
            return "", scenarios
        at = is_enough.index(True)
        return list(self.parts)[at], [each for coalition, each in enumerate(scenarios) if coalition >> at & 1]

    def _second(self, sampler: Sampler, given: str, scenarios: list[Scenario]) -> list[Columns]:
        """The first other metric that still moves."""
        parts = [part for part in self.parts if part != given]
        for metric in dict.fromkeys(("minutes_median", *self.experiment.game.headline, "turns_played_mean")):
            if metric in (self.metric, "seat_gap"):
                continue
            worth = [found[metric] for found in sampler.estimates(scenarios, [metric], self.games)]
            values = [estimate.value for estimate in worth]
            if not any(map(math.isnan, values)) and len(set(values)) > 1 and not _is_at_ceiling(worth[-1]):
                return [row | {"metric": metric, "given": given} for row in split(parts, worth)]
        return []


def _is_at_ceiling(estimate: Estimate) -> bool:
    return estimate.is_share and not 1 - CEILING < estimate.value < CEILING


def _stored(estimate: Estimate) -> End:
    return End.model_validate(
        {name: None if math.isnan(number) else number for name, number in columns_of(estimate).items()}
    )


def split(parts: Sequence[str], worth: Worth) -> list[Columns]:
    rows, distinct = [], list({id(estimate): estimate for estimate in worth}.values())
    for at, part in enumerate(parts):
        # One scenario may stand for several coalitions, and its weights must cancel before its noise is counted.
        weights: dict[int, list[float]] = defaultdict(list)
        for weight, estimate in zip(shapley_weights(len(parts), at), worth, strict=True):
            weights[id(estimate)].append(weight)
        effect = weighted_sum([math.fsum(weights[id(estimate)]) for estimate in distinct], distinct)
        alone, without = worth[1 << at].value - worth[0].value, worth[-1].value - worth[-1 - (1 << at)].value
        rows.append({"option": part, **columns_of(effect, "effect"), "alone": alone, "without": without})
    return rows

"""From the tests of a claim to its verdict, for every policy and over the assumptions."""

from collections.abc import Iterator
from typing import NamedTuple

from balance.kit.game import LEARNED
from balance.report.numbers import estimate_text, with_interval
from balance.results import AMONG_SCRIPTS, SCRIPT_AMONG_LEARNED, SCRIPTS_ALONE
from balance.results.rows import Estimated
from scripts.findings.claims import Claim, Mend, Test, value
from scripts.findings.sources import Shelf, Source, Sources

LEAD, OTHERS = "greedy", ("random", "planner", LEARNED)
WORDS = {True: "yes", False: "no", None: "too close"}
WEAK = " ‡"


class Outcome(NamedTuple):
    """Of one test for one policy."""

    test: Test
    found: Estimated
    is_weak: bool

    @property
    def passes(self) -> bool | None:
        return self.test.passes(self.found)

    @property
    def counts(self) -> bool:
        """A test about a better player says nothing of one who is no better."""
        return not (self.is_weak and self.test.measure.figure.table == "skill")

    @property
    def figure(self) -> str:
        return with_interval(self.found, self.test.unit, self.test.is_change) + WEAK * self.is_weak

    def __str__(self) -> str:
        figure = estimate_text(self.found, self.test.unit, self.test.is_change)
        return f"{WORDS[self.passes] if self.counts else 'not counted'}, {figure}{WEAK * self.is_weak}"


def outcome(test: Test, sources: Sources, policy: str) -> Outcome | None:
    found = sources.find(test.measure, policy)
    return found and Outcome(test, found, sources.is_weak(test.measure, policy))


class Row(NamedTuple):
    test: Test
    by_policy: dict[str, Outcome]
    worlds: list[Estimated]

    @property
    def passes(self) -> bool | None:
        return self.by_policy[LEAD].passes

    @property
    def in_worlds(self) -> list[bool | None]:
        return [self.test.passes(found) for found in self.worlds]

    @property
    def span_of_worlds(self) -> str:
        ends = (end(self.worlds, key=lambda found: found.value) for end in (min, max))
        return " to ".join(estimate_text(found, self.test.unit, self.test.is_change) for found in ends)

    @property
    def outcomes(self) -> set[bool | None]:
        return {each.passes for each in self.by_policy.values() if each.counts}


class Finding(NamedTuple):
    claim: Claim
    rows: list[Row]
    configs: list[str]  # that its figures are from

    @property
    def verdict(self) -> str:
        return _verdict({outcome for row in self.rows for outcome in row.outcomes})

    def verdict_for(self, *policies: str) -> str:
        found = [each for row in self.rows for policy in policies if (each := row.by_policy.get(policy))]
        return _verdict({each.passes for each in found if each.counts})

    @property
    def has_weak(self) -> bool:
        return any(each.is_weak for row in self.rows for each in row.by_policy.values())

    @property
    def depends_on_policy(self) -> bool:
        return any({True, False} <= row.outcomes for row in self.rows)

    @property
    def is_settled(self) -> bool:
        return not any(None in row.outcomes for row in self.rows)

    @property
    def reversed_at_most(self) -> int:
        """The most worlds in which one of its tests clearly comes out the other way."""
        return max(
            sum(None not in (there, row.passes) and there != row.passes for there in row.in_worlds) for row in self.rows
        )


def _verdict(outcomes: set[bool | None]) -> str:
    if True in outcomes:
        return "holds" if outcomes == {True} else "holds in part"
    return "does not hold" if False in outcomes else "cannot be told"


def judge(claim: Claim, shelf: Shelf, policies: tuple[str, ...] = (LEAD, *OTHERS), worlds: bool = True) -> Finding:
    sources = shelf.of(claim.configs)
    rows = [
        Row(
            test,
            {policy: found for policy in policies if (found := outcome(test, sources, policy))},
            shelf.in_worlds(claim.configs, test.measure, LEAD) if worlds else [],
        )
        for test in claim.tests
    ]
    used = [source for row in rows for policy in row.by_policy for source in sources.serving(row.test.measure, policy)]
    return Finding(claim, rows, [source.name for source in sources.all if source in used])


class Trial:
    """A mend, with each variant of its config at each table."""

    def __init__(self, mend: Mend, shelf: Shelf, with_learned: bool = True) -> None:
        self.mend, self._sources = mend, shelf.of(mend.configs)
        experiment = self._sources.all[0].experiment
        self.policies = [*(table.policy for table in experiment.tables), *[LEARNED] * with_learned]
        self.outcomes = {
            variant: {policy: outcome(mend.test_of(variant), self._sources, policy) for policy in self.policies}
            for variant in experiment.variants
        }

    def figure(self, variant: str, policy: str) -> str:
        return found.figure if (found := self.outcomes[variant][policy]) else "—"

    def share(self, metric: str, policy: str) -> str:
        return estimate_text(self._sources.find(value(self.mend.variant, metric), policy), "share")

    def where(self, passes: bool | None) -> list[str]:
        return [policy for policy, found in self.outcomes[self.mend.variant].items() if found.passes is passes]


class Strength(NamedTuple):
    source: Source
    variant: str
    figures: list[str]
    is_stronger: bool
    is_open_to_script: bool


def strengths(sources: list[Source]) -> Iterator[Strength]:
    for source in sources:
        for variant, rows in source.strength():
            figures = [
                with_interval(Estimated(*rows.loc[metric, ["value", "low", "high"]]), "share")
                for metric in (SCRIPTS_ALONE, AMONG_SCRIPTS, SCRIPT_AMONG_LEARNED)
            ]
            yield Strength(
                source, variant, figures, rows.step[AMONG_SCRIPTS] == "up", rows.step[SCRIPT_AMONG_LEARNED] == "up"
            )

"""From the tests of a claim to its verdict, for every policy and over the assumptions."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from balance import Results
from balance.api.running import play
from balance.config.experiment import load, read_document
from balance.engine.cache import TallyCache
from balance.engine.runner import Runner
from balance.engine.workers import Workers
from balance.progress import Listener
from balance.report.numbers import estimate_text, with_interval
from balance.sampling.sampler import Sampler
from balance.simulation.batches import play_batch
from balance.studies import config_model, plan_studies
from balance.studies.sensitivity.worlds import Worlds
from scripts.findings.claims import Claim, Mend, Test, value

LEAD, OTHERS = "greedy", ("random", "planner")
WORLDS, WORLD_GAMES = 50, 4000
WORDS = {True: "yes", False: "no", None: "too close"}


def other_worlds(config: Path) -> list[Results]:
    """The config again with every guess drawn anew, as the sensitivity study draws them."""
    found = []
    for number in range(WORLDS):
        experiment = load(read_document(config), {"games": WORLD_GAMES, "seed": 1000 + number}, model=config_model())
        experiment.config.skill.games = WORLD_GAMES // 4
        experiment.tables = [table for table in experiment.tables if table.policy not in OTHERS]
        worlds = Worlds(experiment)
        world = worlds.drawn(number)
        experiment.variants = {
            name: replace(variant, options={**variant.options, **worlds.changes(variant, world)})
            for name, variant in experiment.variants.items()
        }
        found.append(
            play(Sampler(experiment, Runner(play_batch, Workers(), TallyCache(), Listener())), plan_studies(experiment))
        )
    return found


class Row(NamedTuple):
    test: Test
    passes: bool | None
    figure: str
    others: dict[str, tuple[bool | None, str]]
    in_worlds: list[bool | None]

    @property
    def outcomes(self) -> set[bool | None]:
        return {self.passes, *(passes for passes, _figure in self.others.values())}


class Finding(NamedTuple):
    claim: Claim
    rows: list[Row]

    @property
    def verdict(self) -> str:
        outcomes = {outcome for row in self.rows for outcome in row.outcomes}
        if True in outcomes:
            return "holds" if outcomes == {True} else "holds in part"
        return "does not hold" if False in outcomes else "cannot be told"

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


def judge(claim: Claim, results: Results, worlds: list[Results]) -> Finding:
    def row(test: Test) -> Row:
        lead = test.measure(results, LEAD)
        others = {
            policy: (test.passes(found), estimate_text(found, test.unit, test.is_change))
            for policy in OTHERS
            if (found := test.measure(results, policy))
        }
        in_worlds = [test.passes(test.measure(world, LEAD)) for world in worlds]
        return Row(test, test.passes(lead), with_interval(lead, test.unit, test.is_change), others, in_worlds)

    return Finding(claim, list(map(row, claim.tests)))


class Trial(NamedTuple):
    """A mend, with the run of its config."""

    mend: Mend
    results: Results

    @property
    def policies(self) -> list[str]:
        return list(self.results.summary["policy"].unique())

    def figure(self, variant: str, policy: str) -> str:
        return with_interval(self.mend.test_of(variant).measure(self.results, policy), self.mend.unit)

    def share(self, metric: str, policy: str) -> str:
        return estimate_text(value(self.mend.variant, metric)(self.results, policy), "share")

    def where(self, outcome: bool | None) -> list[str]:
        test = self.mend.test_of(self.mend.variant)
        return [policy for policy in self.policies if test.passes(test.measure(self.results, policy)) is outcome]

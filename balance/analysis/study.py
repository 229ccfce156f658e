"""What all studies share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Annotated

from balance.analysis.comparison import main_scenarios
from balance.analysis.sample import Sample
from balance.analysis.sampler import Finding, Sampler
from balance.config.experiment import Experiment, Seating
from balance.config.sections import PolicySpec
from balance.config.studies import MAY_BE_BARE, ConfigSection, GameShapes, Schema, StudySpec
from balance.errors import InputError
from balance.i18n import Text, _, stored
from balance.kit.options import ByPlayers, Options
from balance.kit.sheets import Sheet
from balance.play.scenario import Scenario
from balance.results.info import Skipped
from balance.results.rows import Columns

MAX_STUDY_SCENARIOS = 10_000
MAX_STUDY_TRAININGS = 100  # of the usual length


def optional(
    spec: type[StudySpec], question: str, for_game: Callable[[GameShapes], Schema] | None = None
) -> ConfigSection:
    """The section of a study that is played if the config has its key, even with nothing under it."""
    return ConfigSection(Annotated[spec | None, MAY_BE_BARE], question, for_game=for_game)


class Study(ABC):
    """Making one checks its part of the config and plays nothing."""

    name: str  # its key in the config
    tables: tuple[str, ...]  # that it writes
    section: ConfigSection | None = None  # none, if the config's own model has its key
    place = 75  # of its chapter among the others: the lower, the earlier
    over_paces = False  # whether its tables are widened for a fitted pace. One that gives verdicts does that itself.
    varies_the_rules = False  # whether each of its scenarios is a rule set of its own, at one of the tables
    size = 0  # the most scenarios that it may play
    games = 0  # for each of them

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.seatings = experiment.tables  # at which it tries all its changes
        self.skipped: list[Skipped] = []

    @classmethod
    def asked_for(cls, experiment: Experiment) -> object:
        """Its section of the config, if it is to be played."""
        return getattr(experiment.config, cls.name, None)

    @abstractmethod
    def run(self, sampler: Sampler) -> Finding: ...

    def error(self, problem: Text, *keys: str | int) -> InputError:
        """In its section of the config."""
        return self.experiment.error([self.name, *keys], problem)

    def plan(self, size: int, games: int, how_to_shrink: Text | None = None) -> None:
        self.size, self.games = size, games or self.experiment.config.games
        if self.experiment.found:  # it was accepted before play began
            return
        how_to_shrink = how_to_shrink or _("Use fewer policies, variants or tables.")
        if size > MAX_STUDY_SCENARIOS:
            problem = _(
                "This study would play {size} scenarios, and the limit is {most}. {advice}",
                size=f"{size:,}",
                most=f"{MAX_STUDY_SCENARIOS:,}",
                advice=how_to_shrink,
            )
            raise self.error(problem)
        if self.varies_the_rules and self.trainings > (
            most := int(MAX_STUDY_TRAININGS / self.experiment.config.training)
        ):
            problem = _(
                "This study would train learned for {count} rule sets, and the limit is {most}. Run it without learned, or lower training. {advice}",
                count=f"{self.trainings:,}",
                most=f"{most:,}",
                advice=how_to_shrink,
            )
            raise self.error(problem)

    @property
    def learning_tables(self) -> list[Seating]:
        baseline = self.experiment.variants[self.experiment.baseline].options
        return [table for table in self.experiment.tables if self.experiment.scenario(baseline, table).learns]

    @property
    def trainings(self) -> int:
        """The most times that it has `learned` trained, for rule sets other than the variants."""
        return self.size * len(self.learning_tables) // len(self.experiment.tables) if self.varies_the_rules else 0

    def workload(self) -> list[tuple[Scenario, int]]:
        """Scenarios like those that it plays, with about how many games of each, to estimate its time."""
        alike = main_scenarios(self.experiment)
        return [(scenario, self.size * self.games // len(alike)) for scenario in alike]

    @property
    def other_work(self) -> float:
        """The most that it does besides its workload, in trainings of the usual length."""
        return 0

    def changes(self) -> Iterable[tuple[Options, Mapping[str, object]]]:
        """Each value that it gives an option, with the options that it changes."""
        return ()

    def trials(self) -> Iterator[Scenario]:
        """Scenarios with each policy and each value that it uses, to try a user's game on."""
        yield from (scenario for scenario, _games in self.workload())
        for (options, changes), table in product(self.changes(), self.experiment.tables):
            with suppress(InputError):  # the study itself tells of it
                yield self.experiment.scenario({**options, **changes}, table)

    def scenario_or_skip(self, options: Options, changes: Mapping[str, object], table: Seating) -> Scenario | None:
        """A combination that is not a valid rule set is noted for the report."""
        try:
            return self.experiment.scenario({**options, **changes}, table)
        except InputError as error:
            given = {name: plain(value) for name, value in changes.items()}
            self.skipped.append(Skipped(changes=given, **table.columns, reason=stored(error.placed)))
            return None


class StudyAtOneTable(Study):
    """It plays each variant at the usual table, or at one of that size with another policy in every seat."""

    def __init__(self, experiment: Experiment, policy: PolicySpec | None = None, only: Sequence[str] = ()) -> None:
        super().__init__(experiment)
        self.table = experiment.usual_table(experiment.tables)
        if policy:
            self.table = Seating((experiment.seat(policy, (self.name, "policy")),) * self.table.players)
        named = [experiment.variant(name, (self.name, "variants", at)) for at, name in enumerate(only)]
        self.scenarios = {
            variant.name: experiment.scenario(variant.options, self.table)
            for variant in named or experiment.variants.values()
        }

    def playings(self, variant: str) -> int:
        """Of each deal."""
        return 1

    def workload(self) -> list[tuple[Scenario, int]]:
        return [(scenario, self.games * self.playings(variant)) for variant, scenario in self.scenarios.items()]

    def samples(self, sampler: Sampler, mode: str) -> Iterator[Sample]:
        """One for each variant."""
        return sampler.samples([replace(scenario, mode=mode) for scenario in self.scenarios.values()], self.games)

    def where(self, variant: str, **more: object) -> Columns:
        return {"variant": variant, **self.table.columns, **more}


def plain(value: object) -> object:
    if isinstance(value, ByPlayers):
        return {str(size): plain(each) for size, each in value.items()}
    return str(value) if isinstance(value, Sheet) else value

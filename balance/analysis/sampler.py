"""Where studies have their scenarios played. One that several of them need is played once."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

import pandas as pd

from balance.analysis.sample import Sample
from balance.analysis.training import Trained, Trainer, training_ground
from balance.config.experiment import Experiment, Seating
from balance.config.variants import Variant
from balance.engine.runner import Request, Runner
from balance.house_rules.running.instructions import NO_RULES
from balance.i18n import _
from balance.kit.metrics import CLASS_FINISHES, MINUTES, WITHIN, family_of
from balance.loading.registry import file_of
from balance.play.batches import TRACED_GAMES
from balance.play.binding import COMPILING, COMPILING_AGAIN, needs_compiling, policies_needed
from balance.play.scenario import STANDINGS, TRACE, Scenario
from balance.results.info import Record
from balance.results.recording import KeptReplay
from balance.stats.classroom import class_estimate
from balance.stats.estimate import TAIL, Estimate, not_known
from balance.stats.pace import Pace

MOST_GAMES_ON_ONE_BUILD = 500_000  # even if they are long, they lose less time than compiling takes
_SHARES_OF_TIME = (*WITHIN, CLASS_FINISHES, "unfinished_share", "time_limit_share")


@dataclass
class Finding:
    """A study's tables, and whatever else its part of the report needs."""

    tables: dict[str, pd.DataFrame]
    info: Record = field(default_factory=Record)
    found: Variant | None = None  # rules that the later studies take as one more variant
    replays: Sequence[KeptReplay] = ()


def request_for(scenario: Scenario, games: int) -> Request:
    watched = scenario.mode in (TRACE, STANDINGS)
    games = min(games, TRACED_GAMES) if watched else games
    return Request(scenario.key, scenario.payload, games, (frozenset(scenario.seats), scenario.mode), not watched)


def on_one_build(experiment: Experiment, scenarios: Sequence[Scenario], games_in_all: int) -> list[Scenario]:
    """The build for house rules plays plain games too, a little slower. A small run then waits for one compilation."""
    has_rules = any(
        experiment.book.on(options)
        for variant in experiment.variants.values()
        for options in experiment.at_each_size(variant.options)
    )
    is_worth_it = has_rules and games_in_all <= MOST_GAMES_ON_ONE_BUILD

    def may_share(scenario: Scenario) -> bool:
        """A user's own game has been compiled to try it, and a player who thinks makes no run small."""
        is_quick = not (scenario.program or file_of(scenario.game) or scenario.searches or scenario.learns)
        return is_quick and needs_compiling(scenario)

    return [replace(each, program=NO_RULES) if is_worth_it and may_share(each) else each for each in scenarios]


@dataclass(eq=False)
class Sampler:
    experiment: Experiment
    runner: Runner
    trainings: dict[str, Trained] = field(default_factory=dict)  # by the key of the ground
    tail: float = TAIL  # the chance with which each bound of its estimates fails
    _other_pace: Callable[[Pace], float] | None = None  # from the one that is applied
    _compiled: bool = False

    @property
    def games(self) -> int:
        return self.experiment.config.games

    def at_each_pace(self, instead: Pace | None = None) -> list["Sampler"]:
        """Samplers that play at the fitted pace and at both ends of its interval. With no fit, only this one."""
        if not (instead or self.experiment.paces):
            return [self]
        return [
            replace(self, _other_pace=lambda applied: (instead or applied).value),
            replace(self, _other_pace=lambda applied: (instead or applied).low),
            replace(self, _other_pace=lambda applied: (instead or applied).high),
        ]

    def with_found(self, variant: Variant) -> "Sampler":
        return replace(self, experiment=self.experiment.with_found(variant))

    def _repaced(self, scenario: Scenario) -> Scenario:
        applied = self.experiment.pace_at(Seating(scenario.seats))
        if not self._other_pace or (pace := self._other_pace(applied)) == applied.value:
            return scenario
        return replace(
            scenario, settings={**scenario.settings, "pace_scale": scenario.pace_scale * pace / applied.value}
        )

    def is_about_time(self, metric: str) -> bool:
        """So is any figure that the game does not declare, such as the classroom's."""
        declared = self.experiment.game.all_metrics.get(family_of(metric)[0])
        return not declared or declared.unit == MINUTES or declared.name in _SHARES_OF_TIME

    def is_in_minutes(self, metric: str) -> bool:
        return self.is_about_time(metric) and family_of(metric)[0] not in _SHARES_OF_TIME

    def needs_tracing(self, metric: str) -> bool:
        return metric != CLASS_FINISHES and self.experiment.game.all_metrics[family_of(metric)[0]].watched

    def samples(self, scenarios: Sequence[Scenario], games: int | None = None) -> Iterator[Sample]:
        """Played together, and then unpacked one at a time."""
        return self._played([self._repaced(scenario) for scenario in scenarios], games)

    def training(self, scenario: Scenario) -> Trained:
        if (key := training_ground(scenario).key) not in self.trainings:
            if needs_compiling(training_ground(scenario)) and self.runner.workers.threads:
                self._tell_of_compiling()
            self.trainings[key] = Trainer(scenario, self.runner, self.experiment.config.training).train()
        return self.trainings[key]

    def ready(self, scenario: Scenario) -> Scenario:
        """With `learned` trained, if it plays."""
        if not scenario.learns:
            return scenario
        return replace(scenario, learning=scenario.learning._replace(players=[self.training(scenario).player]))

    def requests(self, scenarios: Sequence[Scenario], games: int) -> tuple[list[Scenario], list[Request]]:
        """With each as it will be played. Its games are kept under its own key, whichever build plays them."""
        ready = [self.ready(scenario) for scenario in scenarios]
        played = on_one_build(self.experiment, ready, self.runner.games_played + games * len(ready))
        return played, [request_for(each, games)._replace(key=own.key) for own, each in zip(ready, played, strict=True)]

    def _played(self, scenarios: Sequence[Scenario], games: int | None) -> Iterator[Sample]:
        played, requests = self.requests(scenarios, games or self.games)
        self._compile(zip(played, requests, strict=True))
        self.runner.run(requests)
        return (
            Sample(scenario, self.runner.tally(request), self.tail)
            for scenario, request in zip(scenarios, requests, strict=True)
        )

    def estimates(
        self, scenarios: Sequence[Scenario], metrics: Iterable[str], games: int | None = None
    ) -> list[dict[str, Estimate]]:
        """Scenarios that are the same get the same objects."""
        distinct = list({scenario.key: scenario for scenario in scenarios}.values())
        found: dict[str, dict[str, Estimate]] = {scenario.key: {} for scenario in distinct}
        metrics = list(metrics)
        if CLASS_FINISHES in metrics:
            others = self.estimates(scenarios, [name for name in metrics if name != CLASS_FINISHES], games)
            of_class = self._of_class(scenarios, games)
            return [own | {CLASS_FINISHES: chance} for own, chance in zip(others, of_class, strict=True)]
        kinds = {
            name: (self.needs_tracing(name), bool(self._other_pace) and self.is_about_time(name)) for name in metrics
        }
        for watched, timed in product((False, True), repeat=2):
            if names := [name for name in metrics if kinds[name] == (watched, timed)]:
                # The pace changes the play itself only through a time limit, or a rule that reads the clock.
                paced = [self._repaced(each) if timed or each.feels_the_pace else each for each in distinct]
                for estimates, sample in zip(
                    found.values(), self._played(tracing(paced) if watched else paced, games), strict=True
                ):
                    estimates |= {name: sample.estimate(name) for name in names}
        return [found[scenario.key] for scenario in scenarios]

    def _of_class(self, scenarios: Sequence[Scenario], games: int | None) -> list[Estimate]:
        """The chance that a whole class is over in time under each one's rules, whichever table it is of."""
        assert self.experiment.lesson
        classes = [self.experiment.classmates(scenario) for scenario in scenarios]
        distinct = {each.key: each for tables in classes for each in tables.values()}
        played = zip(distinct, self.samples(list(distinct.values()), games), strict=True)
        over = {key: sample.over_within(self.experiment.lesson.minutes_left) for key, sample in played}
        return [
            class_estimate({size: over[each.key] for size, each in tables.items()}, self.experiment.mixes, self.tail)
            if tables
            else not_known()
            for tables in classes
        ]

    def measured(
        self, scenarios: Sequence[Scenario], metrics: Collection[str], games: int | None = None
    ) -> Iterator[tuple[Sample, dict[str, Estimate]]]:
        """`samples` with `estimates`, which come from the same tally wherever they can."""
        apart = [name for name in metrics if self._other_pace or self.needs_tracing(name)]
        for found, sample in zip(self.estimates(scenarios, apart, games), self.samples(scenarios, games), strict=True):
            yield sample, {name: found[name] if name in found else sample.estimate(name) for name in metrics}

    def _compile(self, asked: Iterable[tuple[Scenario, Request]]) -> None:
        """Before the games are counted, or the count would stand still. Elsewhere, this machine's cache says nothing."""
        kinds = {(request.kind, scenario.played): (scenario, request) for scenario, request in asked}
        largest_first = sorted(kinds.values(), key=lambda each: -policies_needed(each[0]))  # which may serve the others
        for scenario, request in largest_first if self.runner.workers.threads else ():
            if needs_compiling(scenario) and self.runner.missing(request):
                self._tell_of_compiling()
                self.runner.warm_up(request)

    def _tell_of_compiling(self) -> None:
        self.runner.listener.note(_(COMPILING_AGAIN if self._compiled else COMPILING))
        self._compiled = True


def tracing(scenarios: Iterable[Scenario]) -> list[Scenario]:
    return [replace(scenario, mode=TRACE) for scenario in scenarios]

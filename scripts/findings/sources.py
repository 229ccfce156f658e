"""Plays only the games behind the figures that are asked for. They are the same games as `balance run` plays."""

import math
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from balance.analysis.distributions import distributions
from balance.analysis.sampler import Sampler
from balance.analysis.strength import strength
from balance.config.document import read_document
from balance.config.experiment import Seating
from balance.config.reading import load
from balance.engine.runner import Runner
from balance.kit.game import LEARNED
from balance.play.scenario import Scenario, Seat
from balance.results import AMONG_SCRIPTS
from balance.results.rows import Estimated
from balance.stats.estimate import difference
from balance.studies import config_model
from balance.studies.luck import Luck
from balance.studies.restricted import Restricted
from balance.studies.sensitivity.worlds import Worlds
from balance.studies.skill import Skill

WORLDS, WORLD_GAMES = 50, 4000
SUMMARY, COMPARISON, BREAKDOWNS = "summary", "comparison", "breakdowns"  # the tables that need no study


class Figure(NamedTuple):
    """A row of one of a run's tables."""

    table: str
    variant: str
    where: dict[str, str]
    policy: str = ""  # if it is not the column's


class Measure(NamedTuple):
    figure: Figure
    less: Figure | None = None
    same_games: bool = False

    @property
    def figures(self) -> list[Figure]:
        return [self.figure, *([self.less] if self.less else [])]


class _Ladder(Skill):
    def _deal(self, *_case: object) -> list:
        return []  # no test reads it


class Source:
    """One config. In a world, every guess is drawn anew, as the sensitivity study draws them."""

    def __init__(self, name: str, runner: Runner, world: int | None = None) -> None:
        sizes = {} if world is None else {"games": WORLD_GAMES, "seed": 1000 + world}
        experiment = load(read_document(Path("configs", f"{name}.yaml")), sizes, model=config_model())
        if world is not None:
            experiment.config.skill.games = WORLD_GAMES // 4
            worlds = Worlds(experiment)
            drawn = worlds.drawn(world)
            experiment.variants = {
                name: replace(variant, options={**variant.options, **worlds.changes(variant, drawn)})
                for name, variant in experiment.variants.items()
            }
        self.name, self.experiment, self.sampler = name, experiment, Sampler(experiment, runner)
        self.learns = experiment.tables[0].policy == LEARNED
        self._study = cache(self._play_study)

    def serves(self, figure: Figure, policy: str) -> bool:
        return (
            figure.variant in self.experiment.variants
            and self.learns == (policy == LEARNED)
            and bool(figure.table in (SUMMARY, COMPARISON, BREAKDOWNS) or getattr(self.experiment.config, figure.table))
        )

    def scenario(self, variant: str, policy: str) -> Scenario:
        table = Seating((Seat(policy),) * self.experiment.tables[0].players)
        return self.experiment.scenario(self.experiment.variants[variant].options, table)

    def variants_in(self, figure: Figure) -> list[str]:
        return [figure.variant, *([self.experiment.baseline] if figure.table == COMPARISON else [])]

    def find(self, figure: Figure, policy: str) -> Estimated | None:
        if figure.table in (SUMMARY, COMPARISON):
            scenarios, metric = (
                [self.scenario(each, policy) for each in self.variants_in(figure)],
                figure.where["metric"],
            )
            own, *baseline = (each[metric] for each in self.sampler.estimates(scenarios, [metric]))
            found = difference(own, *baseline) if baseline else own
            return Estimated(found.value, found.low, found.high)
        rows = self._study(figure.table, figure.variant, policy, figure.where.get("choice"))
        if rows is None:
            return None
        for column, value in figure.where.items():
            rows = rows[rows[column] == value]
        (found,) = rows[["value", "low", "high"]].to_numpy()
        return Estimated(*found)

    def _play_study(self, table: str, variant: str, policy: str, choice: str | None) -> pd.DataFrame | None:
        """For one variant and one policy. The weakest policy is better than none, so it has no skill."""
        sampler, config = copy(self.sampler), self.experiment.config
        sampler.experiment = alone = replace(
            self.experiment,
            variants={variant: self.experiment.variants[variant]},
            baseline=variant,
            tables=[Seating(self.scenario(variant, policy).seats)],
        )
        if table == BREAKDOWNS:
            return distributions(sampler)[0][table]
        if table == Skill.name:
            study = _Ladder(alone, config.skill)
            if not (rung := study.ladder.index(Seat(policy))):
                return None
            study.ladder = study.ladder[rung - 1 : rung + 1]
        elif table == Restricted.name:
            study = Restricted(alone, config.restricted)
            study.cases = [case for case in study.cases if case[1].name == choice]
        else:
            study = Luck(alone, config.luck)
        return study.run(sampler).tables[table]

    def strength(self) -> Iterator[tuple[str, pd.DataFrame]]:
        """Of `learned`, by metric, under each variant that it has been trained for."""
        for table in strength(self.sampler).values():
            yield from ((variant, rows.set_index("metric")) for variant, rows in table.groupby("variant", sort=False))


class Sources:
    """Configs of one game. A figure comes from the first that has it."""

    def __init__(self, sources: list[Source]) -> None:
        self.all = sources
        rules: dict[str, str] = {}
        for source in sources:
            for variant in source.experiment.variants:
                key = replace(source.scenario(variant, "random"), seed=0).key
                if rules.setdefault(variant, key) != key:
                    raise ValueError(
                        f"“{variant}” has other rules in configs/{source.name}.yaml than in an earlier config"
                    )

    def serving(self, measure: Measure, policy: str) -> list[Source]:
        """One for each of its figures, or else none."""
        found = [
            next((source for source in self.all if source.serves(figure, figure.policy or policy)), None)
            for figure in measure.figures
        ]
        return found if all(found) else []

    def find(self, measure: Measure, policy: str) -> Estimated | None:
        """The interval of a difference is on the safe side."""
        pairs = zip(self.serving(measure, policy), measure.figures, strict=False)
        found = [source.find(figure, figure.policy or policy) for source, figure in pairs]
        if not (found and all(found)):
            return None
        if not measure.less:
            return found[0]
        widths = [each.high - each.low for each in found]
        gap, margin = found[0].value - found[1].value, (sum(widths) if measure.same_games else math.hypot(*widths)) / 2
        return Estimated(gap, gap - margin, gap + margin)

    def is_weak(self, measure: Measure, policy: str) -> bool:
        """Whether it rests on a `learned` that is not clearly stronger than the best script. Ask after `find`."""
        return any(
            dict(source.strength())[variant].step[AMONG_SCRIPTS] != "up"
            for source, figure in zip(self.serving(measure, policy), measure.figures, strict=False)
            if source.learns
            for variant in source.variants_in(figure)
        )


class Shelf:
    """Each config is read once, so that what it has played and trained is shared."""

    def __init__(self, runner: Runner) -> None:
        self.source = cache(lambda name, world=None: Source(name, runner, world))

    def of(self, configs: tuple[str, ...]) -> Sources:
        return Sources([self.source(name) for name in configs])

    def in_worlds(self, configs: tuple[str, ...], measure: Measure, policy: str) -> list[Estimated]:
        """Only the first config is played in other worlds."""
        if not self.of(configs[:1]).serving(measure, policy):
            return []
        return [Sources([self.source(configs[0], world)]).find(measure, policy) for world in range(WORLDS)]

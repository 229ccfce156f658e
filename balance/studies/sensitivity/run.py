"""What if the guesses are wrong? Every assumption is varied, one at a time and then all together."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, NamedTuple

import pandas as pd
from pydantic import Field

from balance.analysis.comparison import main_scenarios
from balance.analysis.goals import goals_or_defaults
from balance.analysis.last_minute import stopped_early
from balance.analysis.paces import estimates_over_paces
from balance.analysis.sample import columns_of
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study, optional
from balance.config.experiment import Experiment, Seating
from balance.config.sections import Games, Name, ReadAs
from balance.config.studies import StudySpec
from balance.i18n import _, written
from balance.kit.options import Options
from balance.kit.values import Whole
from balance.play.scenario import reseeded
from balance.results import MET, MISSED, UNDECIDABLE
from balance.results.rows import Columns
from balance.stats.estimate import Estimate, allowing_for, difference, share_bounds, sign_among
from balance.studies.sensitivity.break_even import break_even_paces
from balance.studies.sensitivity.info import Range, SensitivityInfo
from balance.studies.sensitivity.worlds import World, Worlds

HIGHER, LOWER, UNCLEAR = "higher", "lower", "no_clear_difference"
_OPPOSITE = {MET: MISSED, MISSED: MET, HIGHER: LOWER, LOWER: HIGHER}

Estimates = dict[tuple[str, Seating], dict[str, Estimate]]  # by variant and table, then by metric


class SensitivitySpec(StudySpec):
    games: Games = Field(2000, description="Games for each scenario in each world.")
    worlds: Annotated[int, ReadAs(Whole(1, 100_000))] = 200
    metric: Name = Field("", description="The metric whose differences from the baseline are put in doubt.")


class Claim(NamedTuple):
    variant: str
    table: Seating
    kind: str  # goal or difference
    metric: str


class Conclusion(NamedTuple):
    verdict: str
    estimate: Estimate  # the figure, or the difference, that it rests on


Conclusions = dict[Claim, Conclusion]


class Sensitivity(Study):
    name = "sensitivity"
    tables = ("sensitivity", "tornado", "break_even")
    section = optional(SensitivitySpec, "What if the guesses are wrong?")
    place = 40
    varies_the_rules = True

    def __init__(self, experiment: Experiment, spec: SensitivitySpec) -> None:
        super().__init__(experiment)
        self.goals, self.worlds = goals_or_defaults(experiment), spec.worlds
        self.metric = experiment.metric(spec.metric, (self.name, "metric"))
        self.metrics = list(dict.fromkeys([self.metric, *(goal.metric for goal in self.goals)]))
        self.others = Worlds(experiment)
        self.extremes = self.others.one_at_a_time()
        size = (len(self.extremes) + self.worlds) * len(experiment.cases())
        self.plan(size, spec.games, _("Use fewer worlds, variants or tables."))

    def _play(self, sampler: Sampler, worlds: list[World], own_seeds: bool) -> list[Estimates]:
        planned = [
            (number, (variant.name, table), reseeded(scenario, f"world {number}") if own_seeds else scenario)
            for number, world in enumerate(worlds)
            for variant, table in self.experiment.cases()
            if (scenario := self.scenario_or_skip(variant.options, self.others.changes(variant, world), table))
        ]
        found: list[Estimates] = [{} for _world in worlds]
        # Of a world with its own seeds, only the conclusions are kept.
        read, settled = ([self.metric], self.goals) if own_seeds else (self.metrics, [])
        played = sampler.estimates(
            [stopped_early(each, read, settled) for *_where, each in planned], self.metrics, self.games
        )
        for (number, case, scenario), early in zip(planned, played, strict=True):
            is_open = any(goal.verdict(early[goal.metric]) == UNDECIDABLE for goal in settled)
            estimates = sampler.estimates([scenario], self.metrics, self.games)[0] if is_open else early
            found[number][case] = estimates
        return found

    def _conclusions(self, estimates: Estimates) -> Conclusions:
        conclusions = {}
        for (variant, table), found in estimates.items():
            for goal in self.goals:
                if goal.applies_to(table):
                    figure = found[goal.metric]
                    conclusions[Claim(variant, table, "goal", goal.metric)] = Conclusion(goal.verdict(figure), figure)
            if variant != self.experiment.baseline and (base := estimates.get((self.experiment.baseline, table))):
                change = difference(found[self.metric], base[self.metric])
                conclusions[Claim(variant, table, "difference", self.metric)] = Conclusion(_way(change), change)
        return conclusions

    def changes(self) -> Iterable[tuple[Options, Mapping[str, object]]]:
        variants = self.experiment.variants.values()
        return [(each.options, self.others.changes(each, world)) for world in self.extremes for each in variants]

    def _concluded(self, sampler: Sampler) -> Conclusions:
        """As the rest of the report has it. A difference is judged at one pace for both variants."""
        cases = [(variant.name, table) for variant, table in self.experiment.cases()]
        scenarios = main_scenarios(self.experiment)
        spanning, *at_each_pace = (
            self._conclusions(dict(zip(cases, estimates, strict=True)))
            for estimates in (
                estimates_over_paces(sampler, scenarios, self.metrics),
                *(each.estimates(scenarios, self.metrics) for each in sampler.at_each_pace()),
            )
        )
        for claim in (claim for claim in spanning if claim.kind == "difference"):
            found = {there[claim].verdict for there in at_each_pace}
            spanning[claim] = spanning[claim]._replace(verdict=found.pop() if len(found) == 1 else UNCLEAR)
        return spanning

    def run(self, sampler: Sampler) -> Finding:
        concluded = self._concluded(sampler)
        as_assumed, *one_at_a_time = self._play(sampler, [{}, *self.extremes], own_seeds=False)
        worlds = [self.others.drawn(number) for number in range(self.worlds)]
        together = [self._conclusions(estimates) for estimates in self._play(sampler, worlds, own_seeds=True)]
        anyway = self._conclusions(as_assumed)
        singly = [
            {
                claim: there
                for claim, there in self._conclusions(estimates).items()
                if claim not in anyway or self._is_to_blame(there, anyway[claim])
            }
            for estimates in one_at_a_time
        ]
        rows = [
            self._standing(claim, conclusion, together, singly)
            for claim, conclusion in concluded.items()
            if conclusion.verdict != UNDECIDABLE
        ]
        tables = {
            "sensitivity": pd.DataFrame(rows),
            "tornado": pd.DataFrame(self._tornado(as_assumed, one_at_a_time)),
            "break_even": break_even_paces(sampler, self.goals),
        }
        ranges = {name: Range(**span.summary) for name, span in self.others.ranges.items()}
        return Finding(
            tables, SensitivityInfo(worlds=self.worlds, games=self.games, ranges=ranges, skipped=self.skipped)
        )

    def _moves(self, found: Estimate, as_assumed: Estimate) -> bool:
        """Whether one guess takes a figure further, on the same deals, than chance would take any of those tried."""
        return sign_among(difference(found, as_assumed), len(self.extremes)) != 0

    def _is_to_blame(self, there: Conclusion, anyway: Conclusion) -> bool:
        """Not for what the same few games, or the fitted pace, give without the guess."""
        if there.verdict == anyway.verdict and self.experiment.paces:
            return False
        return there.verdict == _OPPOSITE.get(anyway.verdict) or self._moves(there.estimate, anyway.estimate)

    def _standing(
        self, claim: Claim, conclusion: Conclusion, together: list[Conclusions], singly: list[Conclusions]
    ) -> Columns:
        found = [world[claim] for world in together if claim in world]
        culprits = [
            next(iter(world))
            for world, there in zip(self.extremes, singly, strict=True)
            if claim in there and _reverses(there[claim], conclusion, len(singly))
        ]
        worlds, stands = len(found) or math.nan, sum(there.verdict == conclusion.verdict for there in found)
        low, high = share_bounds(stands, len(found)) if found else (math.nan, math.nan)
        return {
            "variant": claim.variant,
            **claim.table.columns,
            "kind": claim.kind,
            "metric": claim.metric,
            "conclusion": conclusion.verdict,
            "stands": stands / worlds,
            "low": low,
            "high": high,
            "reversed": sum(_reverses(there, conclusion, len(found)) for there in found) / worlds,
            "worlds": len(found),
            "overturned_by": " ".join(dict.fromkeys(culprits)),
        }

    def _tornado(self, as_assumed: Estimates, one_at_a_time: list[Estimates]) -> Iterator[Columns]:
        for world, estimates in zip(self.extremes, one_at_a_time, strict=True):
            ((assumption, value),) = world.items()
            for (variant, table), found in estimates.items():
                for metric, estimate in found.items() if assumption in self.others.guessed[variant] else ():
                    where = {
                        "variant": variant,
                        **table.columns,
                        "metric": metric,
                        "assumption": assumption,
                        "setting": written(value),
                    }
                    usual = as_assumed[variant, table][metric]
                    against = {"as_assumed": usual.value, "moved": self._moves(estimate, usual)}
                    yield where | columns_of(estimate) | against


def _way(change: Estimate) -> str:
    if change.sign:
        return HIGHER if change.sign > 0 else LOWER
    return UNDECIDABLE if math.isnan(change.value) else UNCLEAR


def _reverses(there: Conclusion, concluded: Conclusion, tried: int) -> bool:
    if concluded.verdict in _OPPOSITE:
        return there.verdict == _OPPOSITE[concluded.verdict]
    # Of many samples, some make clear by chance what was not. So the figure itself must have moved.
    found, usual = allowing_for(there.estimate, tried), concluded.estimate
    return there.verdict in _OPPOSITE and (found.low > usual.high or found.high < usual.low)

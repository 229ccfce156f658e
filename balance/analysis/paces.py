"""The uncertainty of a fitted pace. Games are played at the fit and at both its ends, and an interval spans all three."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import pandas as pd

from balance.analysis.sampler import Finding, Sampler
from balance.config.experiment import Seating
from balance.play.scenario import Scenario
from balance.stats.estimate import Estimate
from balance.stats.pace import Pace

_NAMING = ("variant", "players", "policy", "metric", "option", "given")  # the columns that tell rows apart


def estimates_over_paces(
    sampler: Sampler,
    scenarios: Sequence[Scenario],
    metrics: Iterable[str],
    games: int | None = None,
    pace: Pace | None = None,
) -> list[dict[str, Estimate]]:
    """For verdicts. `pace` stands in place of the one that is applied."""
    metrics = list(metrics)
    fitted, *ends = (each.estimates(scenarios, metrics, games) for each in sampler.at_each_pace(pace))
    spanned = []
    for scenario, found, *others in zip(scenarios, fitted, *ends, strict=True):
        own = pace or sampler.experiment.pace_at(Seating(scenario.seats))
        spanned.append(
            {
                name: _spanning(sampler, own, name, each, [other[name] for other in others])
                for name, each in found.items()
            }
        )
    return spanned


def _spanning(sampler: Sampler, pace: Pace, metric: str, fitted: Estimate, ends: list[Estimate]) -> Estimate:
    low, high = min(each.low for each in (fitted, *ends)), max(each.high for each in (fitted, *ends))
    if (low, high) == (fitted.low, fitted.high):
        return fitted
    is_bound = pace.is_bound and sampler.is_about_time(metric)
    is_open = pace.may_be_slower and sampler.is_in_minutes(metric) and ends[-1].high > fitted.high
    return replace(fitted, value=math.nan if is_bound else fitted.value, low=low, high=math.inf if is_open else high)


def finding_over_paces(sampler: Sampler, find: Callable[[Sampler], Finding]) -> Finding:
    """For tables of differences and the like, in which one pace holds for all the scenarios that make up a row."""
    fitted, *ends = map(find, sampler.at_each_pace())
    for name, table in fitted.tables.items():
        if ends and len(table):
            fitted.tables[name] = _spanning_rows(sampler, table, [end.tables[name] for end in ends])
    return fitted


def _spanning_rows(sampler: Sampler, fitted: pd.DataFrame, ends: list[pd.DataFrame]) -> pd.DataFrame:
    naming = [column for column in _NAMING if column in fitted]
    alike = [fitted, *(fitted[naming].merge(end, how="left", on=naming) if len(end) else fitted for end in ends)]
    spanned = fitted.assign(
        low=pd.concat([each["low"] for each in alike], axis=1).min(axis=1, skipna=False),
        high=pd.concat([each["high"] for each in alike], axis=1).max(axis=1, skipna=False),
    )
    if "value" in fitted:
        bounded = [policy for policy, pace in sampler.experiment.paces.items() if pace.is_bound]
        moved = (spanned[["low", "high"]].fillna(math.inf) != fitted[["low", "high"]].fillna(math.inf)).any(axis=1)
        spanned["value"] = fitted["value"].mask(
            moved & fitted["policy"].isin(bounded) & fitted["metric"].map(sampler.is_about_time)
        )
        endless = [policy for policy, pace in sampler.experiment.paces.items() if pace.may_be_slower]
        is_open, slowest = fitted["policy"].isin(endless) & fitted["metric"].map(sampler.is_in_minutes), alike[-1]
        spanned["low"] = spanned["low"].mask(is_open & (slowest["low"] < fitted["low"]) & (slowest["low"] < 0))
        spanned["high"] = spanned["high"].mask(is_open & (slowest["high"] > fitted["high"]))
    return spanned

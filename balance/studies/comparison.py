"""The study that every run makes: each variant's metrics, and how they differ from the baseline's."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from balance.config.experiment import Experiment
from balance.games.declare.metrics import SHARE, Breakdown, Histogram
from balance.games.scenario import Scenario
from balance.games.tallies import examples
from balance.games.toolkit.state import ENDINGS
from balance.i18n import stored
from balance.stats.estimate import difference, ratio, within_0_and_1
from balance.studies.lab import Finding, Lab, watching
from balance.studies.sample import Sample, columns_of

SUMMARY_COLUMNS = ["variant", "players", "policy", "metric", "value", "low", "high", "games"]
MINUTE_BIN_SECONDS = 15


def main_scenarios(experiment: Experiment) -> list[Scenario]:
    return [experiment.scenario(variant.options, table) for variant, table in experiment.cases()]


def compare(lab: Lab, watched: bool = True) -> Finding:
    """Without `watched` it leaves out the metrics that need events, and so is ready sooner."""
    experiment = lab.experiment
    cases = [(variant.name, table) for variant, table in experiment.cases()]
    names = experiment.metric_names(watched=watched)
    estimates = dict(zip(cases, lab.estimates(main_scenarios(experiment), names), strict=True))
    summary, comparison = [], []
    for variant, table in cases:
        for name in experiment.metric_names(table.players, watched):
            where, estimate = {"variant": variant, **table.columns, "metric": name}, estimates[variant, table][name]
            summary.append(where | columns_of(estimate))
            if variant != experiment.baseline:
                change = difference(estimate, estimates[experiment.baseline, table][name])
                comparison.append(where | columns_of(change) | {"baseline": experiment.baseline})
    return Finding(
        {
            "summary": pd.DataFrame(summary, columns=SUMMARY_COLUMNS),
            "comparison": pd.DataFrame(comparison, columns=[*SUMMARY_COLUMNS, "baseline"]),
        }
    )


def distributions(lab: Lab) -> Finding:
    """The counts behind the figures."""
    experiment, scenarios = lab.experiment, main_scenarios(lab.experiment)
    rows: dict[str, list[tuple[Any, ...]]] = {"lengths": [], "distributions": [], "breakdowns": [], "examples": []}
    names: dict[str, Any] = {}
    played = zip(experiment.cases(), lab.samples(scenarios), lab.samples(watching(scenarios)), strict=True)
    for (variant, table), sample, watched in played:
        where = (variant.name, table.players, table.policy)
        rows["lengths"] += [(*where, *row) for row in _lengths(sample)]
        rows["examples"] += [
            (*where, name, example.number, example.seconds / 60, ENDINGS[example.ending])
            for name, example in examples(sample.tally, watched.tally).items()
        ]
        for figure in experiment.game.figures:
            if isinstance(figure, Histogram):
                counts = sample.tally[f"histogram.{figure.name}"]
                rows["distributions"] += [(*where, figure.name, *row) for row in _counted(counts)]
            else:
                rows["breakdowns"] += [(*where, figure.name, *row) for row in _breakdown(figure, watched, names)]
    columns = {
        "lengths": ["unit", "ending", "length", "games"],
        "distributions": ["figure", "value", "games"],
        "breakdowns": ["figure", "series", "item", "value", "low", "high", "count", "games"],
        "examples": ["example", "game", "minutes", "ending"],
    }
    tables = {name: pd.DataFrame(rows[name], columns=[*SUMMARY_COLUMNS[:3], *columns[name]]) for name in rows}
    return Finding(tables, {"item_names": names})


def _counted(counts: Any) -> list[tuple[int, int]]:
    return [(int(value), int(counts[value])) for value in np.flatnonzero(counts)]


def _lengths(sample: Sample) -> Iterator[tuple[str, str, float, int]]:
    seconds = sample.tally["finished_seconds"]
    bins = np.bincount(-(-np.arange(len(seconds)) // MINUTE_BIN_SECONDS), seconds)
    for unit, counts, size in (
        ("turns", sample.tally["finished_turns"], 1),
        ("minutes", bins, MINUTE_BIN_SECONDS / 60),
    ):
        yield from ((unit, "out", float(length * size), games) for length, games in _counted(counts))
        yield from ((unit, ending, np.nan, sample.total(ending)) for ending in ("time_limit", "unfinished"))


def _breakdown(figure: Breakdown, sample: Sample, names: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    """What each item is called goes into `names`."""
    game, settings = sample.scenario.game, sample.scenario.settings
    for series in figure.series:
        totals, counts = np.broadcast_arrays(sample.tally[f"notes.{series.total}"], sample.tally[f"notes.{series.per}"])
        used = counts.any(axis=1)
        for element in np.flatnonzero(counts.sum(axis=0)).tolist():
            found = ratio(totals[used, element] * series.scale, counts[used, element], sample.games)
            estimate = columns_of(within_0_and_1(found) if series.unit == SHARE else found)
            item, words = game.name_of(settings, figure.items, element)
            names[f"{figure.items} {item}"] = stored(words)
            count = int(counts[:, element].sum())
            yield series.name, str(item), estimate["value"], estimate["low"], estimate["high"], count, sample.games

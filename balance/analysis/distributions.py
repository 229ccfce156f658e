"""The counts behind the figures, and the games worth tracing."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from balance.analysis.comparison import SUMMARY_COLUMNS, main_scenarios
from balance.analysis.sample import Sample, columns_of
from balance.analysis.sampler import Sampler, tracing
from balance.analysis.timeline import timeline_rows
from balance.i18n import stored
from balance.kit.metrics import SHARE, Breakdown, Histogram
from balance.kit.state import ENDINGS
from balance.play.tallies import examples
from balance.results import MINUTE_STEP
from balance.results.played import Played
from balance.results.rows import Estimated
from balance.stats.estimate import Estimate, Numbers, ratio, within_0_and_1


def lengths(sampler: Sampler) -> dict[str, pd.DataFrame]:
    played = zip(sampler.experiment.cases(), sampler.samples(main_scenarios(sampler.experiment)), strict=True)
    rows = [
        (variant.name, table.players, table.policy, *row)
        for (variant, table), sample in played
        for row in _lengths(sample)
    ]
    return {"lengths": pd.DataFrame(rows, columns=[*SUMMARY_COLUMNS[:3], "unit", "ending", "length", "games"])}


def distributions(sampler: Sampler) -> tuple[dict[str, pd.DataFrame], dict[str, object]]:
    """The tables, and what the items of the breakdowns are called."""
    experiment, scenarios = sampler.experiment, main_scenarios(sampler.experiment)
    rows: dict[str, list[tuple[object, ...]]] = {"distributions": [], "breakdowns": [], "examples": []}
    names: dict[str, object] = {}
    played = zip(experiment.cases(), sampler.samples(scenarios), sampler.samples(tracing(scenarios)), strict=True)
    for (variant, table), sample, watched in played:
        where = (variant.name, table.players, table.policy)
        rows["examples"] += [
            (*where, name, example.number, example.seconds / 60, ENDINGS[example.ending])
            for name, example in examples(sample.tally, watched.tally).items()
        ]
        rows["breakdowns"] += [(*where, *row) for row in timeline_rows(watched, names)]
        for figure in experiment.game.figures:
            if isinstance(figure, Histogram):
                counts = sample.tally[f"histogram.{figure.name}"]
                rows["distributions"] += [(*where, figure.name, *row) for row in _counted(counts)]
            else:
                rows["breakdowns"] += [(*where, figure.name, *row) for row in _breakdown(figure, watched, names)]
    columns = {
        "distributions": ["figure", "value", "games"],
        "breakdowns": ["figure", "series", "item", "value", "low", "high", "count", "games"],
        "examples": ["example", "game", "minutes", "ending"],
    }
    tables = {name: pd.DataFrame(rows[name], columns=[*SUMMARY_COLUMNS[:3], *columns[name]]) for name in rows}
    return tables, names


def _counted(counts: Numbers) -> list[tuple[int, int]]:
    return [(int(value), int(counts[value])) for value in np.flatnonzero(counts)]


def ended_by_step(sample: Sample) -> Numbers:
    """How many games ended by play in each MINUTE_STEP."""
    seconds = sample.tally["finished_seconds"]
    return np.bincount(-(-np.arange(len(seconds)) // round(60 * MINUTE_STEP)), seconds).astype(np.int64)


def played_of(sample: Sample, estimates: Mapping[str, Estimate]) -> Played:
    return Played(
        ended_by_step(sample).tolist(),
        sample.total("time_limit"),
        sample.total("unfinished"),
        sample.scenario.feels_the_pace,
        {name: Estimated(each.value, each.low, each.high) for name, each in estimates.items()},
    )


def _lengths(sample: Sample) -> Iterator[tuple[str, str, float, int]]:
    for unit, counts, size in (
        ("turns", sample.tally["finished_turns"], 1),
        ("minutes", ended_by_step(sample), MINUTE_STEP),
    ):
        yield from ((unit, "out", float(length * size), games) for length, games in _counted(counts))
        yield from ((unit, ending, np.nan, sample.total(ending)) for ending in ("time_limit", "unfinished"))


def _breakdown(figure: Breakdown, sample: Sample, names: dict[str, object]) -> Iterator[tuple[object, ...]]:
    """What each item is called goes into `names`."""
    game, settings = sample.scenario.game, sample.scenario.settings
    for series in figure.series:
        totals, counts = np.broadcast_arrays(sample.tally[f"notes.{series.total}"], sample.tally[f"notes.{series.per}"])
        used = counts.any(axis=1)
        for element in np.flatnonzero(counts.sum(axis=0)).tolist():
            found = ratio(totals[used, element], counts[used, element], sample.games, series.scale)
            estimate = columns_of(within_0_and_1(found) if series.unit == SHARE else found)
            item, words = game.name_of(settings, figure.items, element)
            names[f"{figure.items} {item}"] = stored(words)
            count = int(counts[:, element].sum())
            yield series.name, str(item), estimate["value"], estimate["low"], estimate["high"], count, sample.games

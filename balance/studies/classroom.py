"""Before the bell: whether all of a class's tables finish in the slot, and how long the first player out waits."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated

import numpy as np
import pandas as pd

from balance.analysis.comparison import main_scenarios
from balance.analysis.distributions import ended_by_step
from balance.analysis.sample import Sample, columns_of
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.experiment import Experiment
from balance.config.sections import ReadAs
from balance.config.studies import MAY_BE_BARE, ConfigSection, StudySpec
from balance.i18n import N_, _, bracketed, listed, ngettext, sentences
from balance.kit.values import Whole
from balance.play.tallies import MAX_MINUTES
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph
from balance.report.chapter import Chapter, RuleSet
from balance.report.charts.curves import line_pictures, variant_line
from balance.report.charts.histogram import Counts
from balance.report.charts.kinds import LinePanel, Series
from balance.report.charts.lengths import lengths_of
from balance.report.charts.scale import SHARES, Scale
from balance.report.charts.style import (
    GUIDE,
)
from balance.report.metrics import table_cells, table_header
from balance.report.numbers import estimate_cell, estimate_text
from balance.report.pace import at_refuted_pace
from balance.report.plain_words import company
from balance.report.view import Seating, View
from balance.results import MINUTE_STEP
from balance.results.info import Record
from balance.results.rows import Columns, MetricRow, rows_of
from balance.stats.estimate import Estimate
from balance.stats.quantiles import quantile


class ClassroomSpec(StudySpec):
    tables: Annotated[int, ReadAs(Whole(1, 1000))]
    minutes: Annotated[int, ReadAs(Whole(1, MAX_MINUTES))]
    set_up: Annotated[int, ReadAs(Whole(0, MAX_MINUTES))] = 0


class ClassroomInfo(Record):
    games: int = 0
    tables: int
    minutes: int
    set_up: int
    ended: dict[
        str, list[list[int]]
    ] = {}  # for rules that `lengths` lacks: at each table, the games in each MINUTE_STEP


class Classroom(Study):
    name = "classroom"
    tables = ("classroom",)
    section = ConfigSection(Annotated[ClassroomSpec | None, MAY_BE_BARE], "Will every table be over before the bell?")
    place = 60
    over_paces = True

    def __init__(self, experiment: Experiment, spec: ClassroomSpec) -> None:
        super().__init__(experiment)
        if spec.set_up >= spec.minutes:
            raise experiment.error([self.name, "set_up"], _("The set-up leaves no time to play."))
        self.spec, self.minutes = spec, spec.minutes - spec.set_up
        experiment.marks.add(self.minutes)
        self.plan(len(experiment.cases()), spec.games)

    def run(self, sampler: Sampler) -> Finding:
        samples = sampler.samples(main_scenarios(self.experiment), self.games)
        rows: list[Columns] = []
        ended: dict[str, list[list[int]]] = {name: [] for name in self.experiment.found}
        for (variant, table), sample in zip(self.experiment.cases(), samples, strict=True):
            rows += [
                {"variant": variant.name, **table.columns, "metric": metric, **columns_of(estimate)}
                for metric, estimate in self._estimates(sample).items()
            ]
            if variant.name in ended:
                ended[variant.name].append(ended_by_step(sample).tolist())
        return Finding({"classroom": pd.DataFrame(rows)}, ClassroomInfo(**self.spec.model_dump(), ended=ended))

    def _estimates(self, sample: Sample) -> dict[str, Estimate]:
        one, tables = sample.over_within(self.minutes), self.spec.tables
        limit = sample.scenario.time_limit if sample.total("unfinished") == 0 else None
        last = sample.minutes_quantile(0.5 ** (1 / tables))
        if limit and math.isnan(last.value):
            last = Estimate(limit, last.low, limit, last.games)
        return {
            "one_table_finishes": one,
            "all_tables_finish": Estimate(one.value**tables, one.low**tables, one.high**tables, one.games),
            "last_table_median": last,
            "wait_median": _wait(sample, 0.5),
            "wait_p90": _wait(sample, 0.9),
        }


def _wait(sample: Sample, q: float) -> Estimate:
    """Among games in which someone goes out. It is a number if the games cut off cannot change it."""
    ended, cut = sample.tally["wait_seconds"], sample.tally["cut_wait_seconds"]
    at_least = np.zeros(max(len(ended), len(cut)), np.int64)
    at_least[: len(ended)] += ended
    at_least[: len(cut)] += cut
    least = quantile(at_least, 0, math.inf, q, unit=60)
    if not cut.any():
        return least
    most = quantile(ended, int(cut.sum()), math.inf, q, unit=60)
    return Estimate(least.value if least.value == most.value else math.nan, least.low, most.high, least.games)


# What the report says.

_METRICS = {
    "one_table_finishes": (N_("One table is over in time"), "share"),
    "all_tables_finish": (N_("All tables are over in time"), "share"),
    "last_table_median": (N_("The last table takes (median)"), "minutes"),
    "wait_median": (N_("First out waits (median)"), "minutes"),
    "wait_p90": (N_("First out waits (9 in 10)"), "minutes"),
}


def _estimates(view: View, variant: str, table: Seating) -> dict[str, MetricRow]:
    return {row.metric: row for row in rows_of(view.rows("classroom", variant, table), MetricRow)}


def _hardest(view: View, variant: str) -> Seating:
    """A class is over only when its slowest tables are."""

    def ease(table: Seating) -> tuple[float, float, int]:
        found = _estimates(view, variant, table)
        return found["one_table_finishes"].known, -found["last_table_median"].known, -table.players

    return min(view.tables, key=ease)


def _under(view: View, variant: str, table: Seating, metric: str) -> str:
    value = estimate_text(_estimates(view, variant, table)[metric], _METRICS[metric][1])
    said = _("{value} under {variant}", value=value, variant=view.quoted(variant))
    return bracketed(said, company(view, table))


def _chances(view: View, variants: Iterable[str]) -> list[str]:
    study = view.study("classroom", ClassroomInfo)
    said = ngettext(
        "The chance that {tables} table is over in {minutes} minutes, {set_up} of them for set-up, is {chances}.",
        "The chance that all {tables} tables are over in {minutes} minutes, {set_up} of them for set-up, is {chances}.",
        study.tables,
        chances=listed(_under(view, name, _hardest(view, name), "all_tables_finish") for name in variants),
        tables=study.tables,
        minutes=study.minutes,
        set_up=study.set_up,
    )
    return [said, _("That is if every table is of the slowest kind tried.")] if view.tables[1:] else [said]


def headline(view: View) -> list[str]:
    said, waits = _chances(view, view.variants), []
    for variant in view.variants:
        medians = {table: _estimates(view, variant, table)["wait_median"] for table in view.tables}
        if waiting := {table: row.known for table, row in medians.items() if row.low > 0}:
            waits.append(_under(view, variant, max(waiting, key=waiting.__getitem__), "wait_median"))
    if waits:
        said.append(_("The first player out typically waits for the last: {waits}.", waits=listed(waits)))
    return [sentences([*said, *at_refuted_pace(view)])]


def in_brief(view: View, shown: Sequence[RuleSet]) -> list[str]:
    return _chances(view, dict.fromkeys(rules.variant for rules in shown))


def _finished(view: View, study: ClassroomInfo, variant: str, table: Seating) -> Counts:
    if variant not in study.ended:
        return lengths_of(view, variant, table)[0]
    ended = np.array(study.ended[variant][view.tables.index(table)], float)
    return Counts(
        (MINUTE_STEP * np.arange(len(ended))).astype(float),
        ended,
        _estimates(view, variant, table)["one_table_finishes"].games,
    )


def section(view: View) -> list[Block]:

    study = view.study("classroom", ClassroomInfo)
    rows: list[list[Cell | str]] = []
    for variant, table in view.cases:
        found = _estimates(view, variant, table)
        cells = [
            estimate_cell(found[metric], unit) if found[metric].games else Cell("—")
            for metric, (_label, unit) in _METRICS.items()
        ]
        rows.append([view.name(variant), *table_cells(view, table), *cells])

    def series(variant: str, table: Seating) -> Series:
        finished, limit = _finished(view, study, variant, table), view.time_limit(variant, table.players)
        far = 20 * study.minutes + view.info.horizon
        minutes = np.array([*finished.values, far]).clip(max=limit) + study.set_up
        over = np.cumsum([0, *finished.games]) / finished.total
        last = over[-1] if math.isinf(limit) else 1
        chance = np.array([*over, last, last]) ** study.tables
        along = [0, *minutes, far + study.set_up]
        return Series(variant_line(view, variant), along, chance.tolist(), has_steps=True)

    def frame(table: Seating) -> LinePanel:
        end = min(2 * study.minutes, view.info.horizon + study.set_up)
        return LinePanel(str(table), [], Scale(0, end), x_guides=[(study.minutes, GUIDE)])

    title = ngettext(
        "The chance that {tables} table is over",
        "The chance that all {tables} tables are over",
        study.tables,
        tables=study.tables,
    )
    labels = (_("Minutes from the start of the lesson, with set-up"), _("All tables are over"))
    method = _(
        "The tables are taken to be independent and to play at the same pace. The wait is from the first player going out to the end of his game, so it is 0 where that ends the game. A game is over when it finishes, or when the rules' own time limit stops it."
    )
    return [
        Heading(_("Before the bell")),
        Paragraph(headline(view)[0]),
        Grid([_("Variant"), *table_header(view), *(_(label) for label, _unit in _METRICS.values())], rows),
        Paragraph(method, quiet=True),
        *line_pictures(
            view, "classroom", title, labels, series, frame, SHARES, notes=[_("The grey line is the bell.")]
        ),
    ]


CHAPTER = Chapter(headline, section, in_brief=in_brief)

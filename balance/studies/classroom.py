"""Before the bell: whether all of a class's tables finish in the slot, and how long the first player out waits."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd

from balance.analysis.comparison import main_scenarios
from balance.analysis.distributions import ended_by_step
from balance.analysis.sample import Sample, metric_rows
from balance.analysis.sampler import Finding, Sampler
from balance.analysis.study import Study
from balance.config.classroom import ClassroomSpec
from balance.config.experiment import Experiment
from balance.i18n import N_, Text, _, bracketed, listed, ngettext, sentences, spelt
from balance.kit.metrics import CLASS_FINISHES
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph
from balance.report.chapter import Chapter, RuleSet
from balance.report.charts.curves import line_pictures, variant_line
from balance.report.charts.histogram import Counts
from balance.report.charts.kinds import LinePanel, Series
from balance.report.charts.lengths import lengths_of
from balance.report.charts.scale import SHARES, Scale
from balance.report.charts.style import GUIDE
from balance.report.classroom import chance_by, tables_of_class
from balance.report.metrics import table_cells, table_header
from balance.report.numbers import estimate_cell, estimate_text
from balance.report.pace import at_refuted_pace
from balance.report.plain_words import company, people, policies_of
from balance.report.view import Seating, View
from balance.results import MINUTE_STEP
from balance.results.lesson import Lesson
from balance.results.rows import Columns, MetricRow, rows_of
from balance.stats.estimate import Estimate
from balance.stats.quantiles import quantile


class ClassroomInfo(Lesson):
    games: int = 0
    # For rules that `lengths` lacks: at each table, the games in each MINUTE_STEP.
    ended: dict[str, list[list[int]]] = {}


class Classroom(Study):
    name = "classroom"
    tables = ("classroom",)
    place = 60
    over_paces = True

    def __init__(self, experiment: Experiment, spec: ClassroomSpec) -> None:
        super().__init__(experiment)
        assert experiment.lesson
        self.lesson, self.minutes = experiment.lesson, experiment.lesson.minutes_left
        experiment.marks.add(self.minutes)
        for (variant, _table), scenario in zip(experiment.cases(), main_scenarios(experiment), strict=True):
            experiment.warnings.extend(_late_limit(variant.name, scenario.time_limit or math.inf, self.minutes))
        self.plan(len(experiment.cases()), spec.games)

    def run(self, sampler: Sampler) -> Finding:
        scenarios = main_scenarios(self.experiment)
        samples = sampler.samples(scenarios, self.games)
        of_class = sampler.estimates(scenarios, [CLASS_FINISHES], self.games)
        rows: list[Columns] = []
        class_rows: dict[tuple[str, str], Columns] = {}
        ended: dict[str, list[list[int]]] = {name: [] for name in self.experiment.found}
        for (variant, table), sample, whole in zip(self.experiment.cases(), samples, of_class, strict=True):
            where = {"variant": variant.name, **table.columns}
            rows += metric_rows(where, self._estimates(sample))
            (class_rows[variant.name, table.policy],) = metric_rows(where | {"players": math.nan}, whole)
            if variant.name in ended:
                ended[variant.name].append(ended_by_step(sample).tolist())
        info = ClassroomInfo(**self.lesson.model_dump(), games=self.games, ended=ended)
        return Finding({"classroom": pd.DataFrame([*rows, *class_rows.values()])}, info)

    def _estimates(self, sample: Sample) -> dict[str, Estimate]:
        one, tables = sample.over_within(self.minutes), self.lesson.tables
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


def _late_limit(variant: str, limit: float, minutes_left: int) -> Iterator[Text]:
    if minutes_left < limit < math.inf:
        yield _(
            "The time limit of “{variant}” is {limit} min, but the lesson leaves only {minutes} min to play. To stop in time, write {setting}.",
            variant=variant,
            limit=f"{limit:g}",
            minutes=minutes_left,
            setting=f"{spelt('time_limit')}: {max(minutes_left - 1, 1)}",  # the last turn is played out
        )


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
_IF_ALL_ARE_ALIKE = ("all_tables_finish", "last_table_median")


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


def _of_class(view: View, variant: str) -> str:
    """With the policy that does worst."""
    row = min(view.select("classroom", MetricRow, variant=variant, metric=CLASS_FINISHES), key=lambda row: row.known)
    said = _("{value} under {variant}", value=estimate_text(row, "share"), variant=view.quoted(variant))
    return bracketed(said, people(view, row.policy)) if policies_of(view)[1:] else said


def _chances(view: View, variants: Iterable[str]) -> list[str]:
    study, variants = view.study("classroom", ClassroomInfo), list(variants)
    said = ngettext(
        "The chance that {tables} table is over in {minutes} minutes, {set_up} of them for set-up, is {chances}.",
        "The chance that all {tables} tables are over in {minutes} minutes, {set_up} of them for set-up, is {chances}.",
        study.tables,
        chances=listed(
            _of_class(view, name) if study.seated else _under(view, name, _hardest(view, name), "all_tables_finish")
            for name in variants
        ),
        tables=study.tables,
        minutes=study.minutes,
        set_up=study.set_up,
    )
    limits = ((name, view.time_limit(name, table.players)) for name in variants for table in view.tables)
    late = dict.fromkeys(text for name, limit in limits for text in _late_limit(name, limit, study.minutes_left))
    if study.seated:
        sizes = (
            "+".join(map(str, study.seated))
            if study.tables <= 10
            else " + ".join(f"{count}×{size}" for size, count in view.mixes[0].items())
        )
        return [_("The class of {pupils} sits as {sizes}.", pupils=sum(study.seated), sizes=sizes), said, *late]
    return [said, *([_("That is if every table is of the slowest kind tried.")] if view.tables[1:] else []), *late]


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
    # Two of the figures suppose that all the tables are alike.
    are_alike = not study.seated or set(study.seated) == {table.players for table in view.tables} == {study.seated[0]}
    shown = {name: each for name, each in _METRICS.items() if are_alike or name not in _IF_ALL_ARE_ALIKE}
    rows: list[list[Cell | str]] = []
    for variant, table in view.cases:
        found = _estimates(view, variant, table)
        cells = [
            estimate_cell(found[metric], unit) if found[metric].games else Cell("—")
            for metric, (_label, unit) in shown.items()
        ]
        rows.append([view.name(variant), *table_cells(view, table), *cells])

    def series(variant: str, table: Seating) -> Series:
        lengths = {each: _finished(view, study, variant, each) for each in tables_of_class(view, table.policy)}
        by, minutes = chance_by(view, variant, lengths), np.arange(0, end + MINUTE_STEP, MINUTE_STEP).tolist()
        chances = [by(minute - study.set_up) for minute in minutes]
        return Series(variant_line(view, variant), minutes, chances, has_steps=True)

    def frame(table: Seating) -> LinePanel:
        return LinePanel(people(view, table.policy), [], Scale(0, end), x_guides=[(study.minutes, GUIDE)])

    end = min(2 * study.minutes, view.info.horizon + study.set_up)
    one_of_each_policy = list({table.policy: table for table in view.tables}.values())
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
        Grid([_("Variant"), *table_header(view), *(_(label) for label, _unit in shown.values())], rows),
        Paragraph(method, quiet=True),
        *line_pictures(
            view,
            "classroom",
            title,
            labels,
            series,
            frame,
            SHARES,
            notes=[_("The grey line is the bell.")],
            only=one_of_each_policy,
        ),
    ]


CHAPTER = Chapter(headline, section, in_brief=in_brief)

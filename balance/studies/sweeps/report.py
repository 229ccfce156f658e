"""What the report says of `sweeps`."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from balance.i18n import Text, _, in_words, listed, sentences
from balance.report.blocks import Block, Heading, Paragraph, Picture
from balance.report.changes import option_label, settings_text
from balance.report.chapter import Chapter
from balance.report.charts.kinds import MOST_LABELS, Heat, LinePanel, Lines, Series, Tile, thinned
from balance.report.charts.limits import drawn_tables, left_out
from balance.report.charts.scale import Scale
from balance.report.charts.style import BOUND, nth_style
from balance.report.goals import doubts, goal_on, goal_text
from balance.report.numbers import amount, estimate_text
from balance.report.skipped import skipped
from balance.report.view import Seating, View
from balance.results import worst
from balance.results.rows import GoalRow, rows_of
from balance.studies.sweeps.info import PointRow, SweepInfo, SweepsInfo


def _sweeps(view: View) -> list[tuple[int, SweepInfo, pd.DataFrame]]:
    table, goals = view.results["sweeps"], view.select("goals", GoalRow)
    table = table.assign(
        min=table["metric"].map({goal.metric: goal.min for goal in goals}),
        max=table["metric"].map({goal.metric: goal.max for goal in goals}),
    )
    return [
        (number, sweep, table[table["sweep"] == number])
        for number, sweep in enumerate(view.study("sweeps", SweepsInfo).sweeps, start=1)
    ]


def _at(rows: pd.DataFrame, table: Seating, metric: str) -> pd.DataFrame:
    return rows[(rows["players"] == table.players) & (rows["policy"] == table.policy) & (rows["metric"] == metric)]


def _first_met(rows: pd.DataFrame) -> str | None:
    """The first listed value at which the goal is met at every table."""
    return next(
        (str(value) for value, there in rows.groupby("setting", sort=False) if worst(there["verdict"]) == "met"), None
    )


def _where_met(view: View, sweep: SweepInfo, rows: pd.DataFrame) -> list[str]:
    said: list[str] = []
    for metric, own in rows.groupby("metric", sort=False):
        if not (goal := goal_on(view, str(metric))):
            continue
        firsts = {
            str(second): first for second, part in own.groupby("setting_2", sort=False) if (first := _first_met(part))
        }
        places = listed(
            _setting(view, *zip(sweep.options, (first, second), strict=False)) for second, first in firsts.items()
        )
        wanted, is_always_met = goal_text(view, goal), worst(own["verdict"]) == "met"
        if is_always_met:
            said.append(_("The goal “{goal}” is met at every value tried.", goal=wanted))
        elif places:
            said.append(_("The goal “{goal}” is first met, at every table, at {places}.", goal=wanted, places=places))
        else:
            said.append(_("No value tried clearly meets the goal “{goal}” at every table.", goal=wanted))
        claimed = own if is_always_met else own[own["setting"] == own["setting_2"].map(firsts)]
        said += doubts(claimed, _("“{name}”", name=view.label(str(metric))))
    return said


def _setting(view: View, *settings: tuple[str, str]) -> str:
    return _("“{name}”", name=settings_text(view, settings))


def _point(view: View, row: PointRow) -> str:
    return _setting(view, (row.option, row.setting), *([(row.option_2, row.setting_2)] if row.option_2 else []))


def _turning_points(view: View, played: list[PointRow], unit: str) -> list[str]:
    """The peak and the trough, where the whole interval is beyond those of both ends."""
    ends, said = (played[0], played[-1]), list[str]()
    if peaks := [row for row in played if all(row.low > end.high for end in ends)]:
        peak = max(peaks, key=lambda row: row.low if math.isnan(row.value) else row.value)
        said.append(
            _("It peaks at {setting}, with {value}.", setting=_point(view, peak), value=estimate_text(peak, unit))
        )
    if troughs := [row for row in played if all(row.high < end.low for end in ends)]:
        low = min(troughs, key=lambda row: row.high if math.isnan(row.value) else row.value)
        said.append(
            _("It is lowest at {setting}, with {value}.", setting=_point(view, low), value=estimate_text(low, unit))
        )
    return said


def _played(rows: pd.DataFrame, table: Seating, metric: str) -> list[PointRow]:
    own = _at(rows, table, metric)
    return rows_of(own[own["verdict"] != "skipped"], PointRow)


def _other_policies(view: View, sweep: SweepInfo, rows: pd.DataFrame) -> Iterator[str]:
    """Those whose interval, at some setting, is apart from the lead table's, or that alone have a value there."""
    lead = _played(rows, view.lead, sweep.metric)
    for table in (table for table in view.tables if table.players == view.lead.players):
        own = _played(rows, table, sweep.metric)
        if any(
            one.low > other.high or one.high < other.low or math.isnan(one.value) != math.isnan(other.value)
            for one, other in zip(own, lead, strict=False)
        ):
            before, after = (estimate_text(row, view.unit(sweep.metric)) for row in (own[0], own[-1]))
            yield _(
                "It differs with {policy}, where it goes from {before} to {after}.",
                policy=table.policy,
                before=before,
                after=after,
            )


def _stopped_early(sweep: SweepInfo) -> list[Text]:
    said = _(
        "Values that clearly miss the goals had as few as {fewest} of the {games} games, so their figures are rougher, with intervals wider than 95%.",
        fewest=f"{sweep.fewest_games:,}",
        games=f"{sweep.games:,}",
    )
    return [said] if sweep.fewest_games < sweep.games else []


def _told(view: View, sweep: SweepInfo, rows: pd.DataFrame) -> str:
    played = _played(rows, view.lead, sweep.metric)
    if not played:
        return _(
            "No value of {options} is valid for {variant}.",
            options=listed(option_label(view, each) for each in sweep.options),
            variant=view.quoted(sweep.variant),
        )
    first, last = _point(view, played[0]), _point(view, played[-1])
    before, after = (estimate_text(row, view.unit(sweep.metric)) for row in (played[0], played[-1]))
    trend = _(
        "Under {variant} with {table}, “{metric}” goes from {before} at {first} to {after} at {last}.",
        variant=view.quoted(sweep.variant),
        table=str(view.lead),
        metric=view.label(sweep.metric),
        before=before,
        first=first,
        after=after,
        last=last,
    )
    turns = _turning_points(view, played, view.unit(sweep.metric))
    others, met = _other_policies(view, sweep, rows), _where_met(view, sweep, rows)
    return sentences([trend, *turns, *others, *met, *_stopped_early(sweep)])


def headline(view: View) -> list[str]:
    return [_told(view, sweep, rows) for _number, sweep, rows in _sweeps(view)]


def section(view: View) -> list[Block]:
    blocks: list[Block] = [Heading(_("How many?"))]
    for number, sweep, rows in _sweeps(view):
        title = _(
            "“{metric}” under {variant}, by {options}",
            metric=view.label(sweep.metric),
            variant=view.quoted(sweep.variant),
            options=listed(option_label(view, each) for each in sweep.options),
        )
        draw = _curve if len(sweep.options) == 1 else _heat_map
        blocks += [
            Paragraph(_told(view, sweep, rows)),
            Picture(f"sweep-{number}", draw(view, title, sweep, rows)),
        ]
    return [*blocks, *skipped(view, view.study("sweeps", SweepsInfo).skipped)]


def _curve(view: View, title: str, sweep: SweepInfo, rows: pd.DataFrame) -> Lines:
    metric, goal, values = sweep.metric, goal_on(view, sweep.metric), list(rows["setting"].unique())
    is_numeric = all(re.fullmatch(r"-?[\d.]+", value) for value in values)
    places = np.array(values, float) if is_numeric else np.arange(len(values))
    has_bounds = (rows["value"].isna() & rows["low"].notna() & (rows["metric"] == metric)).any()
    notes = [
        _("Each band is a 95% interval."),
        *_stopped_early(sweep),
        *([_("A hollow triangle is a bound: the true value lies above it.")] if has_bounds else []),
        *left_out(view, "sweeps.csv", tables=len(drawn_tables(view))),
        *view.caveats([sweep.variant]),
    ]
    order, series, legend = np.argsort(places), [], []
    for at, table in enumerate(drawn_tables(view)):
        own = _at(rows, table, metric).iloc[order]
        style = replace(nth_style(at), colour=view.style(sweep.variant).colour)
        style = style if is_numeric else replace(style, line=None)  # nothing lies between two names
        value, low, high = (own[name].tolist() for name in ("value", "low", "high"))
        series.append(Series(style, places[order].tolist(), value, low, high, has_band=is_numeric))
        legend.append((str(table), style))
    is_sparse = len(values) <= MOST_LABELS and all(np.diff(places[order]) > np.ptp(places) / 25)
    x = Scale(
        ticks=thinned([*zip(places.tolist(), map(in_words, values), strict=True)])
        if is_sparse or not is_numeric
        else ()
    )
    bounds = [(bound, BOUND) for bound in (goal.min, goal.max) if not math.isnan(bound)] if goal else []
    return Lines(
        title,
        [LinePanel("", series, x if is_numeric else replace(x, low=-0.5, high=len(values) - 0.5), y_guides=bounds)],
        Scale(is_share=view.unit(metric) == "share"),
        x_label=option_label(view, sweep.options[0]),
        y_label=view.label(metric),
        legend=[*legend, *([(_("The goal"), BOUND)] if goal else [])],
        notes=notes,
    )


def _heat_map(view: View, title: str, sweep: SweepInfo, rows: pd.DataFrame) -> Heat:
    metric, unit = sweep.metric, view.unit(sweep.metric)
    across, up = list(rows["setting"].unique()), list(rows["setting_2"].unique())
    values = rows["value"][rows["metric"] == metric]
    low, high = (values.min(), values.max()) if values.notna().any() else (0, 1)
    notes = [_("Darker is higher, from {low} to {high}.", low=amount(low, unit), high=amount(high, unit))]
    notes += [_("A green frame marks where the goal on this metric is met.")] if goal_on(view, metric) else []
    notes += _stopped_early(sweep)

    def tile(at: int, row: PointRow) -> Tile:
        text = _("skipped") if row.verdict == "skipped" else estimate_text(row, unit)
        has_room, (column, level) = max(len(across), len(up)) <= MOST_LABELS, divmod(at, len(up))
        return Tile(column, len(up) - 1 - level, row.value, text if has_room else "", row.verdict == "met")

    panels = [
        (str(table), [tile(at, row) for at, row in enumerate(rows_of(_at(rows, table, metric), PointRow))])
        for table in drawn_tables(view)
    ]
    return Heat(
        title,
        [*map(in_words, across)],
        [*map(in_words, up[::-1])],
        panels,
        x_label=option_label(view, sweep.options[0]),
        y_label=option_label(view, sweep.options[1]),
        columns=1 if len(across) > 6 else 2,
        notes=[*notes, *left_out(view, "sweeps.csv", tables=len(panels)), *view.caveats([sweep.variant])],
    )


CHAPTER = Chapter(headline, section)

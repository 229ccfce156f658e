"""Variants against goals."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from balance.i18n import N_, _, bracketed, retold, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.figures.canvas import BLUE, GREEN, GREY, VERMILION, as_percent, panels, text_inches, wrapped
from balance.report.numbers import amount, estimate_text
from balance.report.view import Seating, View
from balance.results import flagged, worst

VERDICTS = {
    "met": N_("met"),
    "too_close": N_("too close to call"),
    "undecidable": N_("cannot be told"),
    "missed": N_("missed"),
    "skipped": N_("skipped"),
}
_DOUBTS = {"refuted": N_("refuted by the playtests"), "cut_off": N_("only through cut-off games")}
_MARKS: dict[str, Any] = {"met": {"color": BLUE, "marker": "o"}, "missed": {"color": VERMILION, "marker": "X"}}
_UNSURE = {"color": GREY, "marker": "s"}


def goals_in(rows: pd.DataFrame) -> list[Any]:
    return list(rows.drop_duplicates("metric").itertuples())


def goal_text(view: View, goal: Any) -> str:
    least, most = (
        None if math.isnan(bound) else amount(bound, view.unit(goal.metric)) for bound in (goal.min, goal.max)
    )
    if least and most:
        return _("{metric}: from {least} to {most}", metric=view.label(goal.metric), least=least, most=most)
    if least:
        return _("{metric}: at least {least}", metric=view.label(goal.metric), least=least)
    return _("{metric}: at most {most}", metric=view.label(goal.metric), most=most)


def goal_on(view: View, metric: str) -> Any:
    goals = goals_in(view.results["goals"]) if "goals" in view.results.tables else []
    return next((goal for goal in goals if goal.metric == metric), None)


def _marked(rows: pd.DataFrame, detail: str = "") -> Cell:
    """The worst verdict, with any reason to doubt it."""
    verdict = worst(rows["verdict"])
    deciding, text, tone = rows[rows["verdict"] == verdict], _(VERDICTS[verdict]), verdict
    if verdict == "missed" and flagged(deciding, "refuted") and not deciding["refuted"].all():
        deciding = deciding[~deciding["refuted"]]  # one miss that stands is enough
    for column, doubt in _DOUBTS.items():
        if flagged(deciding, column):
            text, tone = bracketed(text, _(doubt)), "too_close"
    return Cell(text, detail, tone=tone)


def doubts(rows: pd.DataFrame, name: str) -> list[str]:
    """Why something that meets its goals may not."""
    said: list[str] = []
    if worst(rows["verdict"]) == "met" and flagged(rows, "refuted"):
        said.append(_("For {name}, that holds only at a pace that the playtests refute.", name=name))
    if worst(rows["verdict"]) == "met" and flagged(rows, "cut_off"):
        said.append(_("For {name}, that holds only because the time limit or the horizon cuts games off.", name=name))
    return said


def verdict_cell(view: View, rows: pd.DataFrame) -> Cell:
    """One goal over all the tables, with the figure from the table where it does worst."""
    verdict = worst(rows["verdict"])
    deciding = rows[rows["verdict"] == verdict]
    known = deciding["value"].fillna(deciding["low"])
    outside = pd.concat([deciding["min"] - known, known - deciding["max"]], axis=1).max(axis=1).fillna(0)
    row: Any = next(deciding.loc[[outside.idxmax()]].itertuples())
    detail = estimate_text(row, view.unit(row.metric))
    if len(view.tables) > 1:
        detail = _("{value} with {table}", value=detail, table=str(Seating(row.players, row.policy)))
    return _marked(rows, detail)


def verdicts(view: View) -> list[Block]:
    if "goals" not in view.results.tables:
        return []
    table, rows = view.results["goals"], []
    goals = goals_in(table)
    for variant in view.variants:
        own = table[table["variant"] == variant]
        cells = [verdict_cell(view, own[own["metric"] == goal.metric]) for goal in goals]
        rows.append([Cell(view.name(variant)), _marked(own), *cells])
    note = _(
        "A goal is met when its whole 95% interval is within the bound at every table. The figure shown is from the table where it does worst."
    )
    grid = Grid([_("Variant"), _("All goals"), *(goal_text(view, goal) for goal in goals)], rows)
    return [Heading(_("The goals")), grid, *(Paragraph(text, quiet=True) for text in (note, *view.caveats()))]


def headline(view: View) -> list[str]:
    table = view.results["goals"]
    if view.passing:
        said: list[str] = [
            _("Every goal is met at every table by: {variants}.", variants=view.all_quoted(view.passing))
        ]
    else:
        said = [_("No variant as given meets every goal at every table.")]
    own = {variant: table[table["variant"] == variant] for variant in view.variants}
    said += [text for variant in view.passing for text in doubts(own[variant], view.quoted(variant))]
    refuted = [variant for variant, rows in own.items() if worst(rows["verdict"]) == "met" and flagged(rows, "refuted")]
    if refuted:
        said.append(
            _(
                "These meet them only at a pace that the playtests refute: {variants}.",
                variants=view.all_quoted(refuted),
            )
        )
    return [sentences([*said, *map(retold, view.study("goals").get("out_of_reach", []))])]


def section(view: View) -> list[Block]:
    table, title = view.results["goals"], _("Each variant against each goal")
    groups = [(view.name(variant), table[table["variant"] == variant]) for variant in view.variants]
    return [Heading(title), Picture("goals", title, partial(goal_figure, view, title, groups))]


def goal_figure(view: View, title: str, groups: Sequence[tuple[str, pd.DataFrame]]) -> Figure:
    """A panel for each goal and a line for each group, with a mark for each table."""
    goals, names = goals_in(groups[0][1]), [wrapped(name, 2.8) for name, _rows in groups]
    columns = 1 if len(goals) == 1 else 2
    legend: list[tuple[str, Any]] = [
        (_(VERDICTS[name]), _MARKS.get(name, _UNSURE) | {"linestyle": ""}) for name in ("met", "too_close", "missed")
    ]
    notes = [
        _("The green band meets the goal. Each mark is one table, with its 95% interval; an arrowhead is a bound."),
        *view.caveats(),
    ]
    figure, all_axes = panels(
        title,
        [goal_text(view, goal) for goal in goals],
        (_("The metric named above each panel"), ""),
        columns=columns,
        height=0.4 * len(groups) + 0.3,
        left=0.4 + text_inches(names),
        gap=0.4,
        legend=legend,
        notes=notes,
    )
    for number, (axes, goal) in enumerate(zip(all_axes, goals, strict=True)):
        for place, (_name, rows) in enumerate(groups):
            marks: list[Any] = list(rows[rows["metric"] == goal.metric].itertuples())
            for at, row in enumerate(marks):
                height, style = place + 0.5 * (at + 0.5) / len(marks) - 0.25, _MARKS.get(row.verdict, _UNSURE)
                axes.plot([row.low, row.high], [height] * 2, color=style["color"])
                axes.plot(
                    row.low if math.isnan(row.value) else row.value,
                    height,
                    **(style | {"marker": ">"} if math.isnan(row.value) else style),
                )
        for bound in (goal.min, goal.max):
            if not math.isnan(bound):
                axes.axvline(bound, color=GREEN)
        left, right = axes.get_xlim()
        axes.axvspan(
            left if math.isnan(goal.min) else goal.min,
            right if math.isnan(goal.max) else goal.max,
            color=GREEN,
            alpha=0.12,
            linewidth=0,
        )
        axes.set_yticks(range(len(names)), names if number % columns == 0 else [""] * len(names))
        axes.set(xlim=(left, right), ylim=(len(names) - 0.5, -0.5))
        axes.grid(axis="y")
        if view.unit(goal.metric) == "share":
            as_percent(axes.xaxis)
    return figure

"""What the report says of `classroom`."""

from typing import cast

import numpy as np
from matplotlib.axes import Axes

from balance.i18n import N_, _, listed, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph
from balance.report.chapter import Chapter
from balance.report.figures.canvas import GREY, as_percent, line_style
from balance.report.figures.curves import line_pictures
from balance.report.numbers import estimate_cell, estimate_text
from balance.report.sections.metrics import table_cells, table_header
from balance.report.sections.pace import at_refuted_pace
from balance.report.view import Seating, View
from balance.results.info import value_at
from balance.results.rows import MetricRow, rows_of
from balance.studies.classroom.info import ClassroomInfo

_METRICS = {
    "one_table_finishes": (N_("One table is over in time"), "share"),
    "all_tables_finish": (N_("All tables are over in time"), "share"),
    "last_table_median": (N_("The last table takes (median)"), "minutes"),
    "wait_median": (N_("First out waits (median)"), "minutes"),
    "wait_p90": (N_("First out waits (9 in 10)"), "minutes"),
}


def _estimates(view: View, variant: str, table: Seating) -> dict[str, MetricRow]:
    return {row.metric: row for row in rows_of(view.rows("classroom", variant, table), MetricRow)}


def headline(view: View) -> list[str]:
    found = {variant: _estimates(view, variant, view.lead) for variant in view.variants}

    def under(metric: str, variants: list[str]) -> str:
        unit = _METRICS[metric][1]
        return listed(
            _("{value} under {variant}", value=estimate_text(found[name][metric], unit), variant=view.quoted(name))
            for name in variants
        )

    said = [
        _(
            "The chance that all {tables} tables ({table}) are over in {minutes} minutes, {set_up} of them for set-up, is {chances}.",
            table=str(view.lead),
            chances=under("all_tables_finish", view.variants),
            **view.study("classroom", ClassroomInfo).stored(),
        )
    ]
    if waiting := [variant for variant in view.variants if found[variant]["wait_median"].low > 0]:
        said.append(
            _("The first player out typically waits for the last: {waits}.", waits=under("wait_median", waiting))
        )
    return [sentences([*said, *at_refuted_pace(view)])]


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

    def plot(axes: Axes, variant: str, table: Seating, at: int, _lines: int) -> None:
        lengths = view.rows("lengths", variant, table)
        lengths = lengths[(lengths["unit"] == "minutes") & lengths["ending"].isin(["out", "time_limit"])]
        limit = (
            cast(float | None, value_at(view.info.variants[variant].options.get("time_limit"), table.players)) or np.inf
        )
        lengths = lengths.assign(length=lengths["length"].fillna(limit).clip(upper=limit))
        lengths = lengths[np.isfinite(lengths["length"])]
        end = min(2 * study.minutes, view.info.horizon + study.set_up)
        chance = (np.cumsum([0, *lengths["games"], 0]) / view.games) ** study.tables
        axes.step(
            [0, *(lengths["length"] + study.set_up), 10 * end + view.info.horizon],
            chance,
            where="post",
            linewidth=1.8,
            **line_style(at),
        )
        axes.axvline(study.minutes, color=GREY, linewidth=1)
        axes.set(xlim=(0, end), ylim=(0, 1.03))
        as_percent(axes.yaxis)

    title = _("The chance that all {tables} tables are over", **study.stored())
    labels = (_("Minutes from the start of the lesson, with set-up"), _("All tables are over"))
    method = _(
        "The tables are taken to be independent and to play at the same pace. The wait is from the first player going out to the end of his game, so it is 0 where that ends the game. A game is over when it finishes, or when the rules' own time limit stops it."
    )
    return [
        Heading(_("Before the bell")),
        Paragraph(headline(view)[0]),
        Grid([_("Variant"), *table_header(view), *(_(label) for label, _unit in _METRICS.values())], rows),
        Paragraph(method, quiet=True),
        *line_pictures(view, "classroom", title, labels, plot, notes=[_("The grey line is the bell.")]),
    ]


CHAPTER = Chapter(headline, section)

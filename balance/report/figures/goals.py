"""Groups of rows against goals."""

import math
from collections.abc import Sequence

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from balance.i18n import _
from balance.report.charts.limits import drawn_tables, left_out
from balance.report.figures.canvas import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    VERMILION,
    Style,
    as_percent,
    panels,
    text_inches,
    wrapped,
)
from balance.report.goals import VERDICTS, goal_text, goals_in
from balance.report.view import Seating, View
from balance.results.rows import GoalRow, rows_of

_COLOURS = {"met": BLUE, "too_close": GREY, "missed": VERMILION}
_SHAPES = "os^DvP"  # of each table


def goal_figure(
    view: View,
    title: str,
    groups: Sequence[tuple[str, pd.DataFrame]],
    file: str = "tune.csv",
    variants: int | None = None,
) -> Figure:
    """A panel for each goal and a line for each group, with a mark for each table.

    `file` has the numbers, and `variants` says how many are drawn if the groups are variants.
    """
    goals, names = goals_in(groups[0][1]), [wrapped(name, 2.8) for name, _rows in groups]
    columns = 1 if len(goals) == 1 else 2
    tables = drawn_tables(view)
    legend: list[tuple[str, Artist | Style]] = [
        *((_(VERDICTS[name]), Patch(color=colour)) for name, colour in _COLOURS.items()),
        *((str(table), {"marker": _SHAPES[at], "color": BLACK, "linestyle": ""}) for at, table in enumerate(tables)),
    ]
    notes = [
        _(
            "The green band meets the goal. A mark's shape says which table it is, and its line is the 95% interval. A hollow mark is a bound."
        ),
        *left_out(view, file, variants, len(tables)),
        *view.caveats(),
    ]
    figure, all_axes = panels(
        title,
        [goal_text(view, goal) for goal in goals],
        (_("The metric named above each panel"), ""),
        columns=columns,
        height=max(0.4, 0.11 * len(tables)) * len(groups) + 0.3,
        left=0.4 + text_inches(names),
        gap=0.4,
        legend=legend,
        notes=notes,
    )
    for number, (axes, goal) in enumerate(zip(all_axes, goals, strict=True)):
        for place, (_name, rows) in enumerate(groups):
            for row in rows_of(rows[rows["metric"] == goal.metric], GoalRow):
                if (table := Seating(row.players, row.policy)) not in tables:
                    continue
                at, colour, is_bound = tables.index(table), _COLOURS.get(row.verdict, GREY), math.isnan(row.value)
                axes.plot(
                    [row.low, row.low if is_bound else row.value, row.high],
                    [place + 0.7 * (at + 0.5) / len(tables) - 0.35] * 3,
                    color=colour,
                    marker=_SHAPES[at],
                    markevery=[1],
                    markersize=5,
                    markerfacecolor="white" if is_bound else colour,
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

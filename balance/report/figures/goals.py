"""Groups of rows against goals."""

import math
from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from balance.i18n import _
from balance.report.figures.canvas import BLUE, GREEN, GREY, VERMILION, Style, as_percent, panels, text_inches, wrapped
from balance.report.sections.goals import VERDICTS, goal_text, goals_in
from balance.report.view import View
from balance.results.rows import GoalRow, rows_of

_MARKS: dict[str, Style] = {"met": {"color": BLUE, "marker": "o"}, "missed": {"color": VERMILION, "marker": "X"}}
_UNSURE: Style = {"color": GREY, "marker": "s"}


def goal_figure(view: View, title: str, groups: Sequence[tuple[str, pd.DataFrame]]) -> Figure:
    """A panel for each goal and a line for each group, with a mark for each table."""
    goals, names = goals_in(groups[0][1]), [wrapped(name, 2.8) for name, _rows in groups]
    columns = 1 if len(goals) == 1 else 2
    legend = [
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
            marks = rows_of(rows[rows["metric"] == goal.metric], GoalRow)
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

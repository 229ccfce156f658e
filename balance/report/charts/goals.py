"""Groups of rows against goals."""

import math
from collections.abc import Sequence

import pandas as pd

from balance.i18n import _
from balance.report.charts.kinds import BarPanel, Bars, Entry
from balance.report.charts.limits import drawn_tables, left_out
from balance.report.charts.scale import Scale
from balance.report.charts.style import BLACK, GREY, SHAPES, VERDICT_COLOURS, Style
from balance.report.goals import VERDICTS, goal_text, goals_in
from balance.report.view import Seating, View
from balance.results.rows import GoalRow, rows_of


def goal_chart(
    view: View,
    title: str,
    groups: Sequence[tuple[str, pd.DataFrame]],
    file: str = "tune.csv",
    variants: int | None = None,
) -> Bars:
    """A panel for each goal and a line for each group, with a mark for each table.

    `file` has the numbers, and `variants` says how many are drawn if the groups are variants.
    """
    names, tables = [name for name, _rows in groups], drawn_tables(view)
    legend = [
        *((_(VERDICTS[name]), Style(colour)) for name, colour in VERDICT_COLOURS.items()),
        *((str(table), Style(BLACK, SHAPES[at])) for at, table in enumerate(tables)),
    ]
    notes = [
        _(
            "The green band meets the goal. A mark's shape says which table it is, and its line is the 95% interval. A hollow mark is a bound."
        ),
        *left_out(view, file, variants, len(tables)),
        *view.caveats(),
    ]

    def entry(place: int, row: GoalRow) -> Entry:
        at, is_bound = tables.index(Seating(row.players, row.policy)), math.isnan(row.value)
        style = Style(VERDICT_COLOURS.get(row.verdict, GREY), SHAPES[at], hollow=is_bound)
        return Entry(place, style, row.low if is_bound else row.value, row.low, row.high, lane=(at, len(tables)))

    panels = []
    for goal in goals_in(groups[0][1]):
        entries = [
            entry(place, row)
            for place, (_name, rows) in enumerate(groups)
            for row in rows_of(rows[rows["metric"] == goal.metric], GoalRow)
            if Seating(row.players, row.policy) in tables
        ]
        x = Scale(is_share=view.unit(goal.metric) == "share")
        panels.append(BarPanel(goal_text(view, goal), names, entries, x, goal=(goal.min, goal.max)))
    axis = _("The metric named above each panel")
    return Bars(title, panels, shares_scale=False, x_label=axis, columns=2, legend=legend, notes=notes)

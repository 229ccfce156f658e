"""Charts with a line for each variant and a panel for each table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from balance.i18n import _
from balance.report.blocks import Picture
from balance.report.charts.histogram import minutes_axis
from balance.report.charts.kinds import LinePanel, Lines, Series
from balance.report.charts.limits import drawn_tables, drawn_variants, left_out, pages
from balance.report.charts.scale import SHARES, Scale
from balance.report.charts.style import GUIDE, Style
from balance.report.view import Seating, View
from balance.report.winning import has_rivals
from balance.results.info import FigureInfo

MOST_LINES = 7
THINNEST = 0.05  # a curve stops where it rests on fewer than this share of what it began with


def line_pictures(
    view: View,
    name: str,
    title: str,
    labels: tuple[str, str],
    series: Callable[[str, Seating], Series],
    frame: Callable[[Seating], LinePanel],
    y: Scale,
    *,
    notes: Sequence[str] = (),
    only: Sequence[Seating] = (),
    file: str = "",
) -> list[Picture]:
    """`frame` is a table's panel before it has any series. `file` has the numbers, and by default has the figure's name."""
    drawn, tables = drawn_variants(view), drawn_tables(view, only)
    some_tables = len(tables) if len(tables) < len(only or view.tables) else None
    notes = [*notes, *left_out(view, file or f"{name}.csv", len(drawn), some_tables)]

    def chart(variants: Sequence[str]) -> Lines:
        panels = [
            replace(frame(table), series=_apart([series(variant, table) for variant in variants])) for table in tables
        ]
        return Lines(
            title,
            panels,
            y,
            x_label=labels[0],
            y_label=labels[1],
            legend=[(view.name(name), each.style) for name, each in zip(variants, panels[0].series, strict=True)],
            notes=[*notes, *view.caveats(list(variants))],
        )

    # The baseline is on every page, to compare with.
    others = [variant for variant in drawn if variant != view.baseline]
    groups = [[view.baseline, *some] for _name, some in pages(name, others, MOST_LINES - 1)] or [[view.baseline]]
    return [Picture(page, chart(variants)) for page, (variants,) in pages(name, groups, 1)]


def variant_line(view: View, variant: str) -> Style:
    return replace(view.style(variant), shape="")


def _apart(lines: list[Series]) -> list[Series]:
    """So that one never hides another that it lies on: marks stand a little aside, and later lines are thinner."""
    return [
        replace(line, x=[x + 0.04 * (at - (len(lines) - 1) / 2) for x in line.x])
        if line.style.shape
        else replace(line, style=replace(line.style, width=1.3 + 0.4 * (len(lines) - 1 - at)))
        for at, line in enumerate(lines)
    ]


def finished_pictures(view: View) -> list[Picture]:
    lengths = view.results["lengths"]
    minutes = lengths[lengths["unit"] == "minutes"]
    is_cut = minutes["games"][minutes["ending"] != "out"].sum() > 0
    end = view.info.horizon if is_cut else minutes["length"].max()
    x = Scale(0, end, [(tick, f"{tick:g}") for tick in np.arange(0, end + 1e-9, minutes_axis(end).tick)])

    def series(variant: str, table: Seating) -> Series:
        rows = view.rows("lengths", variant, table, unit="minutes", ending="out")
        so_far = np.cumsum([0, *rows["games"], 0]) / view.games
        along = [0, *rows["length"], max([end, *rows["length"]])]
        return Series(variant_line(view, variant), along, so_far.tolist(), has_steps=True)

    title, labels = _("How many games have finished, as time goes on"), (_("Minutes"), _("Games finished by then"))
    return line_pictures(
        view, "finished", title, labels, series, lambda table: LinePanel(str(table), [], x), SHARES, file="lengths.csv"
    )


def seat_pictures(view: View) -> list[Picture]:
    def series(variant: str, table: Seating) -> Series:
        seats = range(1, table.players + 1)
        rows = [view.value(variant, table, f"win_share_seat_{seat}") for seat in seats]
        value, low, high = zip(*((row.value, row.low, row.high) for row in rows), strict=True)
        return Series(view.style(variant), seats, value, low, high, has_band=False)

    def frame(table: Seating) -> LinePanel:
        seats = Scale(0.7, table.players + 0.3, [(seat, str(seat)) for seat in range(1, table.players + 1)])
        return LinePanel(str(table), [], seats, y_guides=[(1 / table.players, GUIDE)])

    notes = [_("The grey line is a fair share. Among games with a winner, with 95% intervals.")]
    labels = (_("Seat (1 plays first)"), _("Share of wins"))
    tables = [table for table in view.tables if has_rivals(view, table)]
    if not tables or all(view.teams_at_each_table()):
        return []
    if any(view.teams_at_each_table()):
        notes.append(_("Partners split their team's wins evenly, so this does not show which of them did more."))
    title = _("Which seat wins")
    return line_pictures(
        view, "seats", title, labels, series, frame, Scale(is_share=True), notes=notes, only=tables, file="summary.csv"
    )


def curve(view: View, variant: str, table: Seating, **where: str) -> Series:
    rows = view.rows("breakdowns", variant, table, **where)
    rows = rows[rows["count"] >= THINNEST * rows["count"].max()]
    value, low, high = (rows[name].tolist() for name in ("value", "low", "high"))
    return Series(variant_line(view, variant), [*map(int, rows["item"])], value, low, high)


def curve_pictures(view: View, declared: FigureInfo) -> list[Picture]:
    labels = (_(declared.axis), _(declared.series[0].label))
    return line_pictures(
        view,
        declared.name,
        _(declared.title),
        labels,
        partial(curve, view, figure=declared.name),
        lambda table: LinePanel(str(table), [], Scale(is_whole=True)),
        Scale(0),
        notes=[_(declared.note)] if declared.note else [],
        file="breakdowns.csv",
    )

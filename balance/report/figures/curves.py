"""Estimated with a line for each variant and a panel for each table."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from balance.i18n import _
from balance.report.blocks import Picture
from balance.report.charts.histogram import minutes_axis
from balance.report.charts.limits import drawn_tables, drawn_variants, left_out
from balance.report.figures.canvas import GREY, as_percent, line_style, marker_style, pages, panels, share_y
from balance.report.view import Seating, View
from balance.report.winning import has_rivals
from balance.results.info import FigureInfo

MOST_LINES = 7
THINNEST = 0.05  # a curve stops where it rests on fewer than this share of what it began with

Plot = Callable[[Axes, str, Seating, int, int], None]  # with the variant's place among how many


def line_pictures(
    view: View,
    name: str,
    title: str,
    labels: tuple[str, str],
    plot: Plot,
    *,
    marked: bool = False,
    notes: Sequence[str] = (),
    from_zero: bool = True,
    only: Sequence[Seating] = (),
    file: str = "",
) -> list[Picture]:
    """`file` has the numbers, and by default has the figure's name."""
    drawn, tables = drawn_variants(view), drawn_tables(view, only)
    some_tables = len(tables) if len(tables) < len(only or view.tables) else None
    notes = [*notes, *left_out(view, file or f"{name}.csv", len(drawn), some_tables)]

    def draw(variants: Sequence[str]) -> Figure:
        legend = [
            (view.name(variant), (marker_style if marked else line_style)(at)) for at, variant in enumerate(variants)
        ]
        height = 3.4 if len(tables) == 1 else 2.4
        figure, all_axes = panels(
            title,
            list(map(str, tables)),
            labels,
            height=height,
            legend=legend,
            notes=[*notes, *view.caveats(list(variants))],
        )
        for axes, table in zip(all_axes, tables, strict=True):
            for at, variant in enumerate(variants):
                plot(axes, variant, table, at, len(variants))
        for axes in all_axes:
            axes.grid(axis="y")
        if from_zero:
            share_y(all_axes)
        return figure

    # The baseline is on every page, to compare with.
    others = [variant for variant in drawn if variant != view.baseline]
    groups = [[view.baseline, *some] for _name, some in pages(name, others, MOST_LINES - 1)] or [[view.baseline]]
    return [Picture(page, title, partial(draw, variants)) for page, (variants,) in pages(name, groups, 1)]


def _thickness(at: int, lines: int) -> float:
    """Later lines are thinner, so that one never hides another that it lies on."""
    return 1.3 + 0.4 * (lines - 1 - at)


def finished_pictures(view: View) -> list[Picture]:
    lengths = view.results["lengths"]
    minutes = lengths[lengths["unit"] == "minutes"]
    is_cut = minutes["games"][minutes["ending"] != "out"].sum() > 0
    end = view.info.horizon if is_cut else minutes["length"].max()
    ticks = np.arange(0, end + 1e-9, minutes_axis(end).tick)

    def plot(axes: Axes, variant: str, table: Seating, at: int, lines: int) -> None:
        rows = view.rows("lengths", variant, table)
        rows = rows[(rows["unit"] == "minutes") & (rows["ending"] == "out")]
        so_far = np.cumsum([0, *rows["games"], 0]) / view.games
        axes.step(
            [0, *rows["length"], max([end, *rows["length"]])],
            so_far,
            where="post",
            linewidth=_thickness(at, lines),
            **line_style(at),
        )
        if at == 0:
            as_percent(axes.yaxis)
            axes.set(xticks=ticks, xlim=(0, end or 1), ylim=(0, 1.03))

    labels = (_("Minutes"), _("Games finished by then"))
    return line_pictures(
        view, "finished", _("How many games have finished, as time goes on"), labels, plot, file="lengths.csv"
    )


def seat_pictures(view: View) -> list[Picture]:
    def plot(axes: Axes, variant: str, table: Seating, at: int, lines: int) -> None:
        seats = np.arange(1, table.players + 1)
        value, low, high = np.array(
            [
                (row.value, row.low, row.high)
                for row in (view.value(variant, table, f"win_share_seat_{seat}") for seat in seats)
            ]
        ).T
        errors = np.maximum(0, [value - low, high - value])
        axes.errorbar(seats + (at - (lines - 1) / 2) * 0.04, value, errors, linewidth=1.2, **marker_style(at))
        if at == 0:
            axes.axhline(1 / table.players, color=GREY, linewidth=1, zorder=1)
            axes.set_xticks(seats)
            as_percent(axes.yaxis)

    notes = [_("The grey line is a fair share. Among games with a winner, with 95% intervals.")]
    labels = (_("Seat (1 plays first)"), _("Share of wins"))
    tables = [table for table in view.tables if has_rivals(view, table)]
    if not tables or all(view.teams_at_each_table()):
        return []
    if any(view.teams_at_each_table()):
        notes.append(_("Partners split their team's wins evenly, so this does not show which of them did more."))
    title = _("Which seat wins")
    return line_pictures(
        view, "seats", title, labels, plot, marked=True, notes=notes, from_zero=False, only=tables, file="summary.csv"
    )


def curve_pictures(view: View, declared: FigureInfo) -> list[Picture]:
    def plot(axes: Axes, variant: str, table: Seating, at: int, lines: int) -> None:
        rows = view.rows("breakdowns", variant, table)
        rows = rows[rows["figure"] == declared.name]
        rows = rows[rows["count"] >= THINNEST * rows["count"].max()]
        along = rows["item"].astype(int)
        axes.plot(along, rows["value"], linewidth=_thickness(at, lines), **line_style(at))
        axes.fill_between(along, rows["low"], rows["high"], color=line_style(at)["color"], alpha=0.15, linewidth=0)
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))

    labels = (_(declared.axis), _(declared.series[0].label))
    return line_pictures(
        view,
        declared.name,
        _(declared.title),
        labels,
        plot,
        notes=[_(declared.note)] if declared.note else [],
        file="breakdowns.csv",
    )

"""Histograms, a panel for each scenario on shared axes: of game length, and of a game's own measures."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from numpy.typing import NDArray

from balance.i18n import _, bracketed
from balance.report.blocks import Picture
from balance.report.figures.canvas import (
    BLACK,
    BLUE,
    ORANGE,
    VERMILION,
    Legend,
    Style,
    as_log,
    as_percent,
    pages,
    panels,
)
from balance.report.numbers import amount, estimate_text
from balance.report.view import Seating, View
from balance.results import MINUTE_STEP
from balance.results.info import FigureInfo

BINS = 30
_CENSORED: dict[str, Style] = {
    "unfinished": {"facecolor": VERMILION, "hatch": "///"},
    "time_limit": {"facecolor": ORANGE, "hatch": "..."},
}

PLAYTEST_MARKS: dict[bool, Style] = {
    True: {"marker": "v", "color": BLACK, "linestyle": "", "markersize": 5},
    False: {"marker": ">", "color": BLACK, "linestyle": "", "markersize": 5, "fillstyle": "none"},
}

Floats = NDArray[np.float64]
Cases = Sequence[tuple[str, Seating]]


def _pages(view: View, name: str) -> list[tuple[str, Cases]]:
    columns = _columns(view)
    return list(pages(name, view.cases, 8 * columns))


def _columns(view: View) -> int:
    """A row for each variant and a column for each table, where they fit."""
    if 1 < len(view.tables) <= 4:
        return len(view.tables)
    return 1 if len(view.cases) <= 4 else 2 if len(view.cases) <= 8 else 3


def _panels(
    view: View, cases: Cases, title: str, axis: str, legend: Legend = (), notes: Sequence[str] = ()
) -> tuple[Figure, list[Axes]]:
    several_policies = len({table.policy for table in view.tables}) > 1
    titles = [view.name(variant) for variant, _table in cases]
    if len(view.tables) > 1:
        where = [
            str(table) if several_policies else _("{players} players", players=table.players)
            for _variant, table in cases
        ]
        titles = [f"{name}\n{table}" for name, table in zip(titles, where, strict=True)]
    else:
        title = bracketed(title, str(view.lead))
    notes = [*notes, *view.caveats([variant for variant, _table in cases])]
    height = 2.4 if len(cases) <= _columns(view) else 1.15
    figure, all_axes = panels(
        title,
        titles,
        (axis, _("Share of games")),
        columns=_columns(view),
        height=height,
        gap=0.25,
        legend=legend,
        notes=notes,
    )
    for number, axes in enumerate(all_axes):
        axes.grid(axis="y")
        as_percent(axes.yaxis)
        axes.tick_params(axis="y", labelleft=number % _columns(view) == 0, length=0)
    return figure, all_axes


def _shares(values: Floats, counts: Floats, step: float, edges: Floats, games: int) -> Floats:
    """Each count is spread over the step that ends at its value, so that bins of any width are filled evenly."""
    if len(values) == 0:
        return np.zeros(len(edges) - 1)
    so_far = np.cumsum(counts)
    knots = np.column_stack([values - step, values]).ravel()
    return np.diff(np.interp(edges, knots, np.column_stack([so_far - counts, so_far]).ravel())) / games


def span(tables: Sequence[pd.DataFrame], column: str) -> tuple[float, float, float]:
    """The range that holds all but one game in a thousand at either end, and the least median."""
    marks = [
        rows[column].to_numpy()[
            np.searchsorted(rows["games"].cumsum(), rows["games"].sum() * np.array([0.001, 0.999, 0.5]))
        ]
        for rows in tables
        if len(rows)
    ] or [np.array([1, 10, 5])]
    return min(mark[0] for mark in marks), max(mark[1] for mark in marks), min(mark[2] for mark in marks)


def _even_edges(low: float, high: float, step: float) -> Floats:
    width = step * max(1, np.ceil((high - low) / step / BINS))
    spare = max(0, 12 - (high - low) / width) // 2 * width
    return np.arange(max(-step, low - step - spare), high + spare + width, width)


def playtest_legend() -> Legend:
    return [(_("A real game"), PLAYTEST_MARKS[True]), (_("A real game that was stopped"), PLAYTEST_MARKS[False])]


def length_pictures(view: View) -> list[Picture]:
    titles = {"minutes": _("How long a game takes, in minutes"), "turns": _("How long a game takes, in turns")}
    return [
        Picture(name, title, partial(_lengths, view, cases, unit, title))
        for unit, title in titles.items()
        for name, cases in _pages(view, f"length-{unit}")
    ]


def _lengths(view: View, cases: Cases, unit: str, title: str) -> Figure:
    in_unit = {case: (rows := view.rows("lengths", *case))[rows["unit"] == unit] for case in view.cases}
    finished = {case: rows[rows["ending"] == "out"] for case, rows in in_unit.items()}
    censored = {
        case: {ending: rows["games"][rows["ending"] == ending].sum() / view.games for ending in _CENSORED}
        for case, rows in in_unit.items()
    }
    step = MINUTE_STEP if unit == "minutes" else 1
    low, high, median = span(list(finished.values()), "length")
    has_real = unit == "minutes" and "playtest_games" in view.results.tables
    real = {case: rows for case in view.cases if has_real and len(rows := view.rows("playtest_games", *case))}
    for rows in real.values():
        low, high = min(low, rows["minutes"].min()), max(high, rows["minutes"].max())
    is_log = high > 10 * median
    edges = np.geomspace(max(low - step, step / 2), high, BINS + 1) if is_log else _even_edges(low, high, step)
    shares = {
        case: _shares(rows["length"].to_numpy(), rows["games"].to_numpy(), step, edges, view.games)
        for case, rows in finished.items()
    }
    top = max(max(shares[case].max(), sum(censored[case].values())) for case in view.cases)
    edges = edges if is_log or unit == "minutes" else edges + 0.5  # a bar stands over its whole number

    def along(fraction: float) -> float:
        return float(
            edges[0] * (edges[-1] / edges[0]) ** fraction if is_log else edges[0] + (edges[-1] - edges[0]) * fraction
        )

    names = {
        "unfinished": _("Unfinished after {horizon} min", horizon=view.info.horizon),
        "time_limit": _("Stopped by the time limit"),
    }
    endings = [
        ending for ending in _CENSORED if ending == "unfinished" or any(case[ending] for case in censored.values())
    ]
    legend = [
        (_("Ended by play"), Patch(facecolor=BLUE)),
        *((names[ending], Patch(edgecolor="white", **_CENSORED[ending])) for ending in endings),
        *(playtest_legend() if real else []),
    ]
    axis = _("Minutes") if unit == "minutes" else _("Turns, of all players together")
    figure, all_axes = _panels(view, cases, title, _("{axis} (log scale)", axis=axis) if is_log else axis, legend)
    for axes, case in zip(all_axes, cases, strict=True):
        axes.stairs(shares[case], edges, fill=True, color=BLUE)
        for finished_really, style in PLAYTEST_MARKS.items() if case in real else ():
            minutes = real[case]["minutes"][real[case]["finished"] == finished_really]
            axes.plot(minutes, [1.08 * top] * len(minutes), **style)
        stacked = 0.0
        for ending in endings:
            axes.fill_between(
                [along(1.1), along(1.2)],
                stacked,
                stacked + censored[case][ending],
                edgecolor="white",
                linewidth=0,
                **_CENSORED[ending],
            )
            stacked += censored[case][ending]
        axes.annotate(
            "<0.1%" if 0 < stacked < 0.0005 else f"{stacked:.1%}".replace(".0", ""),
            (along(1.15), stacked),
            (0, 2),
            textcoords="offset points",
            ha="center",
            size=8,
            color=VERMILION,
        )
        middle = estimate_text(view.value(*case, f"{unit}_median"), view.unit(f"{unit}_median"))
        said = [_("median {value}", value=middle)]
        if (longest := finished[case]["length"].max()) > edges[-1]:
            said.append(_("longest {value}, off the scale", value=amount(longest, view.unit(f"{unit}_median"))))
        axes.text(0.02, 0.98, "\n".join(said), transform=axes.transAxes, va="top", size=8)
        if is_log:
            as_log(axes, edges[0], edges[-1])
        else:
            axes.set_xticks(
                [
                    tick
                    for tick in axes.xaxis.get_major_locator().tick_values(edges[0], edges[-1])
                    if edges[0] <= tick <= edges[-1] and tick % step == 0
                ]
            )
        axes.set(xlim=(along(0), along(1.28)), ylim=(0, 1.42 * top))
        axes.set_yticks([tick for tick in axes.get_yticks() if tick <= min(1, 1.15 * top)])
    return figure


def measure_pictures(view: View, declared: FigureInfo) -> list[Picture]:
    return [
        Picture(name, _(declared.title), partial(_measure, view, cases, declared))
        for name, cases in _pages(view, declared.name)
    ]


def _measure(view: View, cases: Cases, declared: FigureInfo) -> Figure:
    counted = {
        case: (rows := view.rows("distributions", *case))[rows["figure"] == declared.name] for case in view.cases
    }
    edges = _even_edges(*span(list(counted.values()), "value")[:2], 1)
    shares = {
        case: _shares(rows["value"].to_numpy(), rows["games"].to_numpy(), 1, edges, rows["games"].sum())
        for case, rows in counted.items()
    }
    top = max(heights.max() for heights in shares.values()) or 1
    figure, all_axes = _panels(view, cases, _(declared.title), _(declared.axis))
    for axes, case in zip(all_axes, cases, strict=True):
        axes.stairs(shares[case], edges + 0.5, fill=True, color=BLUE)
        axes.set(xlim=(edges[0] + 0.5, edges[-1] + 0.5), ylim=(0, 1.25 * top))
        if len(rows := counted[case]):
            mean = amount(float(np.average(rows["value"], weights=rows["games"])), "count")
            said = [_("mean {value}", value=mean)]
            if (highest := rows["value"].max()) > edges[-1]:
                said.append(_("highest {value}, off the scale", value=amount(highest, "count")))
            axes.text(0.98, 0.98, "\n".join(said), transform=axes.transAxes, ha="right", va="top", size=8)
    return figure

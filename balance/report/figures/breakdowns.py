"""A game's own breakdowns at the lead table: as bars, on a board, or as a table."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from balance.i18n import _, bracketed
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.charts.limits import drawn_variants, left_out
from balance.report.figures.canvas import BLACK, BLUE, many_labels, pages, panels, text_inches, wrapped
from balance.report.numbers import estimate_cell
from balance.report.view import View
from balance.results.info import FigureInfo
from balance.results.rows import BreakdownRow, rows_of

MOST_PANELS = 6


def _rows(view: View, variant: str, declared: FigureInfo) -> pd.DataFrame:
    rows = view.rows("breakdowns", variant, view.lead)
    return rows[rows["figure"] == declared.name]


def _title(view: View, declared: FigureInfo) -> str:
    return bracketed(_(declared.title), str(view.lead))


def _notes(view: View, declared: FigureInfo, variants: Sequence[str]) -> list[str]:
    some = left_out(view, "breakdowns.csv", len(drawn_variants(view)))
    return [*([_(declared.note)] if declared.note else []), *some, *view.caveats(list(variants))]


def pictures(view: View, declared: FigureInfo) -> list[Block]:
    draw = {"bars": _bars, "board": _board}[declared.shape]
    return [
        Picture(name, _(declared.title), partial(draw, view, declared, variants))
        for name, variants in pages(declared.name, drawn_variants(view), MOST_PANELS)
    ]


def _bars(view: View, declared: FigureInfo, variants: Sequence[str]) -> Figure:
    values = pd.concat([_rows(view, variant, declared).set_index("item")["value"] for variant in variants], axis=1)
    values = values.iloc[np.argsort(-(values / values.max()).mean(axis=1).to_numpy(), kind="stable")]
    names = [wrapped(view.item_name(declared.items, item), 1.6, 1) for item in values.index]
    figure, all_axes = panels(
        _title(view, declared),
        list(map(view.name, variants)),
        (_(declared.series[0].label), _(declared.axis)),
        columns=MOST_PANELS,
        height=0.16 * len(names) + 0.3,
        left=0.6 + text_inches(names),
        gap=0.25,
        notes=[_("Each panel has its own scale."), *_notes(view, declared, variants)],
    )
    for number, axes in enumerate(all_axes):
        axes.stairs(
            values.iloc[:, number].fillna(0),
            np.arange(len(names) + 1) - 0.5,
            orientation="horizontal",
            fill=True,
            color=BLUE,
        )
        axes.hlines(np.arange(len(names)) + 0.5, 0, 1, transform=axes.get_yaxis_transform(), color="white", linewidth=2)
        axes.set_yticks([])
        if number == 0:
            many_labels(axes, [(0, row) for row in range(len(names))], names, 8, beside=True)
        axes.set_ylim(max(1, len(names)) - 0.5, -0.5)
    return figure


def _board(view: View, declared: FigureInfo, variants: Sequence[str]) -> Figure:
    boards = [_rows(view, variant, declared)["value"].to_numpy() for variant in variants]
    side, least, top = math.isqrt(len(boards[0])), np.min(boards), np.max(boards)
    figure, all_axes = panels(
        _title(view, declared),
        list(map(view.name, variants)),
        (_("Column, from the left"), _("Row, from the top")),
        columns=3,
        height=2.6,
        notes=_notes(view, declared, variants),
    )
    for axes, board in zip(all_axes, boards, strict=True):
        axes.pcolormesh(range(side), range(side), board.reshape(side, side), cmap="Blues", vmin=least, vmax=top)
        colours = ["white" if value > least + 0.6 * (top - least) else BLACK for value in board]
        places = [(cell % side, cell // side) for cell in range(len(board))]
        many_labels(axes, places, [f"{100 * value:.1f}" for value in board], 7.5, colours)
        axes.set(aspect="equal", anchor="W", ylim=(side - 0.5, -0.5), xticks=range(side), yticks=range(side))
    return figure


def tables(view: View, declared: FigureInfo) -> list[Block]:
    header = [_(declared.axis), *(_(series.label) for series in declared.series)]
    blocks: list[Block] = [Heading(_title(view, declared), 3)]
    for variant in drawn_variants(view):
        found = {(row.item, row.series): row for row in rows_of(_rows(view, variant, declared), BreakdownRow)}
        rows: list[list[Cell | str]] = [
            [
                view.item_name(declared.items, item),
                *(
                    estimate_cell(row, series.unit) if (row := found.get((item, series.name))) else "—"
                    for series in declared.series
                ),
            ]
            for item in dict.fromkeys(item for item, _series in found)
        ]
        blocks.append(Grid(header, rows, folded=view.name(variant)))
    return [*blocks, *(Paragraph(note, quiet=True) for note in _notes(view, declared, drawn_variants(view)))]

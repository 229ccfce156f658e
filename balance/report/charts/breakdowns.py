"""A game's own breakdowns at the lead table: as bars, on a board, or as a table."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd

from balance.i18n import _, bracketed
from balance.report.blocks import Block, Cell, Grid, Heading, Picture, small_print
from balance.report.charts.kinds import BarPanel, Bars, Entry, Heat, Tile
from balance.report.charts.limits import drawn_variants, left_out, pages
from balance.report.charts.scale import Scale
from balance.report.charts.style import Style
from balance.report.numbers import estimate_cell
from balance.report.view import View
from balance.results.info import FigureInfo
from balance.results.rows import BreakdownRow, rows_of

MOST_PANELS = 6


def breakdown(view: View, variant: str, figure: str, **where: str) -> pd.DataFrame:
    return view.rows("breakdowns", variant, view.lead, figure=figure, **where)


def _title(view: View, declared: FigureInfo) -> str:
    return bracketed(_(declared.title), str(view.lead))


def _notes(view: View, declared: FigureInfo, variants: Sequence[str]) -> list[str]:
    some = left_out(view, "breakdowns.csv", len(drawn_variants(view)))
    return [*([_(declared.note)] if declared.note else []), *some, *view.caveats(list(variants))]


def pictures(view: View, declared: FigureInfo) -> list[Block]:
    draw = {"bars": _bars, "board": _board}[declared.shape]
    return [
        Picture(name, draw(view, declared, variants))
        for name, variants in pages(declared.name, drawn_variants(view), MOST_PANELS)
    ]


def _bars(view: View, declared: FigureInfo, variants: Sequence[str]) -> Bars:
    values = pd.concat(
        [breakdown(view, variant, declared.name).set_index("item")["value"] for variant in variants], axis=1
    )
    values = values.iloc[np.argsort(-(values / values.max()).mean(axis=1).to_numpy(), kind="stable")]
    names, panels = [view.item_name(declared.items, item) for item in values.index], []
    for at, variant in enumerate(variants):
        style = Style(view.style(variant).colour)
        entries = [Entry(row, style, value, start=0) for row, value in enumerate(values.iloc[:, at])]
        panels.append(BarPanel(view.name(variant), names, entries, Scale(0)))
    return Bars(
        _title(view, declared),
        panels,
        shares_scale=False,
        x_label=_(declared.series[0].label),
        y_label=_(declared.axis),
        columns=MOST_PANELS,
        notes=[_("Each panel has its own scale."), *_notes(view, declared, variants)],
    )


def _board(view: View, declared: FigureInfo, variants: Sequence[str]) -> Heat:
    boards = [breakdown(view, variant, declared.name)["value"].to_numpy() for variant in variants]
    side = math.isqrt(len(boards[0]))
    numbers = [*map(str, range(side))]
    tiles = [
        [Tile(at % side, at // side, value, f"{100 * value:.1f}") for at, value in enumerate(board)] for board in boards
    ]
    return Heat(
        _title(view, declared),
        numbers,
        numbers,
        [*zip(map(view.name, variants), tiles, strict=True)],
        is_square=True,
        x_label=_("Column, from the left"),
        y_label=_("Row, from the top"),
        columns=3,
        notes=_notes(view, declared, variants),
    )


def tables(view: View, declared: FigureInfo) -> list[Block]:
    header = [_(declared.axis), *(_(series.label) for series in declared.series)]
    blocks: list[Block] = [Heading(_title(view, declared), 3)]
    for variant in drawn_variants(view):
        found = {(row.item, row.series): row for row in rows_of(breakdown(view, variant, declared.name), BreakdownRow)}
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
    return [*blocks, *small_print(*_notes(view, declared, drawn_variants(view)))]

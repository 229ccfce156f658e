"""The kinds of move."""

import math
import re
from dataclasses import dataclass

from balance.i18n import _
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph
from balance.report.numbers import estimate_cell
from balance.report.view import View
from balance.results import SHARE_CHOSEN, TIMES_ACTED
from balance.results.rows import MetricRow, rows_of

MOST_UNFOLDED = 16


@dataclass(frozen=True, kw_only=True)
class MoveRow(MetricRow):
    move: str


def section(view: View) -> list[Block]:
    if "moves" not in view.results.tables:
        return []
    table = view.at("moves", view.lead)
    made, chosen = (rows_of(table[table["metric"] == metric], MoveRow) for metric in (TIMES_ACTED, SHARE_CHOSEN))
    rows: list[list[Cell | str]] = [
        [
            Cell(re.sub(r"\{\w+\}", "…", _(view.info.move_kinds[move])), move),
            view.name(times.variant),
            estimate_cell(times, "count"),
            Cell("—", number=0) if math.isnan(share.value) else estimate_cell(share, "share"),
        ]
        for move in view.info.move_kinds
        for times, share in zip(made, chosen, strict=True)
        if times.move == move
    ]
    header = [_("Move"), _("Variant"), _("Times a game"), _("Chosen when another kind was possible")]
    note = _(
        "At a table of {table}. A dash means that it was never one of several kinds to choose from.",
        table=str(view.lead),
    )
    folded = _("Every kind of move") if len(rows) > MOST_UNFOLDED else ""
    return [Heading(_("Kinds of move"), 3), Grid(header, rows, folded), Paragraph(note, quiet=True)]

"""What happens in a game: the game's own figures, the kinds of move, how it feels, and games to watch."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from balance.i18n import N_, _, ngettext
from balance.report.blocks import Block, Cell, Code, Grid, Heading, Paragraph, small_print
from balance.report.charts import breakdowns, curves
from balance.report.links import links
from balance.report.metrics import metric_grid
from balance.report.numbers import amount, estimate_cell
from balance.report.replay_page import replay_page
from balance.report.sections import length, squares
from balance.report.view import View
from balance.results import SHARE_CHOSEN, TIMES_ACTED
from balance.results.info import FigureInfo
from balance.results.rows import ExampleRow, MetricRow, rows_of

MOST_UNFOLDED = 16
_EXAMPLES = {"typical": N_("A typical game"), "shortest": N_("The shortest"), "longest": N_("The longest")}
_DRAWERS: dict[str, Callable[[View, FigureInfo], Sequence[Block]]] = {
    "histogram": length.measure,
    "curve": curves.curve_pictures,
    "bars": breakdowns.pictures,
    "board": breakdowns.pictures,
    "table": breakdowns.tables,
}


@dataclass(frozen=True, kw_only=True)
class MoveRow(MetricRow):
    move: str


def _moves(view: View) -> list[Block]:
    made, chosen = (
        view.select("moves", MoveRow, metric=metric, **view.lead._asdict()) for metric in (TIMES_ACTED, SHARE_CHOSEN)
    )
    if not made:
        return []
    rows: list[list[Cell | str]] = [
        [
            re.sub(r"\{\w+\}", "…", _(view.info.move_kinds[move])),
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


def _feel(view: View) -> list[Block]:
    watched = [name for name, declared in view.info.metrics.items() if declared.watched]
    counts = [view.value(*case, "lead_changes_mean").games for case in view.cases]
    note = _(
        "These come from the events of each scenario's first games: {fewest} to {most} of them, fewer where games are long.",
        fewest=f"{min(counts):,}",
        most=f"{max(counts):,}",
    )
    if min(counts) == max(counts):
        note = _("These come from the events of each scenario's first {games} games.", games=f"{counts[0]:,}")
    return [Heading(_("How a game feels"), 3), metric_grid(view, watched), *small_print(note, *view.caveats())]


def _told(row: ExampleRow) -> str:
    minutes = amount(row.minutes, "minutes")
    if row.ending == "out":
        return _("game {number}, {length}", number=row.game, length=minutes)
    return _("game {number}, stopped after {length}", number=row.game, length=minutes)


def _linked(view: View, variant: str, row: ExampleRow) -> Cell:
    for kept in view.results.replays:
        if (kept["variant"], kept["game"]) == (variant, row.game) and "study" not in kept:
            turns = len(kept["recording"]["steps"]) - 1
            part = (
                ""
                if kept["recording"]["is_whole"]
                else ngettext("the first {turns} turn", "the first {turns} turns", turns, turns=turns)
            )
            return Cell(_told(row), part, link=kept["file"])
    return Cell(_told(row))


def replay_files(view: View) -> dict[str, bytes]:
    files = {}
    for kept in view.results.replays:
        command = view.command("replay", variant=kept["variant"], game=kept["game"], **view.varying(view.lead))
        whole = f"{command} --html" if view.info.config and "study" not in kept else ""
        files[kept["file"]] = replay_page(kept["recording"], whole, links(view, kept["file"]))
    return files


def examples(view: View) -> list[Block]:
    found = {variant: rows_of(view.rows("examples", variant, view.lead), ExampleRow) for variant in view.variants}
    text = _(
        "Any game can be replayed turn by turn. These are at a table of {table}; examples.csv has every table.",
        table=str(view.lead),
    )
    grid = Grid(
        [_("Variant"), *map(_, _EXAMPLES.values())],
        [[view.name(variant), *(_linked(view, variant, row) for row in rows)] for variant, rows in found.items()],
    )
    blocks: list[Block] = [Heading(_("Games to watch"), 3), Paragraph(text), grid]
    if view.info.config:
        table = view.varying(view.lead)
        commands = [
            view.command("replay", variant=variant, game=row.game, **table)
            for variant, rows in found.items()
            for row in rows
        ]
        advice = _(
            "Add --html to a command for a page that steps through the game. A run writes such pages only for its first variants, and not for players who search or learn, since that would be slow."
        )
        blocks += [Code("\n".join(dict.fromkeys(commands))), Paragraph(advice, quiet=True)]
    return blocks


def section(view: View) -> list[Block]:
    return [
        Heading(_("What happens in a game")),
        *curves.seat_pictures(view),
        *squares.section(view),
        *(block for figure in view.info.figures for block in _DRAWERS[figure.shape](view, figure)),
        *_moves(view),
        *_feel(view),
    ]

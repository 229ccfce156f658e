"""What the report says of `chances`."""

import math
from functools import partial

import numpy as np
from matplotlib.figure import Figure

from balance.i18n import N_, _, bracketed, sentences
from balance.report.blocks import Block, Cell, Grid, Heading, Paragraph, Picture
from balance.report.chapter import Chapter
from balance.report.figures.canvas import BLUE, VERMILION, Style, as_percent, panels
from balance.report.numbers import estimate_cell, estimate_text, percent
from balance.report.view import View
from balance.results.rows import rows_of
from balance.studies.chances.info import BEATEN, BEATEN_MINUTES, DECIDED_AT, DECIDED_BY, LEADER_LOSES, ChanceRow

MOST_VARIANTS, HALF_WAY = 6, 5
_CURVES: dict[str, tuple[str, Style]] = {
    LEADER_LOSES: (N_("The leader goes on to lose"), {"color": VERMILION, "marker": "s", "markersize": 4}),
    DECIDED_BY: (N_("Already decided"), {"color": BLUE, "marker": "o", "markersize": 4}),
}
_COLUMNS = {
    (LEADER_LOSES, HALF_WAY): (N_("The half-way leader loses"), "share"),
    (DECIDED_AT, 0): (N_("Part played when decided"), "share"),
    (BEATEN, 0): (N_("Players beaten before the end"), "share"),
    (BEATEN_MINUTES, 0): (N_("Time left for a beaten player"), "minutes"),
}


def _rows(view: View, variant: str) -> dict[tuple[str, int], ChanceRow]:
    """Those that were measured."""
    rows = rows_of(view.results["chances"], ChanceRow)
    return {(row.metric, row.tenth): row for row in rows if row.variant == variant and not math.isnan(row.value)}


def _finding(view: View, variant: str) -> str:
    rows, quoted = _rows(view, variant), view.quoted(variant)
    if not (decided := rows.get((DECIDED_AT, 0))):
        return _(
            "Under {variant}, the chances through a game cannot be told. That needs a standing, and games that one side wins and another loses.",
            variant=quoted,
        )
    said = [
        _(
            "Under {variant}, a game is decided on average when {part} of it has been played.",
            variant=quoted,
            part=percent(decided.value),
        )
    ]
    if leader := rows.get((LEADER_LOSES, HALF_WAY)):
        said.append(_("The leader at half-way loses {share} of the time.", share=percent(leader.value)))
    if wait := rows.get((BEATEN_MINUTES, 0)):
        said.append(
            _(
                "{share} of players are beaten before the end, on average with {time} still to go.",
                share=percent(rows[BEATEN, 0].value),
                time=estimate_text(wait, "minutes"),
            )
        )
    if decided.games < decided.played:
        said.append(
            _(
                "This counts only the {games} of {played} games that ended with a winner.",
                games=f"{decided.games:,}",
                played=f"{decided.played:,}",
            )
        )
    return sentences(said)


def headline(view: View) -> list[str]:
    return [view.at_table_of("chances", _finding(view, view.variants[-1]))]


def section(view: View) -> list[Block]:
    title = _("When the game is decided")
    method = _(
        "A player's chance is how often others won from as far ahead or behind, at the same tenth of other games at a table of {table}. A game is decided once one player's chance stays over 95%, or else at its end. A player is beaten once his chance stays under 5%. A team counts as one player, with its best standing.",
        table=str(view.lead),
    )
    found = {variant: rows for variant in view.variants if (rows := _rows(view, variant))}
    told = dict.fromkeys(
        [view.baseline, *view.variants[:MOST_VARIANTS], *(each for each in view.variants if each not in found)]
    )
    blocks: list[Block] = [Heading(title), *(Paragraph(_finding(view, variant)) for variant in told)]
    if not found:
        return blocks
    cells: list[list[Cell | str]] = [
        [
            view.name(variant),
            *(
                estimate_cell(rows[key], unit) if key in rows else Cell("—", number=0)
                for key, (_words, unit) in _COLUMNS.items()
            ),
        ]
        for variant, rows in found.items()
    ]
    return [
        *blocks,
        Picture("chances", title, partial(_figure, view, title, list(found))),
        Grid([_("Variant"), *(_(words) for words, _unit in _COLUMNS.values())], cells),
        *(Paragraph(text, quiet=True) for text in (method, *view.caveats())),
    ]


def _figure(view: View, title: str, variants: list[str]) -> Figure:
    notes, variants, left_out = view.caveats(variants), variants[:MOST_VARIANTS], variants[MOST_VARIANTS:]
    if left_out:
        notes.append(_("Only the first {count} variants are drawn. The table has them all.", count=MOST_VARIANTS))
    figure, all_axes = panels(
        title,
        [view.name(variant) for variant in variants],
        (_("Part of the game played"), bracketed(_("Games"), _("with 95% intervals"))),
        legend=[(_(words), style) for words, style in _CURVES.values()],
        notes=notes,
    )
    for axes, variant in zip(all_axes, variants, strict=True):
        for metric, (_words, style) in _CURVES.items():
            if rows := [row for row in _rows(view, variant).values() if row.metric == metric]:
                part, value, low, high = np.array([(row.tenth / 10, row.value, row.low, row.high) for row in rows]).T
                axes.fill_between(part, low, high, color=style["color"], alpha=0.2, linewidth=0)
                axes.plot(part, value, **style)
        axes.set(xlim=(0, 1), ylim=(-0.02, 1.02))
        as_percent(axes.xaxis)
        as_percent(axes.yaxis)
    return figure


CHAPTER = Chapter(headline, section)
